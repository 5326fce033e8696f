apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {minAvailable: 50%, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: web}}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  minReplicas: 2
  maxReplicas: 10
  metrics:
  - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 60}}}
  - {type: ContainerResource, containerResource: {name: memory, container: web, target: {type: AverageValue, averageValue: 100Mi}}}
  - {type: Pods, pods: {metric: {name: requests}, target: {type: AverageValue, averageValue: 1k}}}
  - {type: Object, object: {metric: {name: hits}, describedObject: {apiVersion: v1, kind: Service, name: web}, target: {type: Value, value: "10"}}}
  - {type: External, external: {metric: {name: queue, selector: {matchLabels: {queue: jobs}}}, target: {type: Value, value: "30"}}}
  behavior:
    scaleDown: {stabilizationWindowSeconds: 60, selectPolicy: Min, policies: [{type: Pods, value: 1, periodSeconds: 60}]}
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: cache}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: ReplicaSet, name: cache}, minReplicas: 1, maxReplicas: 3, targetCPUUtilizationPercentage: 50}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: sample}
value: 1000
globalDefault: false
preemptionPolicy: Never
description: For the shop.
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: sample}
handler: sandbox
overhead: {podFixed: {cpu: 250m, memory: 120Mi}}
scheduling: {nodeSelector: {sandbox: "true"}, tolerations: [{key: sandbox, operator: Exists, effect: NoSchedule}]}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: totals}
spec:
  hard: {requests.storage: 1Ti, services: "50", count/jobs.batch: "50", requests.example.com/gpu: "8"}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: urgent}
spec:
  hard: {pods: "10", requests.cpu: "4", limits.cpu: "8"}
  scopes: [NotTerminating]
  scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [urgent]}, {scopeName: NotBestEffort, operator: Exists}]}
---
apiVersion: v1
kind: LimitRange
metadata: {name: sizes}
spec:
  limits:
  - type: Container
    min: {cpu: 50m}
    max: {cpu: "2", memory: 1Gi}
    default: {cpu: 500m}
    defaultRequest: {cpu: 100m}
    maxLimitRequestRatio: {cpu: "10"}
  - {type: Pod, max: {cpu: "4"}}
  - {type: PersistentVolumeClaim, min: {storage: 1Gi}, max: {storage: 10Gi}}
