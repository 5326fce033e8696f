{{- if .Values.greeting }}
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ include "guestbook.fullname" . }}-greeting
  annotations:
    helm.sh/hook: post-install
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: greet
          image: redis:8.2.1
          command: [sh, -c, 'until redis-cli -h redis-leader set guestbook "$GREETING"; do sleep 2; done']
          env:
            - name: GREETING
              value: {{ .Values.greeting | quote }}
{{- end }}
