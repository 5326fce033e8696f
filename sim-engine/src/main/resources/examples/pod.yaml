# One container, with nothing to replace it if it is deleted.
apiVersion: v1
kind: Pod
metadata:
  name: web
  labels:
    app: single
spec:
  containers:
    - name: nginx
      image: nginx:1.27
      ports:
        - containerPort: 80
