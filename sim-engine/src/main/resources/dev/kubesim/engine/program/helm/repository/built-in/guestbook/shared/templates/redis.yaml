{{- if .Values.redis.enabled }}
{{- range list "leader" "follower" }}
---
apiVersion: v1
kind: Service
metadata:
  name: redis-{{ . }}
spec:
  selector:
    {{- include "redis.selector" $.Subcharts.redis | nindent 4 }}
  ports:
    - port: 6379
{{- end }}
{{- end }}
