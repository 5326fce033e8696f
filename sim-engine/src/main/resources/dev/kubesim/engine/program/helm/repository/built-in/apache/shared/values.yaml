# How many Pods to run.
replicaCount: 1

image:
  repository: httpd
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

# The text of the page. It may be a template.
message: "Hello from {{ .Release.Name }}"

ingress:
  enabled: false
  className: nginx
  host: apache.example.com
