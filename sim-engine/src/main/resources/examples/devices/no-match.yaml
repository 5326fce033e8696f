# The claim asks for a large GPU and the pool has only small ones, so the Pod waits.
#   kubectl describe pod no-match
#   kubectl patch simpool no-match --type=merge -p '{"spec":{"attributes":{"model":"large"}}}'
apiVersion: draforge.oaslananka/v1alpha1
kind: SimulatedDevicePool
metadata:
  name: no-match
spec:
  driverName: no-match.example.com
  deviceType: gpu
  deviceCount: 2
  targetNodes: [node-1]
  attributes:
    model: small
  capacities:
    memory: 16Gi
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata:
  name: no-match
spec:
  selectors:
    - cel:
        expression: device.driver == "no-match.example.com"
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata:
  name: no-match
spec:
  devices:
    requests:
      - name: gpu
        exactly:
          deviceClassName: no-match
          selectors:
            - cel:
                expression: device.attributes["no-match.example.com"].model == "large"
---
apiVersion: v1
kind: Pod
metadata:
  name: no-match
spec:
  resourceClaims:
    - name: gpu
      resourceClaimName: no-match
  containers:
    - name: app
      image: nginx:1.27
      resources:
        claims:
          - name: gpu
