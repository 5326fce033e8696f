{{- /* A budget over a single replica could only block every drain. */}}
{{- if gt (int .Values.replicas) 1 }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "kubesim.name" . }}
  labels: {{- include "kubesim.labels" . | nindent 4 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "kubesim.selector" . | nindent 6 }}
{{- end }}
