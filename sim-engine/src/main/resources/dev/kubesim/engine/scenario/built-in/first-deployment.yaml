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

  Work in the namespace `default`. Type `progress` to see where you stand, and `hint` if you are stuck.
objectives:
  - id: deploy
    title: Run three replicas of nginx as the Deployment web
    description: Exactly three Pods are ready, and nginx 1.27 runs in each.
    checks:
      - cel: "'web' in deployment"
        missing: There is no Deployment named web.
      - cel: deployment.web.spec.replicas == 3
        missing: The Deployment does not ask for three replicas.
      - &available
        cel: "'web' in rolledOut && running['deployment/web'].filter(c, c.ready).size() >= 3"
        missing: The Deployment does not have three available Pods.
      - &nginx
        cel: >-
          running['deployment/web'].filter(c, c.image == 'docker.io/library/nginx' && c.version.startsWith('1.27')
            && 'nginx' in c.programs).size() == deployment.web.spec.replicas
        missing: nginx 1.27 does not run in every Pod.
      - cel: >-
          podsOf.deployment.web.all(p,
            p.spec.containers.map(c, c.image) == deployment.web.spec.template.spec.containers.map(c, c.image))
        missing: The Pods have the right image, but the Deployment would give the next one another.
    hints:
      - text: "`kubectl create deployment --help` shows how to give an image and a number of replicas."
        cost: 1
    solution: kubectl create deployment web --image=nginx:1.27 --replicas=3
    alsoRight:
      - name: a manifest with labels of its own
        script: |
          kubectl apply -f - <<EOF
          apiVersion: apps/v1
          kind: Deployment
          metadata: {name: web}
          spec:
            replicas: 3
            selector: {matchExpressions: [{key: tier, operator: In, values: [front]}]}
            template:
              metadata: {labels: {tier: front}}
              spec: {containers: [{name: server, image: "docker.io/library/nginx:1.27-alpine"}]}
          EOF
      - name: one replica first
        script: kubectl create deployment web --image=nginx:1.27; sleep 60; kubectl scale deployment web --replicas=3
    wrong:
      - name: another version
        script: kubectl create deployment web --image=nginx:1.25 --replicas=3
      - name: nginx's image without nginx
        script: kubectl create deployment web --image=nginx:1.27 --replicas=3 -- sleep 100000
      - name: an image with nginx in its name
        script: kubectl create deployment web --image=nginxdemos/hello --replicas=3
      - name: the image set on each Pod
        script: |
          kubectl create deployment web --image=nginx:none --replicas=3
          kubectl set image pods -l app=web nginx=nginx:1.27
  - id: expose
    title: Reach the Pods through the Service web
    description: Port 80 of the Service leads to all of the Deployment's Pods, those to come as well, and to no others.
    requires: [deploy]
    checks:
      - cel: service.web.spec.ports.exists(p, p.port == 80)
        missing: There is no Service named web with port 80.
      - *available
      - *nginx
      - &reached
        cel: >-
          serving['web:80'].size() == deployment.web.spec.replicas
            && serving['web:80'].all(c, c.workload == 'deployment/web' && 'nginx' in c.programs)
        missing: The Service does not lead to all of web's Pods and only to them. nginx listens on port 80.
      - cel: >-
          service.web.spec.selector.all(key,
            deployment.web.spec.template.metadata.labels[key] == service.web.spec.selector[key])
        missing: The Service would not select the Deployment's later Pods. Select by the labels of its template alone.
    hints:
      - text: "`kubectl expose --help` shows how to make a Service with the Deployment's own selector."
        cost: 1
    solution: kubectl expose deployment web --port=80
    alsoRight:
      - name: a NodePort Service
        script: kubectl create service nodeport web --tcp=80:80
      - name: a headless Service
        script: kubectl expose deployment web --port=80 --cluster-ip=None
      - name: sticky sessions
        script: |
          kubectl expose deployment web --port=80 --session-affinity=ClientIP
    wrong:
      - name: a target port that nothing listens on
        script: kubectl expose deployment web --port=80 --target-port=8080
      - name: one Pod's labels, with its template's hash
        script: |
          kubectl expose $(kubectl get pods -o name | head -n 1) --name=web --port=80
      - name: UDP
        script: kubectl expose deployment web --port=80 --protocol=UDP
      - name: another Pod behind it
        script: kubectl run other --image=nginx:1.27; kubectl expose pod other --name=web --port=80
      - name: a label that only today's Pods have
        script: kubectl label pods --all shown=yes; kubectl expose deployment web --port=80 --selector=shown=yes
  - id: heal
    title: Delete a Pod and see it replaced
    description: You delete one of web's Pods yourself, and its replacement joins the Service.
    requires: [expose]
    checks:
      - cel: >-
          history.deletedPods.exists(p, p.workload == 'deployment/web'
            && replicasets.exists(r, r.metadata.uid == p.controllerUid && (p.ready || r.spec.replicas > 0)))
        missing: You have not deleted any of web's Pods yet.
      - cel: running['deployment/web'].filter(c, c.ready).size() >= deployment.web.spec.replicas
        missing: The replacement is not ready yet.
      - *available
      - *nginx
      - *reached
    hints:
      - text: Take a name from `kubectl get pods`, and see `kubectl delete --help`.
        cost: 1
    solution: kubectl delete $(kubectl get pods -l app=web -o name | head -n 1)
    alsoRight:
      - name: all of them by force
        script: kubectl delete pods -l app=web --force
    wrong:
      - name: scaling down and up
        script: kubectl scale deployment web --replicas=2; sleep 10; kubectl scale deployment web --replicas=3
      - name: a restart
        script: kubectl rollout restart deployment web
      - name: another Deployment's Pod
        script: kubectl create deployment other --image=nginx:1.27; sleep 20; kubectl delete pods -l app=other
      - name: a Pod of a template that never worked
        script: |
          kubectl set image deployment/web nginx=nginx:none
          kubectl delete pods --field-selector=status.phase=Pending
          kubectl rollout undo deployment/web
