title: Running, but never ready
summary: The Pods run and the app works, but a readiness probe keeps them out of their Service.
level: beginner
minutes: 10
briefing: |
  `kubectl get pods` shows the `search` Pods as `Running`, and `0/1` under READY. A Pod that is not ready is not
  restarted. It only gets no traffic, so the Service has nowhere to send requests.

  Make the Pods ready. Keep a readiness probe: without one, a Pod gets traffic before it can serve it.
files:
  search.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: search
    spec:
      replicas: 2
      selector:
        matchLabels: {app: search}
      template:
        metadata:
          labels: {app: search}
        spec:
          containers:
            - name: app
              image: registry.example.com/web:1.0
              ports:
                - {name: http, containerPort: 8080}
              readinessProbe:
                httpGet: {path: /ready, port: 8000}
                periodSeconds: 5
setup: |
  kubectl apply -f search.yaml
  kubectl expose deployment search --port=80 --target-port=http
  sleep 60
objectives:
  - id: ready
    title: Pass the readiness probe
    checks:
      - cel: deployment.search.spec.template.spec.containers.all(c, has(c.readinessProbe))
        missing: The container must keep a readiness probe.
      - cel: "'search' in rolledOut && health.search.reachable"
        missing: The search Service has no ready Pod that answers.
    hints:
      - text: The `Unhealthy` Event of a Pod quotes the address that the kubelet tried.
        cost: 1
      - text: A probe can name a port instead of repeating its number, and then the two cannot drift apart.
        cost: 3
    solution: |
      sed -i 's/port: 8000/port: http/' search.yaml
      kubectl apply -f search.yaml
