apiVersion: v1
kind: Pod
metadata:
  name: {{ include "nginx.fullname" . }}-test
  annotations:
    helm.sh/hook: test
spec:
  restartPolicy: Never
  containers:
    - name: wget
      image: busybox:1.37
      command: [wget, -q, -O-, "http://{{ include "nginx.fullname" . }}:{{ .Values.service.port }}"]
