apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1beta1.custom.metrics.k8s.io}
spec: {group: custom.metrics.k8s.io, version: v1beta1, groupPriorityMinimum: 100, versionPriority: 100, insecureSkipTLSVerify: true, service: {name: web, namespace: default}}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: health}
spec:
  priorityLevelConfiguration: {name: exempt}
  rules: [{nonResourceRules: [{nonResourceURLs: [/healthz], verbs: ["*"]}], subjects: [{kind: Group, group: {name: monitors}}]}]
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: slow}
spec: {type: Limited, limited: {limitResponse: {type: Queue, queuing: {queues: 16}}}}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: sample}
spec: {drivers: [{name: disk.csi.example.com, nodeID: sample}]}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: {name: sample}
spec: {attacher: disk.csi.example.com, nodeName: node-1, source: {persistentVolumeName: disk}}
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: {name: sample}
storageClassName: fast
capacity: 1Gi
---
apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata: {name: extra}
spec: {cidrs: [10.200.0.0/24]}
---
apiVersion: networking.k8s.io/v1
kind: IPAddress
metadata: {name: 10.200.0.5}
spec: {parentRef: {resource: services, name: web, namespace: default}}
