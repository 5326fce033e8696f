title: Your first Deployment
summary: Run a web server, give it an address, and watch Kubernetes replace a Pod that you delete.
level: beginner
minutes: 10
allow: [diagnosis]
briefing: |
  You have an empty cluster with three nodes. In Kubernetes you do not start programs: you state what should
  be running, and controllers keep making it so.

  1. Create a Deployment named `web` that runs three replicas of `nginx:1.27`.
  2. Pods come and go, and their addresses with them. Put a Service named `web` in front, on port 80.
  3. Delete one of the Pods, and see what `kubectl get pods` shows afterwards.

  Type `progress` to see where you stand, and `hint` if you are stuck.
objectives:
  - id: deploy
    title: Run three replicas of nginx as the Deployment web
    checks:
      - cel: "'web' in deployment"
        missing: There is no Deployment named web.
      - cel: deployment.web.spec.template.spec.containers.exists(c, c.image.contains('nginx'))
        missing: The Deployment does not run nginx.
      - cel: deployment.web.spec.replicas == 3 && 'web' in rolledOut
        missing: The Deployment does not have three available Pods.
    hints:
      - text: "`kubectl create deployment --help` shows how to give an image and a number of replicas."
        cost: 1
    solution: kubectl create deployment web --image=nginx:1.27 --replicas=3
  - id: expose
    title: Reach the Pods through the Service web
    requires: [deploy]
    checks:
      - cel: service.web.spec.ports.exists(p, p.port == 80)
        missing: There is no Service named web with port 80.
      - cel: health.web.reachable
        missing: A request to the Service does not reach nginx, which listens on port 80.
    hints:
      - text: "`kubectl expose` makes a Service with the Deployment's own selector."
        cost: 1
    solution: kubectl expose deployment web --port=80
  - id: heal
    title: Delete a Pod and see it replaced
    requires: [expose]
    checks:
      - cel: history.events.Killing > 0 && history.events.SuccessfulCreate > 3
        missing: No Pod has been replaced yet.
      - cel: "'web' in rolledOut"
        missing: The replacement is not ready yet.
    hints:
      - text: Take a name from `kubectl get pods` and give it to `kubectl delete pod`.
        cost: 1
    solution: kubectl delete $(kubectl get pods -l app=web -o name | head -n 1)
