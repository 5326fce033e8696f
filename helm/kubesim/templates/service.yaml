apiVersion: v1
kind: Service
metadata:
  name: {{ include "kubesim.name" . }}
  labels: {{- include "kubesim.labels" . | nindent 4 }}
  {{- with .Values.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "kubesim.selector" . | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
    - {name: kubernetes, port: 8443, targetPort: kubernetes}
---
# Names each Pod. Replicas must find each other before any of them is ready.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "kubesim.name" . }}-pods
  labels: {{- include "kubesim.labels" . | nindent 4 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {{- include "kubesim.selector" . | nindent 4 }}
