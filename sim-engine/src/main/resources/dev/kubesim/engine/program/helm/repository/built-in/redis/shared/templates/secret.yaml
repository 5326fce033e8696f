{{- if .Values.auth.enabled }}
{{- $existing := lookup "v1" "Secret" .Release.Namespace (include "redis.fullname" .) }}
{{- $kept := dig "data" "password" "" $existing | b64dec }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "redis.fullname" . }}
  labels:
    {{- include "redis.labels" . | nindent 4 }}
data:
  password: {{ coalesce .Values.auth.password $kept (randAlphaNum 16) | toString | b64enc | quote }}
{{- end }}
