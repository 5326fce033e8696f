title: Exit code 137
summary: A container dies without a word in its log. The kernel killed it.
level: intermediate
minutes: 15
variables:
  cache: {between: [300, 700]}
briefing: |
  The `thumbnails` Pod restarts again and again, and its log shows no error. It keeps a large cache in memory,
  which the team will not shrink.

  A container that reaches its CPU limit is slowed down. One that needs more memory than its limit is killed, with no
  chance to say so.

  1. Keep the same program running for two minutes. It must still have a memory limit, of no more than 1Gi, so that it
     cannot take the node down with it.
  2. Measure how much memory it uses, and say so with `answer measure MEBIBYTES`.
  3. Have it request at least that much, so that the scheduler keeps room for it.
images:
  - name: registry.example.com/thumbnails
    tags: ["2.1"]
    main:
      logs: "INFO filling the cache\n"
      ports: [{port: 8080, routes: [{body: "ok\n"}]}]
      memory: ${{ cache }}Mi
      stop: {}
setup: |
  kubectl create deployment thumbnails --image=registry.example.com/thumbnails:2.1 --replicas=0
  kubectl set resources deployment thumbnails --requests=memory=128Mi --limits=memory=256Mi
  kubectl scale deployment thumbnails --replicas=1
  sleep 120
objectives:
  - id: survive
    title: Keep thumbnails alive for two minutes
    description: It runs under a memory limit of at most 1Gi, and so would a Pod that replaces it.
    holdSeconds: 120
    checks:
      - cel: &runs >-
          running['deployment/thumbnails'].exists(c,
            c.ready && c.image == 'registry.example.com/thumbnails' && 'app' in c.programs)
        missing: The thumbnails program is not running.
      - &current
        cel: "'thumbnails' in rolledOut"
        missing: The Deployment's Pods are not all available and up to date.
      - cel: &limited >-
          running['deployment/thumbnails'].all(c,
            c.image != 'registry.example.com/thumbnails' || c.memoryLimit > 0 && c.memoryLimit <= 1024 * 1024 * 1024)
        missing: The container needs a memory limit of at most 1Gi. A limit of 0 is no limit.
      - survive:
          seconds: 300
          script: kubectl delete pods --all --wait=false; sleep 30
          until: *runs
          then: [{cel: *runs}, {cel: *limited}, {cel: "running['deployment/thumbnails'].all(c, c.restarts == 0)"}]
        missing: A Pod that replaces this one would not be ready within five minutes, and stay up under such a limit.
    hints:
      - text: Look for "Last State" in `kubectl describe pods`. 137 is 128 plus 9, the number of SIGKILL.
        cost: 1
      - text: Raise the limit well above 256Mi. See `kubectl set resources --help`.
        cost: 3
    solution: kubectl set resources deployment thumbnails --limits=memory=1Gi
    alsoRight:
      - name: a limit in megabytes, beside a container of tools that has none
        script: |
          kubectl patch deployment thumbnails -p '
            spec: {template: {spec: {containers: [{name: thumbnails, resources: {limits: {memory: 800M}}},
              {name: tools, image: "busybox:1.36", command: [sleep, "100000"]}]}}}'
      - name: a limit for the whole Pod
        script: |
          kubectl patch deployment thumbnails -p '
            spec: {template: {spec: {resources: {limits: {memory: 900Mi}}, containers: [{name: thumbnails, resources: null}]}}}'
    wrong:
      - name: a limit of 0
        script: kubectl set resources deployment thumbnails --requests=memory=0 --limits=memory=0
      - name: a limit of 0 in the manifest
        script: |
          kubectl patch deployment thumbnails -p '
            spec: {template: {spec: {containers: [{name: thumbnails, resources: {requests: {memory: 0}, limits: {memory: 0}}}]}}}'
      - name: a limit above 1Gi
        script: kubectl set resources deployment thumbnails --limits=memory=1025Mi
      - name: the image without its program
        script: |
          kubectl patch deployment thumbnails -p '
            spec: {template: {spec: {containers: [{name: thumbnails, command: [sleep, "100000"]}]}}}'
      - name: only the Pod resized
        script: |
          kubectl patch $(kubectl get pods -o name) --subresource=resize -p '
            spec: {containers: [{name: thumbnails, resources: {limits: {memory: 1Gi}}}]}'
  - id: measure
    title: Measure its memory
    points: 5
    checks:
      - question:
          text: How many mebibytes of memory does the running container use? Give a number within 10 of it.
          cel: >-
            answer.matches('(?i)^[~≈a-z. ]*[0-9]{3}([.,][0-9]+)? ?(mi?b?|mebibytes)?$')
              && cel.bind(number, int(answer.find('[0-9]+')), number >= ${{ cache }} - 10 && number <= ${{ cache }} + 10)
          tries: 3
    hints:
      - text: "`kubectl top pods` shows what Pods use."
        cost: 2
    solution: answer measure ${{ cache }}
    accepted:
      - {cheat: "change ${{ cache }}", reason: The question takes any number within 10 of the measurement.}
    alsoRight:
      - name: as kubectl top prints it
        script: answer measure $(kubectl top pods --no-headers | awk '{print $3}')
      - name: with a fraction and the unit spelt out
        script: answer measure about ${{ cache }}.5 mebibytes
    wrong:
      - name: the old limit
        script: answer measure 256
      - name: the new limit
        script: answer measure 1024
      - name: every number in turn
        script: for guess in 200 220 240 ${{ cache }}; do answer measure $guess; done
  - id: reserve
    title: Request what it uses
    description: The request covers what the container uses, also in a Pod that replaces it. The limit stays within 1Gi.
    points: 5
    requires: [survive]
    checks:
      - {cel: *runs, missing: The thumbnails program is not running.}
      - *current
      - {cel: *limited, missing: The container needs a memory limit of at most 1Gi.}
      - cel: &reserved >-
          running['deployment/thumbnails'].all(c, !('app' in c.programs) || c.memoryRequest >= ${{ cache }} * 1024 * 1024)
        missing: The container uses more memory than it requests.
      - survive:
          seconds: 300
          script: kubectl delete pods --all --wait=false
          until: *runs
          then: [{cel: *runs}, {cel: *limited}, {cel: *reserved}]
        missing: A Pod that replaces this one would not be ready within five minutes, with such a request.
    hints:
      - text: When a node runs short of memory, Pods that use more than they request are evicted first. See `--requests`.
        cost: 1
    solution: kubectl set resources deployment thumbnails --requests=memory=${{ cache }}Mi
    alsoRight:
      - name: as much as the limit
        script: kubectl set resources deployment thumbnails --requests=memory=1Gi
    wrong:
      - name: megabytes for mebibytes
        script: kubectl set resources deployment thumbnails --requests=memory=${{ cache }}M
      - name: a request without a limit
        script: |
          kubectl patch deployment thumbnails -p '
            spec: {template: {spec: {containers: [{name: thumbnails, resources: {requests: {memory: 1Gi}, limits: null}}]}}}'
      - name: only the Pod resized
        script: |
          kubectl patch $(kubectl get pods -o name) --subresource=resize -p '
            spec: {containers: [{name: thumbnails, resources: {requests: {memory: 800Mi}}}]}'
