apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "nginx.fullname" . }}
  labels:
    {{- include "nginx.labels" . | nindent 4 }}
data:
  index.html: {{ tpl (toString .Values.message) . | printf "%s\n" | quote }}
