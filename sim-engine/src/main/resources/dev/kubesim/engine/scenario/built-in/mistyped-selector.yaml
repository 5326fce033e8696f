title: A Service with nobody behind it
summary: Every Pod is healthy, yet every request is refused.
level: beginner
minutes: 10
briefing: |
  All three `catalog` Pods are running and ready, but `curl catalog` is refused, and so is every customer.

  A Service knows nothing of Deployments. It selects Pods by their labels, and sends traffic to a port on them.
  Both links can break without any error from the API server.

  Get the customers' requests through.
setup: |
  kubectl create deployment catalog --image=registry.example.com/web:1.0 --replicas=3 --port=8080
  kubectl expose deployment catalog --port=80 --target-port=80 --selector=app=catalogue
  kubectl rollout status deployment/catalog
traffic:
  customers: {url: "http://catalog/", requestsPerSecond: 20}
objectives:
  - id: endpoints
    title: Give the Service its endpoints
    checks:
      - cel: health.catalog.endpoints >= 3
        missing: The catalog Service has fewer than three ready endpoints.
    hints:
      - text: Compare the selector in `kubectl describe service catalog` with `kubectl get pods --show-labels`.
        cost: 2
    solution: kubectl set selector service catalog app=catalog
  - id: answer
    title: Answer every customer
    requires: [endpoints]
    holdSeconds: 10
    checks:
      - cel: traffic.customers.successRate == 1.0
        missing: Requests reach the Pods, and are refused there.
    hints:
      - text: The app's log says which port it listens on. Which port does the Service send to?
        cost: 2
    solution: |
      kubectl patch service catalog -p '{"spec":{"ports":[{"port":80,"targetPort":8080}]}}'
