image:
  repository: redis
  # By default, the chart's appVersion.
  tag: ""

auth:
  enabled: true
  # If it is empty, one is made up.
  password: ""

persistence:
  # Keep the data in a PersistentVolumeClaim, which outlives the release.
  enabled: true
  size: 1Gi

# Names the objects, in place of the release and the chart.
fullnameOverride: ""
