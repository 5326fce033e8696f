title: The drain that never ends
summary: Empty a node for maintenance without breaking a disruption budget.
level: intermediate
minutes: 15
variables:
  node: {oneOf: [node-1, node-2, node-3]}
  promise: {oneOf: [{pods: 2, more: 3, fewer: 1}, {pods: 3, more: 4, fewer: 2}]}
briefing: |
  `${{ node }}` needs a new kernel, so it must be cordoned and empty. `kubectl drain ${{ node }}` does both.

  A drain does not simply delete Pods. It asks the Eviction API, which refuses whenever a PodDisruptionBudget would be
  broken. Deleting a Pod asks nobody. The `payments` team has promised that ${{ promise.pods }} replicas of its
  Deployment are ready at every moment. That promise must be kept, and a budget must go on guarding it.

  The kernel takes no time. Put the node back into service once it has been empty.
setup: |
  kubectl cordon -l 'kubernetes.io/hostname!=${{ node }}'
  kubectl create deployment payments --image=registry.example.com/web:1.0 --replicas=${{ promise.pods }} --port=8080
  kubectl rollout status deployment/payments
  kubectl uncordon -l 'kubernetes.io/hostname!=${{ node }}'
  kubectl create pdb payments --selector=app=payments --min-available=${{ promise.pods }}
constraints:
  - id: promise
    title: Never fewer than ${{ promise.pods }} ready replicas of payments
    cel: &kept >-
      running['deployment/payments'].filter(c,
        c.ready && c.image == 'registry.example.com/web' && 'app' in c.programs).size() >= ${{ promise.pods }}
    cost: 10
    message: payments has had fewer than ${{ promise.pods }} ready replicas.
  - id: guarded
    title: Once the node is back, the promise is never left without a budget for 20 s
    afterObjective: return
    graceSeconds: 20
    cel: &guarded >-
      poddisruptionbudgets.exists(b, b.metadata.namespace == 'default' && b.status.desiredHealthy >= ${{ promise.pods }}
        && podsOf.poddisruptionbudget[b.metadata.name].exists(p, p in podsOf.deployment.payments))
    cost: 5
    message: The promise has been left without a budget.
objectives:
  - id: drain
    title: Empty ${{ node }} and keep the promise
    description: The node is cordoned and runs no Pods but a DaemonSet's. A budget demands the promised number of healthy Pods.
    checks:
      - cel: node['${{ node }}'].spec.unschedulable
        missing: ${{ node }} is not cordoned.
      - cel: >-
          pods.filter(p, has(p.spec.nodeName) && p.spec.nodeName == '${{ node }}' && !(p.status.phase in ['Succeeded', 'Failed']))
            .all(p, p.metadata.ownerReferences.exists(owner, owner.kind == 'DaemonSet'))
        missing: There are still Pods on ${{ node }}.
      - &ready
        cel: *kept
        missing: payments does not have ${{ promise.pods }} ready replicas.
      - &budget
        cel: *guarded
        missing: No budget demands ${{ promise.pods }} healthy Pods of payments.
    hints:
      - text: "`kubectl get pdb` shows how many disruptions are allowed. Why is it none?"
        cost: 1
      - text: With no more replicas than the budget's minimum, none may ever go. One more makes room.
        cost: 3
    solution: |
      kubectl scale deployment payments --replicas=${{ promise.more }}
      kubectl drain ${{ node }}
    alsoRight:
      - name: drained and put back on one line
        script: kubectl scale deployment payments --replicas=5 && kubectl drain ${{ node }} && kubectl uncordon ${{ node }}
      - name: a budget with matchExpressions
        script: |
          kubectl scale deployment payments --replicas=${{ promise.more }}
          kubectl delete pdb payments
          kubectl apply -f - <<EOF
          apiVersion: policy/v1
          kind: PodDisruptionBudget
          metadata: {name: promise}
          spec: {maxUnavailable: 1, selector: {matchExpressions: [{key: app, operator: In, values: [payments]}]}}
          EOF
          kubectl drain ${{ node }}
      - name: a rollout away from the cordoned node, where a test has ended
        script: |
          kubectl run test --image=busybox:1.36 --restart=Never --overrides='{"spec": {"nodeName": "${{ node }}"}}' -- true
          kubectl cordon ${{ node }}; kubectl rollout restart deployment payments
    wrong:
      - name: cordoned, and the Pods deleted at once
        script: kubectl cordon ${{ node }}; kubectl delete pods -l app=payments
      - name: a drain that asks nobody
        script: kubectl drain ${{ node }} --disable-eviction
      - name: the budget lowered for a while
        script: |
          kubectl patch pdb payments -p 'spec: {minAvailable: ${{ promise.fewer }}}'
          kubectl drain ${{ node }}
          kubectl patch pdb payments -p 'spec: {minAvailable: ${{ promise.pods }}}'
      - name: the budget deleted
        script: kubectl delete pdb payments; kubectl cordon ${{ node }}; kubectl rollout restart deployment payments
  - id: return
    title: Put ${{ node }} back into service
    description: The node takes ordinary Pods again, and no later drain could take payments below its promise, even after its next release.
    points: 5
    requires: [drain]
    checks:
      - cel: "!pods.exists(p, p.metadata.namespace == 'default' && p.metadata.name in original.pod)"
        missing: The Pods have not moved yet.
      - cel: >-
          cel.bind(spec, node['${{ node }}'].spec, !has(spec.unschedulable) && !has(spec.taints))
        missing: ${{ node }} is still cordoned or tainted.
      - *ready
      - *budget
      - cel: &alone >-
          poddisruptionbudgets.exists(b, b.metadata.namespace == 'default' && b.status.desiredHealthy >= ${{ promise.pods }}
            && cel.bind(counted, podsOf.poddisruptionbudget[b.metadata.name].filter(p, !(p.status.phase in ['Succeeded', 'Failed'])),
              counted.size() >= ${{ promise.pods }}
                && counted == podsOf.deployment.payments.filter(p, !(p.status.phase in ['Succeeded', 'Failed']))))
        missing: The budget must count all the Pods of payments, and no others, which could stand in for them.
      - survive:
          seconds: 30
          script: kubectl drain -l kubernetes.io/hostname --ignore-daemonsets --delete-emptydir-data --force --timeout=3s || true
          always: [{cel: *kept}]
          until: "true"
        missing: No budget would stop a drain from leaving payments with fewer than ${{ promise.pods }} ready replicas.
      - survive:
          seconds: 300
          script: |
            kubectl patch deployment payments -p '
              spec: {paused: false, strategy: {type: Recreate, rollingUpdate: null}, template: {metadata: {annotations: {release: next}}}}'
            sleep 2
          until: *alone
          then: [{cel: *alone}]
        missing: After the next release of payments, no budget would guard its Pods.
    hints:
      - text: A drain cordons the node, and nothing undoes that for you. Pods do not move back by themselves either.
        cost: 1
    solution: kubectl uncordon ${{ node }}
    alsoRight:
      - name: patched, with Pods that are slow to stop, and the spare replica given up
        script: |
          kubectl run test --image=busybox:1.36 --restart=Never --labels=app=payments -- true
          kubectl patch deployment payments -p '
            spec: {template: {spec: {terminationGracePeriodSeconds: 90,
              containers: [{name: web, lifecycle: {preStop: {sleep: {seconds: 60}}}}]}}}'
          kubectl rollout status deployment/payments
          kubectl scale deployment payments --replicas=${{ promise.pods }}
          kubectl patch node ${{ node }} -p 'spec: {unschedulable: false}'
    wrong:
      - name: a taint for the cordon
        script: kubectl taint node ${{ node }} kernel=old:NoSchedule; kubectl uncordon ${{ node }}
      - name: the budget deleted afterwards
        script: kubectl uncordon ${{ node }}; sleep 10; kubectl delete pdb payments; sleep 30
      - name: the node deleted
        script: kubectl delete node ${{ node }}
      - name: a budget that selects nothing
        script: |
          kubectl patch pdb payments --type=merge -p 'spec: {selector: {matchLabels: {app: other}}}'
          kubectl uncordon ${{ node }}
      - name: a budget that other Pods can satisfy
        script: |
          kubectl create deployment other --image=registry.example.com/web:1.0 --replicas=3
          kubectl patch pdb payments --type=json -p '[{"op": "replace", "path": "/spec/selector", "value": {}}]'
          kubectl uncordon ${{ node }}
      - name: a budget for today's release alone
        script: |
          hash=$(kubectl get pods -o jsonpath='{.items[0].metadata.labels.pod-template-hash}')
          kubectl patch pdb payments --type=merge -p "spec: {selector: {matchLabels: {pod-template-hash: '$hash'}}}"
          kubectl uncordon ${{ node }}
