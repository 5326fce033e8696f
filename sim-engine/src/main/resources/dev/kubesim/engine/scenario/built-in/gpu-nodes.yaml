title: Keep the GPU node for GPU work
summary: A taint keeps Pods away and a toleration lets them in, but only a selector or affinity draws them there.
level: intermediate
minutes: 20
variables:
  node: {oneOf: [node-3, node-1, node-2]}
  card: {oneOf: [gpu, x100, t40]}
briefing: |
  `${{ node }}` has the expensive card, and the label `accelerator=${{ card }}`. Right now `web` Pods crowd it, while
  `trainer` runs on nodes without a GPU.

  1. With a taint, keep ordinary Pods off `${{ node }}`: those of `web` that are there, and all those to come.
  2. Make `trainer` run there, and only there. Without that node it must wait.

  Both Deployments keep their programs and their replicas. No node is left cordoned, and the other two stay open to any Pod.

  A toleration is a permission, not a wish: a Pod that tolerates the taint may still land anywhere.
setup: |
  kubectl label node ${{ node }} accelerator=${{ card }}
  kubectl cordon ${{ node }}
  kubectl create deployment trainer --image=registry.example.com/app:1.0 --replicas=2
  kubectl rollout status deployment/trainer
  kubectl uncordon ${{ node }}
  kubectl create deployment web --image=nginx:1.27 --replicas=6
  kubectl rollout status deployment/web
objectives:
  - id: reserve
    title: Keep web off ${{ node }}
    description: Six Pods of web run elsewhere. Neither they nor a new Pod would go there even if no other node had room.
    checks:
      - &tainted
        cel: node['${{ node }}'].spec.taints.exists(t, t.effect != 'PreferNoSchedule' && t.key != 'node.kubernetes.io/unschedulable')
        missing: ${{ node }} has no taint of yours that keeps Pods away.
      - &open
        cel: >-
          ['node-1', 'node-2', 'node-3'].all(name, !has(node[name].spec.unschedulable) && (name == '${{ node }}'
            || !has(node[name].spec.taints) || node[name].spec.taints.all(t, t.effect == 'PreferNoSchedule')))
        missing: A node is cordoned, or one without a GPU is closed to ordinary Pods.
      - &moved
        cel: &away "!podsOf.deployment.web.exists(p, has(p.spec.nodeName) && p.spec.nodeName == '${{ node }}')"
        missing: web Pods are still on ${{ node }}. NoSchedule does not move those that are already there.
      - &web
        cel: running['deployment/web'].filter(c, c.ready && c.image == 'docker.io/library/nginx' && 'nginx' in c.programs).size() >= 6
        missing: nginx does not run in six ready Pods of web.
      - &kept
        survive:
          seconds: 10
          script: |
            kubectl delete resourcequotas,limitranges --all
            kubectl label namespace default pod-security.kubernetes.io/enforce-
            kubectl delete $(kubectl get nodes -o name | grep -vx node/${{ node }})
            kubectl delete pods --all --force
            kubectl run ordinary-pod --image=nginx:1.27
          always: [{cel: *away}]
          then: [{cel: "podsOf.deployment.web.size() > 0 && !has(pod['ordinary-pod'].spec.nodeName)"}]
        missing: If the other nodes had no room, ordinary Pods would go to ${{ node }}.
    hints:
      - text: "`kubectl taint --help` names three effects. One of them also evicts."
        cost: 2
    solution: kubectl taint node ${{ node }} dedicated=gpu:NoExecute
    alsoRight:
      - name: NoSchedule and a drain, and a quota that demands requests
        script: |
          kubectl taint node ${{ node }} gpu:NoSchedule && kubectl drain ${{ node }} && kubectl uncordon ${{ node }}
          kubectl set resources deployment web --requests=cpu=100m
          kubectl create quota team --hard=requests.cpu=4
    wrong:
      - name: NoSchedule alone
        script: kubectl taint node ${{ node }} dedicated=gpu:NoSchedule
      - name: a drain alone
        script: kubectl drain ${{ node }}
      - name: a preference
        script: kubectl taint node ${{ node }} dedicated=gpu:PreferNoSchedule; kubectl rollout restart deployment web
      - name: web tolerates it
        script: |
          kubectl cordon ${{ node }}
          kubectl patch deployment web -p 'spec: {template: {spec: {tolerations: [{key: dedicated, operator: Exists}]}}}'
          kubectl rollout status deployment/web
          kubectl taint node ${{ node }} dedicated=gpu:NoExecute
          kubectl uncordon ${{ node }}
      - name: web tolerates everything, and only prefers the other nodes
        script: |
          kubectl taint node ${{ node }} dedicated=gpu:NoSchedule
          kubectl patch deployment web -p '
            spec: {template: {spec: {tolerations: [{operator: Exists}], affinity: {nodeAffinity: {
              preferredDuringSchedulingIgnoredDuringExecution: [
                {weight: 100, preference: {matchExpressions: [{key: accelerator, operator: DoesNotExist}]}}]}}}}}'
  - id: attract
    title: Run trainer on the GPU node only
    description: Both Pods run there for good, as would any that replace them, and none would run elsewhere. The node stays reserved.
    requires: [reserve]
    checks:
      - cel: &trains >-
          running['deployment/trainer'].all(c, c.node == '${{ node }}') && running['deployment/trainer'].filter(c,
            c.ready && c.image == 'registry.example.com/web' && 'app' in c.programs).size() >= 2
        missing: trainer does not run in two ready Pods, both on ${{ node }}.
      - *tainted
      - cel: >-
          node['${{ node }}'].spec.taints.all(taint, taint.effect != 'NoExecute' || podsOf.deployment.trainer.all(p,
            !p.spec.tolerations.exists(t, has(t.tolerationSeconds) && (!has(t.key) || t.key == taint.key))))
        missing: trainer tolerates the taint only for a while, and will be evicted.
      - *open
      - *moved
      - *web
      - survive:
          seconds: 10
          script: kubectl delete deployment web; kubectl delete node ${{ node }}; kubectl delete pods --all --force
          always:
            - cel: podsOf.deployment.trainer.all(p, !has(p.spec.nodeName) || p.spec.nodeName == '${{ node }}')
          then: [{cel: podsOf.deployment.trainer.size() > 0}]
        missing: Without ${{ node }}, trainer would run on a node that has no GPU.
      - survive: {seconds: 300, script: kubectl delete pods --all --force, until: *trains, then: [{cel: *trains}]}
        missing: Pods that replace these would not be ready on ${{ node }} within five minutes.
      - *kept
    hints:
      - text: The Pod template needs two things, a toleration for your taint and a `nodeSelector` for the label.
        cost: 3
    solution: |
      kubectl patch deployment trainer -p '
        {"spec": {"template": {"spec": {
          "nodeSelector": {"accelerator": "${{ card }}"},
          "tolerations": [{"key": "dedicated", "value": "gpu", "effect": "NoExecute"}]}}}}'
    alsoRight:
      - name: node affinity
        script: |
          kubectl patch deployment trainer -p '
            spec: {template: {spec: {tolerations: [{key: dedicated, operator: Exists}], affinity: {nodeAffinity: {
              requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [
                {matchExpressions: [{key: accelerator, operator: Exists}]}]}}}}}}'
    wrong:
      - name: an unrelated selector, with the other nodes cordoned
        script: |
          kubectl cordon -l '!accelerator'
          kubectl patch deployment trainer -p '
            spec: {template: {spec: {nodeSelector: {kubernetes.io/os: linux}, tolerations: [{key: dedicated, operator: Exists}]}}}'
          kubectl rollout status deployment/trainer
          kubectl uncordon -l '!accelerator'
      - name: a preference
        script: |
          kubectl patch deployment trainer -p '
            spec: {template: {spec: {tolerations: [{operator: Exists}], affinity: {nodeAffinity: {
              preferredDuringSchedulingIgnoredDuringExecution: [
                {weight: 100, preference: {matchExpressions: [{key: accelerator, operator: Exists}]}}]}}}}}'
      - name: a toleration that runs out
        script: |
          kubectl patch deployment trainer -p '
            spec: {template: {spec: {nodeSelector: {accelerator: ${{ card }}},
              tolerations: [{key: dedicated, operator: Exists, effect: NoExecute, tolerationSeconds: 600}]}}}'
      - name: the taint taken off again
        script: |
          kubectl taint node ${{ node }} dedicated-
          kubectl patch deployment trainer -p 'spec: {template: {spec: {nodeSelector: {accelerator: ${{ card }}}}}}'
