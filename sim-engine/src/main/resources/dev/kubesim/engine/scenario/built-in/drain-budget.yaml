title: The drain that never ends
summary: Empty a node for maintenance without breaking a disruption budget.
level: intermediate
minutes: 15
briefing: |
  `node-1` needs a new kernel. Empty it with `kubectl drain`.

  A drain does not delete Pods. It asks the Eviction API, which refuses whenever a PodDisruptionBudget would be
  broken. The `payments` team has promised that two replicas are always available, and that promise must stand.
setup: |
  kubectl cordon node-2 node-3
  kubectl create deployment payments --image=registry.example.com/web:1.0 --replicas=2 --port=8080
  kubectl rollout status deployment/payments
  kubectl uncordon node-2 node-3
  kubectl create pdb payments --selector=app=payments --min-available=2
objectives:
  - id: drain
    title: Empty node-1 and keep the promise
    checks:
      - cel: >-
          poddisruptionbudgets.exists(b, b.spec.selector.matchLabels.app == 'payments'
            && b.status.desiredHealthy >= 2 && b.status.currentHealthy >= b.status.desiredHealthy)
        missing: A budget must still demand two healthy payments Pods, and have them.
      - cel: node['node-1'].spec.unschedulable
        missing: node-1 still accepts new Pods.
      - cel: "!pods.exists(p, has(p.spec.nodeName) && p.spec.nodeName == 'node-1')"
        missing: There are still Pods on node-1.
    hints:
      - text: "`kubectl get pdb` shows how many disruptions are allowed. Why is it none?"
        cost: 1
      - text: With two replicas and a minimum of two, none may ever go. A third makes room.
        cost: 3
    solution: |
      kubectl cordon node-1
      kubectl scale deployment payments --replicas=3
      kubectl drain node-1 --ignore-daemonsets
  - id: return
    title: Put node-1 back into service
    points: 5
    requires: [drain]
    checks:
      - cel: "!has(node['node-1'].spec.unschedulable) && deployment.payments.status.availableReplicas >= 2"
        missing: node-1 is still cordoned.
      - cel: history.events.Killing >= 2
        missing: The Pods have not moved yet.
    hints:
      - text: A drain cordons the node, and nothing undoes that for you. Pods do not move back by themselves either.
        cost: 1
    solution: kubectl uncordon node-1
