# The shop's front end.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels:
    app: web
    tier: "front-end"
spec:
  replicas: 3
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      creationTimestamp: null
      labels:
        app: web
    spec:
      containers:
      - image: nginx:1.27
        name: nginx
        command: ["sh", "-c", "echo Hello; sleep 3600"]
        ports:
        - containerPort: 80
        resources: {}

status: {}
---
apiVersion: v1
kind: Service
metadata:
  name: web

spec:
  ports:
  - port: 80
    targetPort: 8080
