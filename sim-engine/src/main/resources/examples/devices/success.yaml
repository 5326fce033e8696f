# A Pod gets a GPU with enough memory, and so runs on the node that has it.
#   kubectl get resourceclaim success -o yaml
#   kubectl exec success -- printenv DRA_DEVICES
apiVersion: draforge.oaslananka/v1alpha1
kind: SimulatedDevicePool
metadata:
  name: success
spec:
  driverName: success.example.com
  deviceType: gpu
  deviceCount: 2
  targetNodes: [node-2]
  attributes:
    model: large
  capacities:
    memory: 80Gi
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata:
  name: success
spec:
  selectors:
    - cel:
        expression: device.driver == "success.example.com"
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata:
  name: success
spec:
  devices:
    requests:
      - name: gpu
        exactly:
          deviceClassName: success
          selectors:
            - cel:
                expression: device.capacity["success.example.com"].memory.isGreaterThan(quantity("40Gi"))
---
apiVersion: v1
kind: Pod
metadata:
  name: success
spec:
  resourceClaims:
    - name: gpu
      resourceClaimName: success
  containers:
    - name: app
      image: nginx:1.27
      resources:
        claims:
          - name: gpu
