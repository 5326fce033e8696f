apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce, ReadOnlyMany]
  volumeMode: Filesystem
  storageClassName: fast
  volumeAttributesClassName: gold
  selector: {matchLabels: {tier: gold}}
  resources: {requests: {storage: 5Gi}}
  dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: nightly}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: sample-local}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  storageClassName: local
  volumeMode: Block
  local: {path: /mnt/disk}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node-1]}]}]}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: sample-csi}
spec:
  capacity: {storage: 1Ti}
  accessModes: [ReadWriteOncePod]
  mountOptions: [noatime]
  volumeAttributesClassName: gold
  claimRef: {namespace: default, name: data}
  csi: {driver: disk.csi.example.com, volumeHandle: vol-1, nodePublishSecretRef: {name: login, namespace: default}, nodeStageSecretRef: {name: login, namespace: default}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: sample}
provisioner: disk.csi.example.com
parameters: {type: ssd}
reclaimPolicy: Retain
allowVolumeExpansion: true
volumeBindingMode: WaitForFirstConsumer
allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [a, b]}]}]
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: disk.csi.example.com}
spec: {attachRequired: false, fsGroupPolicy: File, volumeLifecycleModes: [Ephemeral], tokenRequests: [{audience: vault, expirationSeconds: 3600}]}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: {name: sample}
driverName: disk.csi.example.com
parameters: {iops: "3000"}
