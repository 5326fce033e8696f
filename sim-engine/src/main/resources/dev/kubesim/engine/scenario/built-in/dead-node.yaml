title: A node goes dark
summary: Learn how long Kubernetes waits before it gives up on a node, and build a service that need not wait.
level: intermediate
minutes: 20
briefing: |
  The `ledger` service is one Pod on `node-2`, and `node-2` is about to lose power.

  Kubernetes cannot tell a dead node from a slow network. After 50 s without a heartbeat it marks the node
  `NotReady` and takes its Pods out of their Services. Only after another 300 s does it evict them.

  1. Bring the service back, sooner than that if you can.
  2. Then arrange that losing one node never again takes all of it.
setup: |
  kubectl cordon node-1 node-3
  kubectl create deployment ledger --image=registry.example.com/web:1.0 --port=8080
  kubectl expose deployment ledger --port=80 --target-port=8080
  kubectl rollout status deployment/ledger
  kubectl uncordon node-1 node-3
traffic:
  tellers: {url: "http://ledger/", requestsPerSecond: 10}
incidents:
  - id: power-cut
    afterSeconds: 20
    message: The monitoring has lost contact with node-2.
    fault: {type: node-kill, target: {node: node-2}}
objectives:
  - id: recover
    title: Serve from two surviving nodes
    holdSeconds: 20
    checks:
      - cel: "'power-cut' in history.incidents"
        missing: Nothing has happened yet.
      - cel: >-
          nodes.filter(n, n.metadata.name != 'node-2' && pods.exists(p,
            p.metadata.name.startsWith('ledger-') && p.status.phase == 'Running'
              && p.spec.nodeName == n.metadata.name)).size() >= 2
        missing: ledger does not run on two healthy nodes.
      - cel: traffic.tellers.successRate == 1.0
        missing: Some requests still go to the Pod on the dead node.
    hints:
      - text: You need not wait for the eviction. More replicas start on the nodes that are alive.
        cost: 2
    solution: |
      sleep 90
      kubectl scale deployment ledger --replicas=4
  - id: spread
    title: Make the spreading a rule
    requires: [recover]
    checks:
      - cel: >-
          has(deployment.ledger.spec.template.spec.topologySpreadConstraints)
            || has(deployment.ledger.spec.template.spec.affinity.podAntiAffinity)
        missing: Nothing in the Pod template keeps the replicas apart. The scheduler's default is only a preference.
      - cel: deployment.ledger.status.updatedReplicas >= 2 && 'ledger' in rolledOut
        missing: The new Pods are not all available yet.
    hints:
      - text: See `kubectl explain pod.spec.topologySpreadConstraints`, with the key `kubernetes.io/hostname`.
        cost: 2
      - text: "A dead node still counts as an empty domain, unless you set `nodeTaintsPolicy: Honor`."
        cost: 2
    solution: |
      kubectl patch deployment ledger -p '
        {"spec": {"template": {"spec": {"topologySpreadConstraints": [{
          "maxSkew": 1, "topologyKey": "kubernetes.io/hostname", "whenUnsatisfiable": "DoNotSchedule",
          "nodeTaintsPolicy": "Honor", "labelSelector": {"matchLabels": {"app": "ledger"}}}]}}}}'
