# Recorded on helm 4.2.0: helm create shop; helm template shop -f everything-values.yaml
---
# Source: shop/templates/serviceaccount.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: own
  labels:
    helm.sh/chart: shop-0.1.0
    app.kubernetes.io/name: other
    app.kubernetes.io/instance: release-name
    app.kubernetes.io/version: "1.16.0"
    app.kubernetes.io/managed-by: Helm
  annotations:
    a: b
automountServiceAccountToken: false

---
# Source: shop/templates/service.yaml
apiVersion: v1
kind: Service
metadata:
  name: release-name-other
  labels:
    helm.sh/chart: shop-0.1.0
    app.kubernetes.io/name: other
    app.kubernetes.io/instance: release-name
    app.kubernetes.io/version: "1.16.0"
    app.kubernetes.io/managed-by: Helm
spec:
  type: NodePort
  ports:
    - port: 8080
      targetPort: http
      protocol: TCP
      name: http
  selector:
    app.kubernetes.io/name: other
    app.kubernetes.io/instance: release-name

---
# Source: shop/templates/deployment.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: release-name-other
  labels:
    helm.sh/chart: shop-0.1.0
    app.kubernetes.io/name: other
    app.kubernetes.io/instance: release-name
    app.kubernetes.io/version: "1.16.0"
    app.kubernetes.io/managed-by: Helm
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: other
      app.kubernetes.io/instance: release-name
  template:
    metadata:
      annotations:
        a: b
      labels:
        helm.sh/chart: shop-0.1.0
        app.kubernetes.io/name: other
        app.kubernetes.io/instance: release-name
        app.kubernetes.io/version: "1.16.0"
        app.kubernetes.io/managed-by: Helm
        c: d
    spec:
      imagePullSecrets:
        - name: registry
      serviceAccountName: own
      securityContext:
        fsGroup: 2000
      containers:
        - name: shop
          securityContext:
            runAsNonRoot: true
          image: "nginx:1.27"
          imagePullPolicy: IfNotPresent
          ports:
            - name: http
              containerPort: 8080
              protocol: TCP
          readinessProbe:
            httpGet:
              path: /
              port: http
          resources:
            limits:
              cpu: 1
          volumeMounts:
            - mountPath: /data
              name: data
      volumes:
        - emptyDir: {}
          name: data
      nodeSelector:
        disk: ssd
      affinity:
        nodeAffinity: {}
      tolerations:
        - operator: Exists

---
# Source: shop/templates/hpa.yaml
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: release-name-other
  labels:
    helm.sh/chart: shop-0.1.0
    app.kubernetes.io/name: other
    app.kubernetes.io/instance: release-name
    app.kubernetes.io/version: "1.16.0"
    app.kubernetes.io/managed-by: Helm
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: release-name-other
  minReplicas: 1
  maxReplicas: 100
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 80
    - type: Resource
      resource:
        name: memory
        target:
          type: Utilization
          averageUtilization: 70

---
# Source: shop/templates/ingress.yaml
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: release-name-other
  labels:
    helm.sh/chart: shop-0.1.0
    app.kubernetes.io/name: other
    app.kubernetes.io/instance: release-name
    app.kubernetes.io/version: "1.16.0"
    app.kubernetes.io/managed-by: Helm
  annotations:
    a: b
spec:
  ingressClassName: nginx
  tls:
    - hosts:
        - "a.example"
      secretName: tls
  rules:
    - host: "chart-example.local"
      http:
        paths:
          - path: /
            pathType: ImplementationSpecific
            backend:
              service:
                name: release-name-other
                port:
                  number: 8080

---
# Source: shop/templates/httproute.yaml
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: release-name-other
  labels:
    helm.sh/chart: shop-0.1.0
    app.kubernetes.io/name: other
    app.kubernetes.io/instance: release-name
    app.kubernetes.io/version: "1.16.0"
    app.kubernetes.io/managed-by: Helm
  annotations:
    a: b
spec:
  parentRefs:
    - name: gateway
      sectionName: http
  hostnames:
    - chart-example.local
  rules:
    - matches:
        - path:
            value: /
      filters:
        - type: RequestHeaderModifier
      backendRefs:
        - name: release-name-other
          port: 8080
          weight: 1
---
# Source: shop/templates/tests/test-connection.yaml
apiVersion: v1
kind: Pod
metadata:
  name: "release-name-other-test-connection"
  labels:
    helm.sh/chart: shop-0.1.0
    app.kubernetes.io/name: other
    app.kubernetes.io/instance: release-name
    app.kubernetes.io/version: "1.16.0"
    app.kubernetes.io/managed-by: Helm
  annotations:
    "helm.sh/hook": test
spec:
  containers:
    - name: wget
      image: busybox
      command: ['wget']
      args: ['release-name-other:8080']
  restartPolicy: Never

