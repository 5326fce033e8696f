# Three replicas want a GPU each, and there are two. The third waits until the pool grows.
#   kubectl get simpool,resourceclaims
#   kubectl patch simpool capacity --type=merge -p '{"spec":{"deviceCount":3}}'
apiVersion: draforge.oaslananka/v1alpha1
kind: SimulatedDevicePool
metadata:
  name: capacity
spec:
  driverName: capacity.example.com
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
  name: capacity
spec:
  selectors:
    - cel:
        expression: device.driver == "capacity.example.com"
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata:
  name: capacity
spec:
  spec:
    devices:
      requests:
        - name: gpu
          exactly:
            deviceClassName: capacity
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: capacity
spec:
  replicas: 3
  selector:
    matchLabels:
      app: capacity
  template:
    metadata:
      labels:
        app: capacity
    spec:
      resourceClaims:
        - name: gpu
          resourceClaimTemplateName: capacity
      containers:
        - name: app
          image: nginx:1.27
          resources:
            claims:
              - name: gpu
