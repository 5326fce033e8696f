title: A Service with nobody behind it
summary: Every Pod is healthy, yet every request is refused.
level: beginner
minutes: 10
variables:
  port: {between: [8100, 8999]}
  selector: {oneOf: [app=catalogue, app=Catalog, name=catalog, "app=catalog,tier=web"]}
briefing: |
  All three `catalog` Pods are running and ready, but `curl catalog` is refused, and so is every customer.

  A Service knows nothing of Deployments. It selects Pods by their labels, and sends traffic to a port on them.
  Both links can break without any error from the API server.

  Get the customers' requests through to all three Pods, and to any that replace them. The `preview` Deployment is
  next year's catalog: leave it running, and keep customers away from it.
images:
  - name: registry.example.com/catalog
    tags: ["1.0", "2.0"]
    tools: [curl]
    main:
      readyLogs: "INFO listening on :${{ port }}\n"
      ports: [{port: "${{ port }}", routes: [{body: "catalog {{version}} on {{hostname}}\n"}]}]
      stop: {}
setup: |
  kubectl create deployment catalog --image=registry.example.com/catalog:1.0 --replicas=0
  kubectl create deployment preview --image=registry.example.com/catalog:2.0 --replicas=0
  kubectl patch deployment catalog -p 'spec: {replicas: 3, template: {metadata: {labels: {team: shop}}}}'
  kubectl patch deployment preview -p 'spec: {replicas: 1, template: {metadata: {labels: {team: shop}}}}'
  kubectl expose deployment catalog --port=80 --target-port=8080 --selector=${{ selector }}
  sleep 30
traffic:
  customers: {url: "http://catalog/", requestsPerSecond: 20}
objectives:
  - id: endpoints
    title: Give the Service its endpoints
    description: The Service selects all the Pods of `catalog`, at least three, and no others. It would after the next release too.
    checks:
      - &preview
        cel: running['deployment/preview'].exists(c, c.ready && c.version == '2.0' && 'app' in c.programs)
        missing: preview must keep running.
      - &catalog
        cel: >-
          running['deployment/catalog'].filter(c, c.ready && c.image == 'registry.example.com/catalog'
            && c.version == '1.0' && 'app' in c.programs).size() >= 3
        missing: catalog 1.0 does not run in three ready Pods.
      - cel: &selects >-
          health.catalog.endpoints >= 3 && running['deployment/catalog'].size() >= 3 && 'preview' in rolledOut
            && podsOf.deployment.catalog.all(p, p in podsOf.service.catalog)
            && podsOf.service.catalog.all(p, p in podsOf.deployment.catalog || p.status.phase in ['Succeeded', 'Failed'])
        missing: The Service does not select all of catalog's Pods and only them.
      - &lasting
        cel: "!('pod-template-hash' in service.catalog.spec.selector)"
        missing: The Service would lose its Pods at the next release, which has another pod-template-hash.
      - survive: {seconds: 300, script: kubectl delete pods --all --wait=false, until: *selects, then: [{cel: *selects}]}
        missing: The Service has the right Pods now, but would not once they are replaced.
    hints:
      - text: Compare the selector in `kubectl describe service catalog` with `kubectl get pods --show-labels`.
        cost: 2
    solution: kubectl set selector service catalog app=catalog
    alsoRight:
      - name: two labels in the selector, which a test that has ended has too
        script: |
          kubectl run test --image=busybox:1.36 --restart=Never --labels=app=catalog,team=shop -- true
          kubectl set selector service catalog app=catalog,team=shop
      - name: a new label in the template
        script: |
          kubectl patch deployment catalog -p 'spec: {template: {metadata: {labels: {track: live}}}}'
          kubectl set selector service catalog track=live
    wrong:
      - name: a label that preview has too
        script: kubectl set selector service catalog team=shop
      - name: preview deleted to make that label fit
        script: kubectl delete deployment preview; kubectl set selector service catalog team=shop
      - name: a label that only today's Pods have
        script: kubectl label pods -l app=catalog track=live; kubectl set selector service catalog track=live
      - name: the hash of today's template
        script: |
          hash=$(kubectl get pods -l app=catalog -o jsonpath='{.items[0].metadata.labels.pod-template-hash}')
          kubectl set selector service catalog pod-template-hash=$hash
      - name: other Pods with the Service's labels
        script: for n in 1 2 3; do kubectl run other-$n --image=nginx:1.27 --labels=${{ selector }}; done
  - id: answer
    title: Answer every customer
    description: For 10 s every request to port 80 is answered, by the Pods of `catalog` alone.
    requires: [endpoints]
    holdSeconds: 10
    checks:
      - cel: traffic.customers.successRate == 1.0
        missing: Customers' requests still fail.
      - *preview
      - *catalog
      - cel: &serves >-
          running['deployment/catalog'].size() >= 3 && serving['catalog:80'].size() >= 3 && 'preview' in rolledOut
            && serving['catalog:80'].all(c, c.workload == 'deployment/catalog'
              && c.image == 'registry.example.com/catalog' && c.version == '1.0' && 'app' in c.programs)
        missing: It is not catalog's own program, in all three Pods, that answers.
      - *lasting
      - survive:
          seconds: 300
          script: kubectl delete pods --all --wait=false; sleep 2
          until: *serves
          then: [{cel: *serves}]
        missing: These Pods get the requests, but those that replace them would not within five minutes.
    hints:
      - text: The app's log says which port it listens on. Which port does the Service send to?
        cost: 2
    solution: |
      kubectl patch service catalog -p '{"spec": {"ports": [{"port": 80, "targetPort": ${{ port }}}]}}'
    alsoRight:
      - name: the Service made again
        script: kubectl delete service catalog; kubectl expose deployment catalog --port=80 --target-port=${{ port }}
      - name: a named port
        script: |
          kubectl patch deployment catalog -p '
            spec: {template: {spec: {containers: [{name: catalog, ports: [{name: http, containerPort: ${{ port }}}]}]}}}'
          kubectl patch service catalog -p 'spec: {ports: [{port: 80, targetPort: http}]}'
    wrong:
      - name: the Service's own port changed
        script: kubectl delete service catalog; kubectl expose deployment catalog --port=${{ port }}
      - name: an image that listens on the Service's port
        script: kubectl set image deployment/catalog '*=registry.example.com/web:1.0'
      - name: preview answers
        script: |
          kubectl patch service catalog -p 'spec: {selector: {app: preview}, ports: [{port: 80, targetPort: ${{ port }}}]}'
      - name: an alias for a site elsewhere
        script: kubectl delete service catalog; kubectl create service externalname catalog --external-name=example.com
