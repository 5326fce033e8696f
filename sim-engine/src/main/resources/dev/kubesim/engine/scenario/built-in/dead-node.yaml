title: A node goes dark
summary: Learn how long Kubernetes waits before it gives up on a node, and build a service that need not wait.
level: intermediate
minutes: 20
cluster: {nodes: 4}
variables:
  app: {oneOf: [ledger, accounts, transfers]}
  node: {oneOf: [node-2, node-1, node-3, node-4]}
briefing: |
  The `${{ app }}` service is one Pod on `${{ node }}`, and `${{ node }}` is about to lose power.

  Kubernetes cannot tell a dead node from a broken network. By default, after 50 s without a heartbeat it shows the node
  as `NotReady` and takes its Pods out of their Services. Only after another 300 s does it evict them.

  1. Bring the service back, on at least two of the nodes that are left. You need not wait for the eviction.
  2. Then make it a rule that the replicas are never all on one node. A preference is not enough: the rule must hold
     even if, for a while, only one node has room.
setup: |
  kubectl cordon -l 'kubernetes.io/hostname!=${{ node }}'
  kubectl create deployment ${{ app }} --image=registry.example.com/web:1.0 --port=8080
  kubectl patch deployment ${{ app }} -p 'spec: {strategy: {rollingUpdate: {maxUnavailable: 50%}}}'
  kubectl expose deployment ${{ app }} --port=80 --target-port=8080
  kubectl rollout status deployment/${{ app }}
  kubectl uncordon -l 'kubernetes.io/hostname!=${{ node }}'
traffic:
  tellers: {url: "http://${{ app }}/", requestsPerSecond: 10}
incidents:
  - id: power-cut
    afterSeconds: 20
    message: The monitoring has lost contact with ${{ node }}.
    fault: {type: node-kill, target: {node: "${{ node }}"}}
objectives:
  - id: recover
    title: Serve from two surviving nodes
    description: For 20 s every request is answered, by the same program in the Deployment's Pods on two or more nodes.
    holdSeconds: 20
    checks:
      - cel: "'power-cut' in history.incidents"
        missing: Nothing has happened yet.
      - &apart
        cel: &serves >-
          cel.bind(servers, serving['${{ app }}:80'], servers.exists(c, c.node != servers[0].node)
            && servers.all(c, c.workload == 'deployment/${{ app }}'
              && c.image == 'registry.example.com/web' && 'app' in c.programs))
        missing: The Service is not answered by the Deployment's own program on two living nodes.
      - &answered
        cel: &answers traffic.tellers.successRate == 1.0
        missing: Some requests still fail.
    hints:
      - text: More replicas start on the nodes that are alive, once Kubernetes knows that ${{ node }} is not.
        cost: 2
    solution: |
      sleep 90
      kubectl scale deployment ${{ app }} --replicas=3
    alsoRight:
      - name: moved before the power fails
        script: kubectl drain ${{ node }}; kubectl scale deployment ${{ app }} --replicas=2
      - name: the node deleted
        script: sleep 30; kubectl delete node ${{ node }}; kubectl scale deployment ${{ app }} --replicas=4
    wrong:
      - name: the one Pod replaced
        script: sleep 90; kubectl delete pods --all --force
      - name: every replica on one node
        script: |
          sleep 90
          kubectl cordon $(kubectl get nodes -o name | grep -v ${{ node }} | tail -n 2)
          kubectl scale deployment ${{ app }} --replicas=4
      - name: Pods without a controller
        script: |
          sleep 90
          for n in 1 2 3; do kubectl run ${{ app }}-$n --image=registry.example.com/web:1.0 --labels=app=${{ app }}; done
  - id: spread
    title: Make the spreading a rule
    description: >-
      No Pod of an older template is left. If all start while one node alone has room, some wait for another, however little
      they request, and serve within 90 s once it has room. Whichever node dies next, the rest answer every request once
      Kubernetes has noticed.
    requires: [recover]
    checks:
      - cel: >-
          cel.bind(d, deployment['${{ app }}'],
            d.status.observedGeneration == d.metadata.generation && d.status.updatedReplicas == d.status.replicas)
        missing: Pods of an older template are still there. If a new one is Pending, its Events say why.
      - *apart
      - *answered
      - survive:
          seconds: 105
          forEach: nodes.map(n, n.metadata.name).filter(name, name != '${{ node }}')
          # A Pod that tolerates no neighbour takes a node's room, and leaves it a domain to spread over. The replicas
          # ask for nothing, and fit one node's places once its kubelet has reported them, so only a rule can part them.
          # No other workload is left to keep them off that node, and no autoscaler to add some later.
          script: |
            sleep 10
            kubectl delete resourcequotas,limitranges --all
            kubectl label namespace default pod-security.kubernetes.io/enforce-
            for node in $(kubectl get nodes -o name | cut -d / -f 2 | grep -vx $EACH); do
              kubectl run full-$node --image=registry.k8s.io/pause:3.10 --labels=fills=node --overrides='
                {"spec": {"nodeName": "'$node'", "tolerations": [{"operator": "Exists"}], "affinity": {"podAntiAffinity": {
                  "requiredDuringSchedulingIgnoredDuringExecution": [{"topologyKey": "kubernetes.io/hostname",
                    "labelSelector": {"matchExpressions": [{"key": "fills", "operator": "DoesNotExist"}]}}]}}}}'
            done
            kubectl uncordon $EACH
            kubectl get deployment ${{ app }} -o json | jq '{apiVersion, kind, metadata: {name: .metadata.name}, spec}
              | del(.spec.paused) | .spec.replicas |= ([., 100] | min)
              | .spec.template.spec |= del(.resources, .resourceClaims, .runtimeClassName, .overhead,
                  .containers[].resources, .initContainers[]?.resources)' > again.json
            kubectl delete horizontalpodautoscalers,deployments,statefulsets,jobs --all
            kubectl delete pods -l '!fills' --force
            kubectl create -f again.json
            sleep 5
            kubectl delete pods -l fills --force
          until: *serves
          then: [{cel: *serves}]
        missing: If only $EACH had room for a moment, the replicas would not be serving from two nodes 90 s later.
      - survive:
          seconds: 70
          forEach: >-
            nodes.map(n, n.metadata.name).filter(name, serving['${{ app }}:80'].exists(c, c.node == name))
          fault: {type: node-kill, target: {node: $EACH}}
          then: [{cel: *answers}]
        missing: If $EACH died too, requests would go on failing.
    hints:
      - text: See `kubectl explain pod.spec.topologySpreadConstraints`, with the key `kubernetes.io/hostname`.
        cost: 2
      - text: >-
          If the rollout sticks, read the Pending Pod's Events. The dead node still counts as an empty domain, unless you set
          `nodeTaintsPolicy: Honor`. With anti-affinity a new Pod needs a node without an old one.
        cost: 2
    solution: |
      kubectl patch deployment ${{ app }} -p '
        {"spec": {"template": {"spec": {"topologySpreadConstraints": [{
          "maxSkew": 1, "topologyKey": "kubernetes.io/hostname", "whenUnsatisfiable": "DoNotSchedule",
          "nodeTaintsPolicy": "Honor", "labelSelector": {"matchLabels": {"app": "${{ app }}"}}}]}}}}'
    alsoRight:
      - name: anti-affinity
        script: |
          kubectl patch deployment ${{ app }} -p '
            spec: {template: {spec: {affinity: {podAntiAffinity: {
              requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname,
                labelSelector: {matchExpressions: [{key: app, operator: In, values: [${{ app }}]}]}}]}}}}}'
    wrong:
      - name: an empty anti-affinity
        script: |
          kubectl patch deployment ${{ app }} -p 'spec: {template: {spec: {affinity: {podAntiAffinity: {}}}}}'
      - name: an empty anti-affinity, with every replica on one node
        script: |
          kubectl cordon $(kubectl get nodes -o name | grep -v ${{ node }} | tail -n 2)
          kubectl patch deployment ${{ app }} -p 'spec: {template: {spec: {affinity: {podAntiAffinity: {}}}}}'
          kubectl rollout restart deployment ${{ app }}
      - name: requests too large for three on a node
        script: |
          kubectl set resources deployment ${{ app }} --requests=cpu=1500m
      - name: a preference
        script: |
          kubectl patch deployment ${{ app }} -p '
            spec: {template: {spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname,
              whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {app: ${{ app }}}}}]}}}'
      - name: a rule about other Pods
        script: |
          kubectl create deployment other --image=nginx:1.27
          kubectl patch deployment ${{ app }} -p '
            spec: {template: {spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [
              {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: other}}}]}}}}}'
      - name: an autoscaler that adds replicas later
        script: kubectl autoscale deployment ${{ app }} --min=2 --max=6 --cpu=1m
      - name: large requests from a LimitRange and an init container
        script: |
          kubectl apply -f - <<EOF
          apiVersion: v1
          kind: LimitRange
          metadata: {name: large}
          spec: {limits: [{type: Container, defaultRequest: {cpu: 2100m}}]}
          EOF
          kubectl patch deployment ${{ app }} -p '
            spec: {template: {spec: {initContainers: [
              {name: wide, image: "busybox:1.36", command: ["true"], resources: {requests: {cpu: 2100m}}}]}}}'
