apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "apache.fullname" . }}
  labels:
    {{- include "apache.labels" . | nindent 4 }}
data:
  index.html: {{ tpl (toString .Values.message) . | printf "%s\n" | quote }}
