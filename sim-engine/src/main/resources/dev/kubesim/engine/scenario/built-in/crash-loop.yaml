title: CrashLoopBackOff
summary: A container exits as soon as it starts. Its last words are in its log.
level: beginner
minutes: 10
briefing: |
  The `orders` Deployment keeps restarting. `CrashLoopBackOff` is not the fault itself: it is the kubelet waiting
  10 s, 20 s, 40 s and so on, up to five minutes, before it tries a failing container again.
  For the first minute of each wait, the Pod shows `Error`.

  The team's database is at `postgres://db.internal:5432/orders`. Find out why the container exits, and keep the
  same image running for a minute.
setup: |
  kubectl create deployment orders --image=registry.example.com/needs-config:1.4 --replicas=2 --port=8080
  kubectl expose deployment orders --port=80 --target-port=8080
  sleep 220
objectives:
  - id: stay-up
    title: Keep orders running for a minute
    holdSeconds: 60
    checks:
      - cel: deployment.orders.spec.template.spec.containers.exists(c, c.image.contains('needs-config'))
        missing: orders must keep its image.
      - cel: "'orders' in rolledOut && health.orders.reachable"
        missing: The orders Service does not answer.
    hints:
      - text: "`kubectl logs` shows what the container printed, and `--previous` what the one before it did."
        cost: 1
      - text: The program wants an environment variable. `kubectl set env` adds one to a Deployment.
        cost: 3
    solution: kubectl set env deployment/orders DATABASE_URL=postgres://db.internal:5432/orders
