# How many Pods to run.
replicaCount: 1

image:
  repository: gcr.io/google-samples/gb-frontend
  # By default, the chart's appVersion.
  tag: ""

service:
  # ClusterIP, NodePort or LoadBalancer.
  type: ClusterIP
  port: 80
  # With 0, the cluster chooses.
  nodePort: 0

# The container's requests and limits.
resources: {}

# Names the objects, in place of the release and the chart.
fullnameOverride: ""

# The first entry.
greeting: Welcome

# The subchart's values.
redis:
  enabled: true
  auth:
    enabled: false
  persistence:
    enabled: false
