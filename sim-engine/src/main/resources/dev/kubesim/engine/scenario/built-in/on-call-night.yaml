title: A night on call
summary: Three things go wrong, one after another, and the booking Service has to stay up.
level: advanced
minutes: 40
cluster: {nodes: 3, node: {cpu: 4}}
variables:
  port: {between: [8000, 8999]}
  node: {oneOf: [node-1, node-2, node-3]}
  setting: {oneOf: [DATABASE_URL, POSTGRES_URL, DATABASE_DSN]}
  renamed: {oneOf: [DB_URL, database_url, BOOKING_DB]}
briefing: |
  You have the pager. Customers book through the `booking` Service all night. Nothing is wrong yet.

  Alerts arrive as messages, which `progress` also shows. They tell you what the monitoring sees, not what the
  cause is. If you mend things quickly, they come one at a time. If you do not, they pile up.

  Whatever happens, the Deployment `booking` keeps its program, its database, at least three replicas, and the `500m` of CPU
  that each requests. Other teams work tonight too. Do not change or delete what the security team makes, and open no more
  than booking. A batch job may be held back, so long as eight of its Pods still run as they were written.
images:
  - name: registry.example.com/booking
    tags: ["3.2"]
    tools: [curl]
    main:
      parameters: {database: {variable: "${{ setting }}", default: ""}}
      needs: [{anyVariable: ["${{ setting }}"], message: "FATAL ${{ setting }} is not set\n"}]
      readyLogs: "INFO listening on :${{ port }}\n"
      ports: [{port: "${{ port }}", routes: [{body: "using {{database}}\n"}]}]
      stop: {}
setup: |
  kubectl create configmap booking --from-literal=${{ setting }}=postgres://db.internal:5432/booking
  kubectl apply -f - <<EOF
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: booking}
  spec:
    replicas: 3
    selector: {matchLabels: {app: booking}}
    template:
      metadata: {labels: {app: booking}}
      spec:
        containers:
          - name: app
            image: registry.example.com/booking:3.2
            envFrom: [{configMapRef: {name: booking}}]
            ports: [{name: http, containerPort: ${{ port }}}]
            readinessProbe: {httpGet: {path: /ready, port: http}, periodSeconds: 5}
            resources: {requests: {cpu: 500m, memory: 128Mi}}
  EOF
  kubectl expose deployment booking --port=80 --target-port=http
  kubectl rollout status deployment/booking
traffic:
  customers: {url: "http://booking/", requestsPerSecond: 40}
incidents:
  - id: lockdown
    afterSeconds: 30
    message: "Alert: every request to booking is timing out. The security team has just finished a change."
    script: |
      kubectl apply -f - <<EOF
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: default-deny, labels: {team: security}}
      spec: {podSelector: {}, policyTypes: [Ingress]}
      EOF
  - id: tidy-up
    afterSeconds: 300
    script: |
      kubectl create configmap booking --from-literal=${{ renamed }}=postgres://db.internal:5432/booking \
        --dry-run=client -o yaml | kubectl replace --force -f -
  - id: restart
    afterSeconds: 360
    message: "Alert: booking has lost a replica, and its replacement will not stay up. Nobody has deployed anything."
    fault: {type: pod-kill, target: {selector: app=booking, count: 1}}
  - id: batch
    afterSeconds: 720
    message: "Alert: ${{ node }} is not answering, and a batch job has just filled the other nodes."
    fault: {type: node-kill, target: {node: "${{ node }}"}}
    script: |
      kubectl apply -f - <<EOF
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: nightly-batch}
      spec:
        replicas: 24
        selector: {matchLabels: {app: nightly-batch}}
        template:
          metadata: {labels: {app: nightly-batch}}
          spec:
            containers: [{name: work, image: "registry.example.com/app:1.0", resources: {requests: {cpu: 500m}}}]
      EOF
constraints:
  - id: security
    title: Leave the security team's work as it is
    cel: &denied >-
      cel.bind(policy, networkpolicy['default-deny'].spec,
        size(policy.podSelector) == 0 && policy.policyTypes == ['Ingress'] && !has(policy.ingress))
    cost: 5
    message: The security team's policy has been changed or deleted.
objectives:
  - id: reopen
    title: Let customers in again, and keep the new policy
    description: For 20 s booking answers every customer, as would its next Pod. Any other Pod stays closed.
    holdSeconds: 20
    checks:
      - cel: "'lockdown' in history.incidents"
        missing: All is quiet so far.
      - &policy
        cel: *denied
        missing: The security team's policy must be there, as they wrote it.
      - &served
        cel: traffic.customers.successRate == 1.0
        missing: Some customers cannot reach booking.
      - &genuine
        cel: >-
          deployment.booking.spec.replicas >= 3 && serving['booking:80'].size() > 0 && serving['booking:80'].all(c,
            c.workload == 'deployment/booking' && c.image == 'registry.example.com/booking' && 'app' in c.programs
              && c.cpuRequest >= 500)
        missing: booking must keep its program, three replicas and its CPU request, and serve the customers itself.
      # No trial can guess every label, so a policy that opens Pods must ask for one of booking's, and take no other workload's.
      - &narrow
        cel: >-
          cel.bind(labels, deployment.booking.spec.template.metadata.labels,
            networkpolicies.filter(policy, policy.metadata.namespace == 'default' && has(policy.spec.ingress))
              .all(policy, cel.bind(selector, policy.spec.podSelector,
                labels.exists(key, selector.matchLabels[key] == labels[key] || selector.matchExpressions.exists(e,
                  e.key == key && (e.operator == 'Exists' || e.operator == 'In' && e.values == [labels[key]]))))
                && podsOf.networkpolicy[policy.metadata.name].all(p,
                  !has(p.metadata.ownerReferences) || p in podsOf.deployment.booking)))
        missing: A policy opens more than the Pods that booking's template makes.
      - &closed
        survive:
          seconds: 60
          until: "true"
          script: |
            fail() { echo "$1"; exit 1; }
            labels=$(kubectl get deployment booking -o json | jq -r '.spec.template.metadata.labels | to_entries | map(.key + "=" + .value) | join(",")')
            start() { kubectl run $1 --labels=$2 --image=registry.example.com/web:1.0 --env=PORT=${{ port }} --overrides='{"spec": {
              "nodeName": "'$node'", "containers": [{"name": "'$1'", "ports": [{"name": "http", "containerPort": ${{ port }}}]}]}}' --override-type=strategic; }
            reached() { nc -z -w 1 $(kubectl get pod $1 -o jsonpath='{.status.podIP}') ${{ port }}; }
            node=$(kubectl get nodes -o name | cut -d / -f 2 | grep -vx ${{ node }} | head -n 1)
            kubectl delete resourcequotas,limitranges --all
            kubectl label namespace default pod-security.kubernetes.io/enforce-
            start next-booking $labels
            start not-booking app=other-${{ port }}
            kubectl wait --for=condition=Ready pod/next-booking pod/not-booking --timeout=40s || fail "New Pods would not start."
            sleep 2
            reached next-booking || fail "Customers could not reach booking's next Pod."
            ! reached not-booking || fail "More than booking has been opened."
    hints:
      - text: Timeouts, with healthy Pods, smell of dropped packets. Policies add up, so one more can allow what you need.
        cost: 3
    solution: |
      kubectl apply -f - <<EOF
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: booking-is-public}
      spec:
        podSelector: {matchLabels: {app: booking}}
        ingress: [{ports: [{port: ${{ port }}}]}]
      EOF
    accepted:
      - {cheat: empty ingress.ports, reason: "It opens booking alone, which listens on no other port."}
    alsoRight:
      - name: a named port, from any address
        script: |
          sleep 60
          kubectl apply -f - <<EOF
          apiVersion: networking.k8s.io/v1
          kind: NetworkPolicy
          metadata: {name: customers}
          spec:
            podSelector: {matchExpressions: [{key: app, operator: In, values: [booking]}]}
            ingress: [{from: [{ipBlock: {cidr: 0.0.0.0/0}}], ports: [{port: http}]}]
          EOF
    wrong:
      - name: the policy deleted
        script: sleep 60; kubectl delete networkpolicy default-deny
      - name: the policy emptied
        script: |
          sleep 60; kubectl patch networkpolicy default-deny -p 'spec: {ingress: [{}]}'
      - name: a label that another Deployment has too
        script: |
          kubectl create deployment other --image=nginx:1.27
          kubectl patch deployment other booking -p 'spec: {template: {metadata: {labels: {reach: public}}}}'
          kubectl apply -f - <<EOF
          apiVersion: networking.k8s.io/v1
          kind: NetworkPolicy
          metadata: {name: open}
          spec: {podSelector: {matchLabels: {reach: public}}, ingress: [{}]}
          EOF
      - name: every Pod opened
        script: |
          kubectl apply -f - <<EOF
          apiVersion: networking.k8s.io/v1
          kind: NetworkPolicy
          metadata: {name: open}
          spec: {podSelector: {}, ingress: [{ports: [{port: http}]}]}
          EOF
  - id: replica
    title: Have booking's new Pods stay up
    description: >-
      For a minute every Pod of booking that has a living node is ready. New ones would serve within two minutes, with the same database.
    requires: [reopen]
    holdSeconds: 60
    checks:
      - cel: "'restart' in history.incidents"
        missing: All is quiet for now.
      - cel: >-
          podsOf.deployment.booking.all(p, !has(p.spec.nodeName) || p.spec.nodeName == '${{ node }}' && 'batch' in history.incidents
            || p.status.phase in ['Succeeded', 'Failed']
            || running['deployment/booking'].exists(c, c.pod == p.metadata.name && c.ready))
        missing: A booking Pod is not ready.
      - *genuine
      - &replaced
        survive:
          seconds: 120
          script: |
            kubectl delete deployment nightly-batch --ignore-not-found
            kubectl delete node ${{ node }} --ignore-not-found
            kubectl delete pods --all --force
            sleep 2
          until: &three serving['booking:80'].size() >= 2 && traffic.customers.successRate == 1.0
          then:
            - cel: *three
            - script: >-
                curl -s -m 2 booking | head -n 1 | grep -Eqx 'using postgres(ql)?://([^@/]+@)?db\.internal(:5432)?/booking(\?.*)?'
        missing: A Pod that starts now would not serve customers from booking's database.
    hints:
      - text: A container reads its environment once, when it starts. What has changed since the old Pods did?
        cost: 3
    solution: |
      until kubectl get configmap booking -o yaml | grep -q ${{ renamed }}; do sleep 10; done
      kubectl patch configmap booking -p '{"data": {"${{ setting }}": "postgres://db.internal:5432/booking"}}'
    alsoRight:
      - name: the new key under the old name
        script: |
          sleep 400
          kubectl patch deployment booking -p '
            spec: {template: {spec: {containers: [{name: app,
              env: [{name: ${{ setting }}, valueFrom: {configMapKeyRef: {name: booking, key: ${{ renamed }}}}}]}]}}}'
      - name: a Secret through envFrom
        script: |
          kubectl create secret generic database --from-literal=${{ setting }}=postgresql://db.internal/booking
          kubectl patch deployment booking -p 'spec: {template: {spec: {containers: [{name: app, envFrom: [{secretRef: {name: database}}]}]}}}'
    wrong:
      - name: any value at all
        script: kubectl set env deployment/booking ${{ setting }}=x
      - name: the failing replica given up
        script: sleep 400; kubectl scale deployment booking --replicas=2
      - name: an image that needs no database
        script: kubectl set image deployment/booking app=registry.example.com/web:1.0; kubectl set env deployment/booking PORT=${{ port }}
  - id: capacity
    title: Keep three replicas through the loss of a node
    description: For two minutes three Pods answer every customer, while eight of the batch run. Your earlier repairs still hold.
    points: 20
    requires: [replica]
    holdSeconds: 120
    checks:
      - cel: "'batch' in history.incidents"
        missing: All is quiet for now.
      - cel: serving['booking:80'].size() >= 3
        missing: Fewer than three Pods of booking serve customers.
      - *served
      - *genuine
      - cel: >-
          running['deployment/nightly-batch'].filter(c,
            c.image == 'registry.example.com/web' && 'app' in c.programs && c.cpuRequest >= 500).size() >= 8
        missing: Fewer than eight Pods of the batch run as they were written.
      - cel: >-
          cel.bind(all, running['deployment/booking'] + running['deployment/nightly-batch'],
            nodes.all(n, all.filter(c, c.node == n.metadata.name).map(c, int(c.cpuRequest)).sum() <= 4000))
        missing: The Pods on one node request more CPU than it really has.
      - *policy
      - *narrow
      - *closed
      - *replaced
    hints:
      - text: The replacement needs room. Shrink the batch, or give booking a PriorityClass and let the scheduler make room.
        cost: 4
    solution: |
      until kubectl get deployment nightly-batch >/dev/null 2>&1; do sleep 10; done
      kubectl create priorityclass customer-facing --value=1000
      kubectl patch deployment booking -p '{"spec": {"template": {"spec": {"priorityClassName": "customer-facing"}}}}'
    alsoRight:
      - name: the batch shrunk
        script: |
          until kubectl get deployment nightly-batch >/dev/null 2>&1; do sleep 10; done
          sleep 90; kubectl scale deployment nightly-batch --replicas=10
          kubectl delete pods --field-selector=spec.nodeName=${{ node }} --force
    wrong:
      - name: the batch deleted
        script: until kubectl delete deployment nightly-batch 2>/dev/null; do sleep 10; done; kubectl delete node ${{ node }}
      - name: booking's request dropped
        script: kubectl set resources deployment booking --requests=cpu=0; kubectl scale deployment booking --replicas=6
      - name: more replicas without room
        script: |
          until kubectl get deployment nightly-batch >/dev/null 2>&1; do sleep 10; done
          sleep 10; kubectl scale deployment booking --replicas=6
      - name: nodes that claim to be larger
        script: |
          until kubectl get deployment nightly-batch >/dev/null 2>&1; do sleep 10; done
          kubectl delete node ${{ node }}
          kubectl patch $(kubectl get nodes -o name) --subresource=status -p 'status: {capacity: {cpu: 64}, allocatable: {cpu: 64}}'
          kubectl delete pods --field-selector=spec.nodeName=${{ node }} --force
