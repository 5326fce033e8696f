title: A bad release under traffic
summary: Roll back a release that fails its customers, then make the next bad one harmless.
level: intermediate
minutes: 20
briefing: |
  A new version of `checkout` went out a minute ago. The rollout finished without complaint, and every customer
  now gets an error.

  A Deployment judges a new Pod only by whether it is ready, and a Pod with no readiness probe is ready as soon as
  its process starts. So it replaced every good Pod with a bad one.

  1. Stop the errors.
  2. Give the Deployment a readiness probe on `/ready`, port 8080.
  3. The release pipeline will then try the same version again. This time customers should not notice.
setup: |
  kubectl apply -f - <<EOF
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: checkout, annotations: {kubernetes.io/change-cause: release 1.8}}
  spec:
    replicas: 3
    selector: {matchLabels: {app: checkout}}
    template:
      metadata: {labels: {app: checkout}}
      spec:
        containers: [{name: app, image: "registry.example.com/checkout:1.8", ports: [{containerPort: 8080}]}]
  EOF
  kubectl expose deployment checkout --port=80 --target-port=8080
  kubectl rollout status deployment/checkout
  kubectl set image deployment/checkout app=registry.example.com/checkout-next:2.0
  kubectl annotate deployment checkout --overwrite kubernetes.io/change-cause='release 2.0'
  kubectl rollout status deployment/checkout
  sleep 60
images:
  - name: registry.example.com/checkout
    main:
      readyLogs: "listening on :8080\n"
      ports: [{port: 8080, routes: [{body: "ok\n"}]}]
      stop: {}
  - name: registry.example.com/checkout-next
    main:
      readyLogs: "listening on :8080\nERROR the payment schema is newer than the database\n"
      ports: [{port: 8080, routes: [{status: 500, body: "schema mismatch\n"}]}]
      stop: {}
traffic:
  customers: {url: "http://checkout/", requestsPerSecond: 30}
incidents:
  - id: second-try
    afterObjective: probe
    afterSeconds: 10
    message: The pipeline is releasing 2.0 again.
    script: kubectl set image deployment/checkout '*=registry.example.com/checkout-next:2.0'
objectives:
  - id: roll-back
    title: Stop the errors
    holdSeconds: 15
    checks:
      - cel: traffic.customers.successRate == 1.0
        missing: Customers still get errors.
    hints:
      - text: The old ReplicaSet is still there, scaled to zero. See `kubectl rollout history`.
        cost: 2
    solution: kubectl rollout undo deployment/checkout
  - id: probe
    title: Add a readiness probe
    requires: [roll-back]
    checks:
      - cel: deployment.checkout.spec.template.spec.containers.all(c, has(c.readinessProbe.httpGet))
        missing: The container has no HTTP readiness probe. An open port alone would not have caught this release.
      - cel: "'checkout' in rolledOut"
        missing: The Pods with the probe are not all available yet.
    hints:
      - text: "`kubectl explain pod.spec.containers.readinessProbe.httpGet` lists the fields."
        cost: 2
    solution: |
      kubectl patch deployment checkout -p '
        {"spec": {"template": {"spec": {"containers": [
          {"name": "app", "readinessProbe": {"httpGet": {"path": "/ready", "port": 8080}}}]}}}}'
  - id: contain
    title: Serve every customer for a minute of the second try
    requires: [probe]
    holdSeconds: 60
    checks:
      - cel: "'second-try' in history.incidents"
        missing: The second release has not started yet.
      - cel: traffic.customers.successRate == 1.0
        missing: The bad version is getting traffic.
    hints:
      - text: Watch `kubectl get replicasets`. The rollout stalls, because the new Pod never becomes ready.
    solution: sleep 90
