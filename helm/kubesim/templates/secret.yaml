{{- $needsPassword := and .Values.postgresql.url (not .Values.postgresql.existingSecret) }}
{{- if or $needsPassword (not .Values.adminToken.existingSecret) }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "kubesim.name" . }}
  labels: {{- include "kubesim.labels" . | nindent 4 }}
data:
  {{- if not .Values.adminToken.existingSecret }}
  {{- $kept := lookup "v1" "Secret" .Release.Namespace (include "kubesim.name" .) | dig "data" "admin-token" "" | b64dec }}
  admin-token: {{ coalesce (trim .Values.adminToken.value) $kept (randAlphaNum 48) | b64enc | quote }}
  {{- end }}
  {{- if $needsPassword }}
  postgresql-password: {{ required "postgresql.url needs postgresql.password or postgresql.existingSecret" .Values.postgresql.password | b64enc | quote }}
  {{- end }}
{{- end }}
