title: A bad release under traffic
summary: Roll back a release that fails its customers, then make the next bad one harmless.
level: intermediate
minutes: 20
variables:
  port: {between: [8000, 8999]}
  good: {oneOf: ["1.8", "1.6", "1.9"]}
  releases: {oneOf: ["2.0", "2.0 2.1"]}
briefing: |
  Version 2 of `checkout` has just gone out. The rollout finished without complaint, and every customer now gets an error.

  A Deployment judges a new Pod only by whether it is ready, and a Pod with no readiness probe is ready as soon as
  its containers have started. So it replaced every good Pod with a bad one.

  1. Stop the errors: go back to the last version that worked, with three replicas.
  2. Give the Deployment a readiness probe that would have caught this release. On port ${{ port }}, `/healthz` says
     that the process is alive, and `/ready` that it can take orders.
  3. The release pipeline will then try version 2.0 again. This time customers should not notice. A Deployment never
     rolls back by itself, so clear up after the pipeline.
images:
  - name: registry.example.com/checkout
    tags: ["1.5", "${{ good }}"]
    tools: [curl]
    main:
      readyLogs: "INFO listening on :${{ port }}\n"
      ports:
        - port: "${{ port }}"
          routes: [{path: =/healthz, body: "ok\n"}, {path: =/ready, body: "ok\n"}, {path: =/, body: "thank you\n"}]
      stop: {}
  - name: registry.example.com/checkout
    tags: ["2.0", "2.1"]
    tools: [curl]
    main:
      readyLogs: "INFO listening on :${{ port }}\nERROR the payment schema is newer than the database\n"
      ports: [{port: "${{ port }}", routes: [{path: =/healthz, body: "ok\n"}, {status: 500, body: "schema mismatch\n"}]}]
      stop: {}
setup: |
  kubectl create deployment checkout --image=registry.example.com/checkout:1.5 --replicas=0 --port=${{ port }}
  kubectl expose deployment checkout --port=80 --target-port=${{ port }}
  for version in 1.5 ${{ good }} ${{ releases }}; do
    kubectl set image deployment/checkout checkout=registry.example.com/checkout:$version
    kubectl annotate deployment checkout --overwrite kubernetes.io/change-cause="release $version"
  done
  kubectl scale deployment checkout --replicas=3
  sleep 60
traffic:
  customers: {url: "http://checkout/", requestsPerSecond: 30}
incidents:
  - id: second-try
    afterObjective: probe
    afterSeconds: 10
    message: The pipeline is releasing 2.0 again.
    script: &release |
      kubectl rollout resume deployment/checkout 2>/dev/null || true
      kubectl set image deployment/checkout $(kubectl get deployment checkout -o json | jq -r '
        .spec.template.spec.containers[] | select(.image | contains("/checkout")) | .name + "=registry.example.com/checkout:2.0"')
constraints:
  - id: unnoticed
    title: Once the probe is there, customers are always served, and never by version 2
    afterObjective: probe
    cel: &unnoticed serving['checkout:80'].size() > 0 && !serving['checkout:80'].exists(c, c.version.startsWith('2.'))
    cost: 10
    message: Customers have had errors again.
objectives:
  - id: roll-back
    title: Stop the errors
    description: For 15 s three Pods of the last good version answer every customer, and so would Pods that replace them.
    holdSeconds: 15
    checks:
      - cel: traffic.customers.successRate == 1.0
        missing: Customers still get errors.
      - &good
        cel: &serves >-
          running['deployment/checkout'].filter(c, c.ready).size() >= 3 && serving['checkout:80'].size() >= 3
            && serving['checkout:80'].all(c, c.workload == 'deployment/checkout'
              && c.image == 'registry.example.com/checkout' && c.version == '${{ good }}' && 'app' in c.programs)
        missing: Customers are not served by three of the Deployment's Pods, all with the last version that worked.
      - &finished
        cel: "'checkout' in rolledOut"
        missing: The Deployment is in the middle of a rollout.
      - &replaced
        survive:
          seconds: 60
          script: kubectl delete pods --all --wait=false; sleep 2
          until: *serves
          then: [{cel: *serves}]
        missing: Pods that replace these would not be serving the good version within a minute.
    hints:
      - text: The old ReplicaSets are still there, scaled to zero. See `kubectl rollout history deployment/checkout`.
        cost: 2
    solution: kubectl rollout undo deployment/checkout --to-revision=2
    alsoRight:
      - name: the image set back
        script: kubectl set image deployment/checkout checkout=registry.example.com/checkout:${{ good }}
    wrong:
      - name: too far back
        script: kubectl rollout undo deployment/checkout --to-revision=1
      - name: the image set on each Pod
        script: kubectl set image pods -l app=checkout checkout=registry.example.com/checkout:${{ good }}
      - name: customers sent to a stand-in
        script: |
          kubectl create deployment sorry --image=nginx:1.27 --replicas=3
          kubectl patch service checkout -p 'spec: {selector: {app: sorry}, ports: [{port: 80, targetPort: 80}]}'
  - id: probe
    title: Add a readiness probe
    description: >-
      A good Pod is ready within a minute. A Pod of version 2 never is, and releasing it leaves customers with good Pods.
    requires: [roll-back]
    checks:
      - &probed
        cel: deployment.checkout.spec.template.spec.containers.exists(c, has(c.readinessProbe))
        missing: The container has no readiness probe.
      - *finished
      - *good
      - &contained
        survive:
          seconds: 90
          script: *release
          always:
            - cel: *unnoticed
            - cel: >-
                !podsOf.deployment.checkout.exists(p, p.spec.containers.exists(c, c.image.endsWith('/checkout:2.0'))
                  && has(p.status.conditions) && p.status.conditions.exists(c, c.type == 'Ready' && c.status == 'True'))
          # Version 2 must have had its chance, but a startup or liveness probe may have stopped it since.
          then:
            - cel: >-
                podsOf.deployment.checkout.exists(p, p.status.containerStatuses.exists(c,
                  c.image.endsWith('/checkout:2.0') && (has(c.state.running) || c.restartCount > 0)))
        missing: If 2.0 were released again now, the probe would not keep customers from noticing.
      - *replaced
    hints:
      - text: "`kubectl explain pod.spec.containers.readinessProbe.httpGet` lists the fields."
        cost: 2
    solution: |
      kubectl patch deployment checkout -p '
        {"spec": {"template": {"spec": {"containers": [
          {"name": "checkout", "readinessProbe": {"httpGet": {"path": "/ready", "port": ${{ port }}}}}]}}}}'
    alsoRight:
      - name: a command as the probe, with a startup probe and a sidecar
        script: |
          kubectl patch deployment checkout -p '
            spec: {template: {spec: {containers: [
              {name: checkout, readinessProbe: {exec: {command: [curl, -f, "localhost:${{ port }}/ready"]}},
               startupProbe: {httpGet: {path: /ready, port: ${{ port }}}, periodSeconds: 2}},
              {name: tools, image: "busybox:1.36", command: [sleep, "100000"]}]}}}'
    wrong:
      - name: alive is not ready
        script: |
          kubectl patch deployment checkout -p '
            spec: {template: {spec: {containers: [{name: checkout, readinessProbe: {httpGet: {path: /healthz, port: ${{ port }}}}}]}}}'
      - name: an open port
        script: |
          kubectl patch deployment checkout -p '
            spec: {template: {spec: {containers: [{name: checkout, readinessProbe: {tcpSocket: {port: ${{ port }}}}}]}}}'
      - name: a strategy that stops the good Pods first
        script: |
          kubectl patch deployment checkout -p '
            spec: {strategy: {type: Recreate, rollingUpdate: null}, template: {spec: {containers: [
              {name: checkout, readinessProbe: {httpGet: {path: /ready, port: ${{ port }}}}}]}}}'
  - id: contain
    title: Clear up after the second try
    description: After the second try, the Deployment has stood for 30 s on the good version, with its probe.
    requires: [probe]
    holdSeconds: 30
    checks:
      - cel: "'second-try' in history.incidents"
        missing: The second release has not started yet.
      - *finished
      - *good
      - *probed
      - *contained
    hints:
      - text: See `kubectl get replicasets`. The rollout has stalled, because its Pod is never ready. Undo it.
        cost: 1
    solution: |
      until kubectl get deployment checkout -o wide | grep -q checkout:2.0; do sleep 5; done
      kubectl rollout undo deployment/checkout
    alsoRight:
      - name: the image set back after the deadline
        script: sleep 700; kubectl set image deployment/checkout checkout=registry.example.com/checkout:${{ good }}
    wrong:
      - name: left stalled
        script: sleep 30
      - name: back to before the probe
        script: |
          sleep 30
          kubectl patch deployment checkout -p '
            spec: {template: {spec: {containers: [
              {name: checkout, image: "registry.example.com/checkout:${{ good }}", readinessProbe: null}]}}}'
      - name: the good Pods stopped on the way
        script: |
          sleep 30; kubectl scale deployment checkout --replicas=0; sleep 10
          kubectl rollout undo deployment/checkout; kubectl scale deployment checkout --replicas=3
