apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: sample.example.com}
spec:
  selectors: [{cel: {expression: "device.driver == 'gpu.example.com'"}}]
  config: [{opaque: {driver: gpu.example.com, parameters: {sharing: none}}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: pair}
spec:
  devices:
    requests:
    - {name: gpus, exactly: {deviceClassName: gpu.example.com, allocationMode: ExactCount, count: 2}}
    - {name: link, firstAvailable: [{name: fast, deviceClassName: nic.example.com}, {name: any, deviceClassName: nic.example.com, allocationMode: All}]}
    constraints: [{requests: [gpus, link/fast], matchAttribute: example.com/numa}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: single}
spec:
  metadata: {labels: {app: trainer}}
  spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.example.com}}]}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: sample}
spec:
  driver: gpu.example.com
  nodeName: node-1
  pool: {name: node-1, generation: 1, resourceSliceCount: 1}
  devices:
  - {name: gpu-0, attributes: {model: {string: large}, index: {int: 0}, driver: {version: 1.2.3}}, capacity: {memory: {value: 80Gi}}}
