# Every node has one GPU, so replicas that each need one go to different nodes.
#   kubectl get resourceslices
#   kubectl get pods -l app=multi-node -o wide
apiVersion: draforge.oaslananka/v1alpha1
kind: SimulatedDevicePool
metadata:
  name: multi-node
spec:
  driverName: multi-node.example.com
  deviceType: gpu
  deviceCount: 1
  targetNodes: [] # every node
  attributes:
    model: large
  capacities:
    memory: 80Gi
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata:
  name: multi-node
spec:
  selectors:
    - cel:
        expression: device.driver == "multi-node.example.com"
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata:
  name: multi-node
spec:
  spec:
    devices:
      requests:
        - name: gpu
          exactly:
            deviceClassName: multi-node
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: multi-node
spec:
  replicas: 3
  selector:
    matchLabels:
      app: multi-node
  template:
    metadata:
      labels:
        app: multi-node
    spec:
      resourceClaims:
        - name: gpu
          resourceClaimTemplateName: multi-node
      containers:
        - name: app
          image: nginx:1.27
          resources:
            claims:
              - name: gpu
