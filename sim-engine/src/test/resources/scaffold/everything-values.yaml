replicaCount: 3
nameOverride: other
image: {tag: "1.27"}
imagePullSecrets: [{name: registry}]
serviceAccount: {automount: false, annotations: {a: b}, name: own}
podAnnotations: {a: b}
podLabels: {c: d}
podSecurityContext: {fsGroup: 2000}
securityContext: {runAsNonRoot: true}
service: {type: NodePort, port: 8080}
ingress: {enabled: true, className: nginx, annotations: {a: b}, tls: [{secretName: tls, hosts: [a.example]}]}
httpRoute:
  enabled: true
  annotations: {a: b}
  rules: [{matches: [{path: {value: /}}], filters: [{type: RequestHeaderModifier}]}]
resources: {limits: {cpu: 1}}
livenessProbe: null
autoscaling: {enabled: true, targetMemoryUtilizationPercentage: 70}
volumes: [{name: data, emptyDir: {}}]
volumeMounts: [{name: data, mountPath: /data}]
nodeSelector: {disk: ssd}
tolerations: [{operator: Exists}]
affinity: {nodeAffinity: {}}
