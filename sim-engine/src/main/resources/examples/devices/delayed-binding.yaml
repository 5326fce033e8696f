# A claim takes no device until its first Pod is scheduled. A scheduling gate holds this Pod back.
#   kubectl get resourceclaim delayed
#   kubectl patch pod delayed --type=json -p '[{"op":"remove","path":"/spec/schedulingGates"}]'
apiVersion: draforge.oaslananka/v1alpha1
kind: SimulatedDevicePool
metadata:
  name: delayed
spec:
  driverName: delayed.example.com
  deviceType: gpu
  deviceCount: 1
  targetNodes: [node-3]
  attributes:
    model: large
  capacities:
    memory: 80Gi
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata:
  name: delayed
spec:
  selectors:
    - cel:
        expression: device.driver == "delayed.example.com"
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata:
  name: delayed
spec:
  devices:
    requests:
      - name: gpu
        exactly:
          deviceClassName: delayed
---
apiVersion: v1
kind: Pod
metadata:
  name: delayed
spec:
  schedulingGates:
    - name: example.com/not-yet
  resourceClaims:
    - name: gpu
      resourceClaimName: delayed
  containers:
    - name: app
      image: nginx:1.27
      resources:
        claims:
          - name: gpu
