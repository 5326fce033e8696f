apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "apache.fullname" . }}
  labels:
    {{- include "apache.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicaCount }}
  selector:
    matchLabels:
      {{- include "apache.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "apache.labels" . | nindent 8 }}
      annotations:
        # A new message changes this, and so replaces the Pods.
        checksum/page: {{ .Values.message | toString | sha256sum }}
    spec:
      containers:
        - name: {{ .Chart.Name }}
          image: {{ include "apache.image" . }}
          ports:
            - name: http
              containerPort: 80
          readinessProbe:
            httpGet:
              path: /
              port: http
            periodSeconds: 2
          {{- with .Values.resources }}
          resources:
            {{- toYaml . | nindent 12 }}
          {{- end }}
          volumeMounts:
            - name: page
              mountPath: /usr/local/apache2/htdocs
      volumes:
        - name: page
          configMap:
            name: {{ include "apache.fullname" . }}
