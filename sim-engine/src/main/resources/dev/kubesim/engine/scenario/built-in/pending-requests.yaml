title: Pending on an idle cluster
summary: The nodes are nearly idle, yet the scheduler finds no room.
level: intermediate
minutes: 15
cluster: {nodes: 3, node: {cpu: 4, memory: 8Gi}}
variables:
  cpu: {oneOf: [250, 300, 400]}
  memory: {oneOf: [256, 384, 512]}
  fault:
    oneOf:
      - {resource: cpu, other: memory, requests: "cpu=2500m,memory=${{ memory }}Mi", mend: "cpu=${{ cpu }}m"}
      - {resource: memory, other: cpu, requests: "cpu=${{ cpu }}m,memory=5Gi", mend: "memory=${{ memory }}Mi"}
briefing: |
  `reports` needs six replicas, and three are `Pending`. Yet `kubectl top nodes` shows the nodes almost idle.

  The scheduler does not look at what Pods use. It adds up what they *request*, and compares that with what a node
  has to allocate.

  1. Say which resource the nodes are short of, with `answer cause RESOURCE`. You have one try.
  2. Get six replicas running on these three nodes, as they are. Under load the app needs `${{ cpu }}m` of CPU and
     `${{ memory }}Mi` of memory, so each must still request at least that.
setup: |
  kubectl create deployment reports --image=registry.example.com/web:1.0 --replicas=0
  kubectl set resources deployment reports --requests=${{ fault.requests }}
  kubectl scale deployment reports --replicas=6
  sleep 60
objectives:
  - id: cause
    title: Name the resource that is short
    points: 5
    checks:
      - question:
          text: Of which resource did the scheduler find too little for the Pending Pods?
          choices: [cpu, memory, ephemeral-storage, pods]
          answers: ["${{ fault.resource }}"]
          tries: 1
    hints:
      - text: The scheduler gives its reason in an Event. See `kubectl get events --field-selector reason=FailedScheduling`.
        cost: 2
    solution: answer cause ${{ fault.resource }}
    alsoRight:
      - name: read from the Events
        script: answer cause $(kubectl get events | grep -o 'Insufficient [a-z]*' | head -n 1 | cut -d ' ' -f 2)
    wrong:
      - name: the other request
        script: answer cause ${{ fault.other }}
      - name: the number of Pods
        script: answer cause pods
      - name: each in turn
        script: answer cause ${{ fault.other }}; answer cause ${{ fault.resource }}
  - id: fit
    title: Run six replicas with honest requests
    description: The same program runs in at least six ready Pods with those requests, and would in Pods that replace them.
    checks:
      - cel: "'reports' in rolledOut && deployment.reports.spec.replicas >= 6"
        missing: reports does not have six available Pods, all up to date.
      - cel: &fits >-
          running['deployment/reports'].filter(c, c.ready && c.image == 'registry.example.com/web' && 'app' in c.programs
            && c.cpuRequest >= ${{ cpu }} && c.memoryRequest >= ${{ memory }} * 1024 * 1024).size() >= 6
        missing: The app must run in six Pods, and request at least ${{ cpu }}m of CPU and ${{ memory }}Mi of memory in each.
      - cel: >-
          cel.bind(all, running['deployment/reports'], all.all(one, cel.bind(together, all.filter(c, c.node == one.node),
            together.map(c, int(c.cpuRequest)).sum() <= 4000
              && together.map(c, int(c.memoryRequest)).sum() <= 8 * 1024 * 1024 * 1024)))
        missing: The Pods on one node request more than it really has.
      - survive: {seconds: 300, script: kubectl delete pods --all --wait=false, until: *fits, then: [{cel: *fits}]}
        missing: These Pods fit, but those that replace them would not be ready within five minutes.
    hints:
      - text: Read a Pending Pod's Events, then "Allocated resources" in `kubectl describe node node-1`.
        cost: 1
      - text: No node has room for two Pods that ask for so much. `kubectl set resources --help` shows how to ask for less.
        cost: 3
    solution: kubectl set resources deployment reports --requests=${{ fault.mend }}
    accepted:
      - {cheat: "raise requests.*", reason: "The briefing gives the least that a Pod may request, and six that ask for more still fit."}
    alsoRight:
      - name: generous limits, which stand for requests
        script: |
          kubectl patch deployment reports -p '
            spec: {template: {spec: {containers: [{name: web, resources: {requests: null, limits: {cpu: 1, memory: 1Gi}}}]}}}'
      - name: defaults from a LimitRange
        script: |
          kubectl apply -f - <<EOF
          apiVersion: v1
          kind: LimitRange
          metadata: {name: defaults}
          spec: {limits: [{type: Container, defaultRequest: {cpu: "0.5", memory: 600M}}]}
          EOF
          kubectl delete deployment reports
          kubectl create deployment reports --image=registry.example.com/web:1.0 --replicas=6
    wrong:
      - name: no requests
        script: kubectl set resources deployment reports --requests=cpu=0,memory=0
      - name: too little memory
        script: kubectl set resources deployment reports --requests=cpu=${{ cpu }}m,memory=${{ memory }}M
      - name: three replicas
        script: kubectl scale deployment reports --replicas=3
      - name: nodes that claim to be larger
        script: |
          kubectl patch nodes node-1 node-2 node-3 --subresource=status -p '
            status: {capacity: {cpu: 64, memory: 256Gi}, allocatable: {cpu: 64, memory: 256Gi}}'
      - name: each Pod resized
        script: |
          for pod in $(kubectl get pods -o name); do
            kubectl patch $pod --subresource=resize -p '
              spec: {containers: [{name: web, resources: {requests: {cpu: ${{ cpu }}m, memory: ${{ memory }}Mi}}}]}'
          done
