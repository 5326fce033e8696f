apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
immutable: true
data: {level: debug, app.properties: "a=1\n"}
binaryData: {logo.png: aGVsbG8=}
---
apiVersion: v1
kind: Secret
metadata: {name: login}
type: kubernetes.io/basic-auth
data: {username: c2Ft}
stringData: {password: example}
---
apiVersion: v1
kind: Secret
metadata: {name: registry}
type: kubernetes.io/dockerconfigjson
stringData: {.dockerconfigjson: '{"auths": {}}'}
---
apiVersion: v1
kind: Secret
metadata: {name: shop-tls}
type: kubernetes.io/tls
stringData: {tls.crt: placeholder, tls.key: placeholder}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: web}
automountServiceAccountToken: false
imagePullSecrets: [{name: registry}]
secrets: [{name: login}]
---
apiVersion: v1
kind: Namespace
metadata:
  name: sample
  labels: {pod-security.kubernetes.io/enforce: baseline, pod-security.kubernetes.io/enforce-version: v1.30}
spec: {finalizers: [example.com/keep]}
---
apiVersion: v1
kind: Node
metadata: {name: sample, labels: {disk: ssd}}
spec:
  podCIDR: 10.250.0.0/24
  unschedulable: true
  taints: [{key: dedicated, value: shop, effect: NoSchedule}, {key: spot, effect: PreferNoSchedule}]
status: {capacity: {cpu: "4", pods: "110"}}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: leader}
spec: {holderIdentity: first, leaseDurationSeconds: 15, leaseTransitions: 2, renewTime: "2026-01-01T00:00:00.000000Z"}
