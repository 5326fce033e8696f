apiVersion: v1
kind: List
items:
  - {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {nodeName: node-1, containers: [{name: web, image: "nginx:1.27"}]}}
  - apiVersion: draforge.oaslananka/v1alpha1
    kind: SimulatedDevicePool
    metadata: {name: gpus}
    spec: {driverName: gpu.example.com, deviceType: gpu, deviceCount: 1, targetNodes: [node-1]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: sick, namespace: victims}
    spec:
      nodeName: node-1
      containers:
        - {name: crash, image: "nginx:1.27", command: [sleep, infinity]}
        - {name: leak, image: "nginx:1.27", command: [sleep, infinity], resources: {limits: {memory: 64Mi}}}
        - {name: probed, image: "nginx:1.27", readinessProbe: {tcpSocket: {port: 80}}, livenessProbe: {tcpSocket: {port: 80}}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: spread, namespace: victims}
    spec:
      replicas: 3
      selector: {matchLabels: {app: spread}}
      template:
        metadata: {labels: {app: spread}}
        spec:
          containers: [{name: app, image: "registry.k8s.io/pause:3.10"}]
          topologySpreadConstraints:
            - {maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {app: spread}}}
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent, namespace: victims}
    spec:
      selector: {matchLabels: {app: agent}}
      template: {metadata: {labels: {app: agent}}, spec: {containers: [{name: agent, image: "example.com/unknown:1"}]}}
