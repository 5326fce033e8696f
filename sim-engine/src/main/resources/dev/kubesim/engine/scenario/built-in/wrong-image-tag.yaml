title: The image that is not there
summary: A Deployment's Pods never start. Read their Events to find out why.
level: beginner
minutes: 10
briefing: |
  The `storefront` Deployment was meant to run nginx 1.27, but none of its Pods has started.

  The API server accepts any image name, because only the kubelet ever talks to a registry. So a mistake in a
  name shows up late: in the Pod's status and Events, not in the answer to `kubectl apply`.

  Get both replicas running.
setup: |
  kubectl create deployment storefront --image=nginx:1.27-alpnie --replicas=2
  sleep 90
objectives:
  - id: pull
    title: Run both replicas of storefront
    checks:
      - cel: deployment.storefront.spec.template.spec.containers.exists(c, c.image.contains('nginx'))
        missing: storefront must run nginx.
      - cel: deployment.storefront.spec.replicas >= 2 && 'storefront' in rolledOut
        missing: storefront does not have two available Pods.
    hints:
      - text: The Events at the end of `kubectl describe pod` quote the registry's answer.
        cost: 1
      - text: Read the tag letter by letter. `kubectl set image` changes it, and the Deployment replaces the Pods.
        cost: 3
    solution: kubectl set image deployment/storefront nginx=nginx:1.27-alpine
