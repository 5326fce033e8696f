{{- if .Values.postgresql.url }}
# The replicas' own port has no authentication, so only they may reach it.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "kubesim.name" . }}
  labels: {{- include "kubesim.labels" . | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "kubesim.selector" . | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 8080}, {port: 8443}]
    - ports: [{port: 7355}]
      from:
        - podSelector:
            matchLabels: {{- include "kubesim.selector" . | nindent 14 }}
{{- end }}
