title: A night on call
summary: Three things go wrong, one after another, and the booking Service has to stay up.
level: advanced
minutes: 40
briefing: |
  You have the pager. Customers book through the `booking` Service all night, and it is the only thing that
  matters. Nothing is wrong yet.

  Alerts arrive as messages, which `progress` also shows. They tell you what the monitoring sees, not what the
  cause is. If you mend things quickly, they come one at a time. If you do not, they pile up.
setup: |
  kubectl create configmap booking --from-literal=DATABASE_URL=postgres://db.internal:5432/booking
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
            image: registry.example.com/needs-config:3.2
            envFrom: [{configMapRef: {name: booking}}]
            ports: [{name: http, containerPort: 8080}]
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
      metadata: {name: default-deny}
      spec: {podSelector: {}, policyTypes: [Ingress]}
      EOF
  - id: tidy-up
    afterSeconds: 300
    script: |
      kubectl create configmap booking --from-literal=DB_URL=postgres://db.internal:5432/booking \
        --dry-run=client -o yaml | kubectl replace -f -
  - id: restart
    afterSeconds: 360
    message: "Alert: booking has lost a replica, and its replacement will not stay up. Nobody has deployed anything."
    fault: {type: pod-kill, target: {selector: app=booking, count: 1}}
  - id: batch
    afterSeconds: 720
    message: "Alert: node-1 is not answering, and a batch job has just filled the other nodes."
    fault: {type: node-kill, target: {node: node-1}}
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
objectives:
  - id: reopen
    title: Let customers in again, and keep the new policy
    holdSeconds: 20
    checks:
      - cel: "'lockdown' in history.incidents"
        missing: All is quiet so far.
      - cel: "'default-deny' in networkpolicy"
        missing: The security team's policy must stay.
      - cel: traffic.customers.successRate == 1.0
        missing: Customers cannot reach booking.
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
        ingress: [{ports: [{port: 8080}]}]
      EOF
  - id: replica
    title: Get back to three healthy replicas
    requires: [reopen]
    holdSeconds: 60
    checks:
      - cel: "'restart' in history.incidents"
        missing: All is quiet for now.
      - cel: >-
          pods.filter(p, p.metadata.name.startsWith('booking-') && !has(p.metadata.deletionTimestamp)
            && has(p.status.containerStatuses)).all(p, p.status.containerStatuses.all(c, c.ready))
            && health.booking.endpoints >= 2
        missing: A booking Pod is not ready.
      - cel: >-
          'DATABASE_URL' in configmap.booking.data
            || deployment.booking.spec.template.spec.containers.exists(c, c.env.exists(e, e.name == 'DATABASE_URL'))
        missing: A Pod that starts now would not stay up.
    hints:
      - text: A container reads its environment once, when it starts. What has changed since the old Pods did?
        cost: 3
    solution: |
      until kubectl get configmap booking -o yaml | grep -q DB_URL; do sleep 10; done
      kubectl patch configmap booking -p '{"data": {"DATABASE_URL": "postgres://db.internal:5432/booking"}}'
  - id: capacity
    title: Keep three replicas through the loss of a node
    points: 20
    requires: [replica]
    holdSeconds: 120
    checks:
      - cel: "'batch' in history.incidents"
        missing: All is quiet for now.
      - cel: >-
          pods.filter(p, p.metadata.name.startsWith('booking-') && p.status.phase == 'Running'
            && p.spec.nodeName != 'node-1').size() >= 3
        missing: booking has fewer than three Pods on living nodes.
      - cel: traffic.customers.successRate == 1.0
        missing: Some customers get errors.
    hints:
      - text: The replacement needs room. Shrink the batch, or give booking a PriorityClass and let the scheduler make room.
        cost: 4
    solution: |
      until kubectl get deployment nightly-batch >/dev/null 2>&1; do sleep 10; done
      kubectl create priorityclass customer-facing --value=1000
      kubectl patch deployment booking -p '{"spec": {"template": {"spec": {"priorityClassName": "customer-facing"}}}}'
