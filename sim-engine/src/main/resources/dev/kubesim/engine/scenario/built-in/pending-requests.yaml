title: Pending on an idle cluster
summary: The nodes are nearly idle, yet the scheduler finds no room.
level: intermediate
minutes: 15
briefing: |
  `reports` needs six replicas, and three are `Pending`. Yet `kubectl top nodes` shows the nodes almost idle.

  The scheduler never looks at what Pods use. It adds up what they *request*, and compares that with what a node
  has to allocate.

  Get six replicas running on these three nodes. Under load a replica needs a quarter of a core, so each must
  still request at least `250m`.
setup: |
  kubectl create deployment reports --image=registry.example.com/web:1.0 --replicas=0
  kubectl set resources deployment reports --requests=cpu=2500m,memory=256Mi
  kubectl scale deployment reports --replicas=6
  sleep 60
objectives:
  - id: fit
    title: Run six replicas with honest requests
    checks:
      - cel: >-
          deployment.reports.spec.template.spec.containers.all(c,
            quantity(c.resources.requests.cpu).compareTo(quantity('250m')) >= 0)
        missing: Each container must request at least 250m of CPU.
      - cel: deployment.reports.spec.replicas >= 6 && 'reports' in rolledOut
        missing: reports does not have six available Pods.
    hints:
      - text: Read a Pending Pod's Events, then "Allocated resources" in `kubectl describe node node-1`.
        cost: 1
      - text: Two Pods of 2500m do not fit into four cores. `kubectl set resources` changes the request.
        cost: 3
    solution: kubectl set resources deployment reports --requests=cpu=250m
