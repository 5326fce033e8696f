title: Keep the GPU node for GPU work
summary: A taint keeps Pods away and a toleration lets them in, but only affinity draws them there.
level: intermediate
minutes: 20
briefing: |
  `node-3` has the expensive card, and the label `accelerator=gpu`. Right now `web` Pods crowd it, while `trainer`
  runs on nodes without a GPU.

  1. Keep ordinary Pods off `node-3`, those that are there and those to come.
  2. Make `trainer` run there, and only there.

  A toleration is a permission, not a wish: a Pod that tolerates the taint may still land anywhere.
setup: |
  kubectl label node node-3 accelerator=gpu
  kubectl cordon node-3
  kubectl create deployment trainer --image=registry.example.com/app:1.0 --replicas=2
  kubectl rollout status deployment/trainer
  kubectl uncordon node-3
  kubectl create deployment web --image=nginx:1.27 --replicas=6
  kubectl rollout status deployment/web
objectives:
  - id: reserve
    title: Keep web off node-3
    checks:
      - cel: node['node-3'].spec.taints.exists(t, t.effect != 'PreferNoSchedule' && !t.key.startsWith('node.kubernetes.io/'))
        missing: node-3 has no taint of yours that keeps Pods away.
      - cel: "!pods.exists(p, p.metadata.name.startsWith('web-') && p.spec.nodeName == 'node-3')"
        missing: web Pods are still on node-3. NoSchedule does not move those that are already there.
      - cel: deployment.web.spec.replicas >= 6 && 'web' in rolledOut
        missing: web does not have six available Pods.
    hints:
      - text: "`kubectl taint` takes one of three effects. One of them also evicts."
        cost: 2
    solution: kubectl taint node node-3 dedicated=gpu:NoExecute
  - id: attract
    title: Run trainer on the GPU node only
    requires: [reserve]
    checks:
      - cel: >-
          has(deployment.trainer.spec.template.spec.nodeSelector)
            || has(deployment.trainer.spec.template.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution)
        missing: Nothing requires trainer to run on the GPU node.
      - cel: >-
          'trainer' in rolledOut
            && pods.filter(p, p.metadata.name.startsWith('trainer-')).all(p, p.spec.nodeName == 'node-3')
        missing: The trainer Pods are not all running on node-3.
    hints:
      - text: The Pod template needs two things, a toleration for your taint and a selector for the label.
        cost: 3
    solution: |
      kubectl patch deployment trainer -p '
        {"spec": {"template": {"spec": {
          "nodeSelector": {"accelerator": "gpu"},
          "tolerations": [{"key": "dedicated", "value": "gpu", "effect": "NoExecute"}]}}}}'
