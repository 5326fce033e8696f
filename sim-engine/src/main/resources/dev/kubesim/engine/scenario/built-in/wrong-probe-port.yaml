title: Running, but never ready
summary: The Pods run and the app works, but a readiness probe keeps them out of their Service.
level: beginner
minutes: 10
variables:
  port: {between: [8100, 8999]}
  path: {oneOf: [/ready, /readyz, /loaded]}
  probe:
    oneOf:
      - "{path: ${{ path }}, port: 8000}"
      - "{path: /status, port: http}"
      - "{path: ${{ path }}, port: http, scheme: HTTPS}"
briefing: |
  `kubectl get pods` shows the `search` Pods as `Running`, and `0/1` under READY. A readiness probe that fails restarts
  nothing. It only keeps the Pod out of its Services, so this one has nowhere to send requests.

  Make both Pods ready, and keep a readiness probe that does its job. The app opens its port at once, and answers
  searches with 503 until it has loaded its index. That takes 15 s today, and can take far longer. No Pod may get
  traffic until then.
images:
  - name: registry.example.com/search
    tags: ["1.0"]
    tools: [curl]
    main:
      parameters: {load: {variable: INDEX_SECONDS, default: "15"}}
      readyLogs: "INFO listening on :${{ port }}\nINFO /healthz says whether I am alive, and ${{ path }} whether my index is loaded\n"
      ports:
        - port: "${{ port }}"
          tls: false
          routes:
            - {path: =/healthz, body: "alive\n"}
            - {path: "=${{ path }}", afterSeconds: "{{load}}", body: "loaded\n"}
            - {path: "=${{ path }}", status: 503, body: "loading\n"}
            - {path: =/, afterSeconds: "{{load}}", body: "3 results\n"}
            - {path: =/, status: 503, body: "loading\n"}
      stop: {}
files:
  search.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: search
    spec:
      replicas: 2
      selector:
        matchLabels: {app: search}
      template:
        metadata:
          labels: {app: search}
        spec:
          containers:
            - name: app
              image: registry.example.com/search:1.0
              ports:
                - {name: http, containerPort: ${{ port }}}
              readinessProbe:
                httpGet: ${{ probe }}
                periodSeconds: 5
setup: |
  kubectl apply -f search.yaml
  kubectl expose deployment search --port=80 --target-port=http
  sleep 60
objectives:
  - id: ready
    title: Pass the readiness probe
    description: >-
      The same program answers through the Service in at least two Pods. A new Pod joins within 90 s, but one whose index
      is still loading does not, nor is it restarted in its first two minutes.
    checks:
      - cel: deployment.search.spec.template.spec.containers.exists(c, has(c.readinessProbe))
        missing: The container must keep a readiness probe.
      - cel: "'search' in rolledOut && deployment.search.spec.replicas >= 2"
        missing: search does not have two available Pods, all up to date.
      - cel: &serves >-
          running['deployment/search'].filter(c, c.ready).size() >= 2 && serving['search:80'].size() >= 2
            && serving['search:80'].all(c, c.workload == 'deployment/search'
              && c.image == 'registry.example.com/search' && 'app' in c.programs)
        missing: The Service is not answered by the image's own program in both Pods.
      - survive:
          seconds: 120
          script: |
            kubectl patch deployment search -p 'spec: {paused: false, strategy: {type: Recreate, rollingUpdate: null}}'
            kubectl set env deployment/search INDEX_SECONDS=3600
            kubectl delete pods --all --force
          always:
            - cel: "!serving['search:80'].exists(c, 'INDEX_SECONDS' in c.env && c.env.INDEX_SECONDS == '3600')"
            - cel: >-
                !('deployment/search' in running) || running['deployment/search'].all(c,
                  c.restarts == 0 || !('INDEX_SECONDS' in c.env) || c.env.INDEX_SECONDS != '3600')
              missing: A Pod whose index is slow to load would be restarted before it has finished.
          then:
            - cel: running['deployment/search'].exists(c, c.env.INDEX_SECONDS == '3600')
        missing: A Pod whose index is slow to load would get traffic before it can serve it.
      - survive:
          seconds: 90
          script: kubectl delete pods --all --wait=false; sleep 2
          until: *serves
          then: [{cel: *serves}]
        missing: Pods that replace these would not be in the Service within 90 s.
    hints:
      - text: The `Unhealthy` Event in `kubectl describe pods` says what became of the probe. Compare it with the app's log.
        cost: 1
      - text: The probe should ask for `${{ path }}` over plain HTTP. It can name the port, `http`, instead of repeating its number.
        cost: 3
    solution: |
      sed -i 's|httpGet: .*|httpGet: {path: ${{ path }}, port: http}|' search.yaml
      kubectl apply -f search.yaml
    alsoRight:
      - name: a search as the probe
        script: |
          sed 's|httpGet: .*|httpGet: {path: /, port: ${{ port }}}|' search.yaml | kubectl replace --force -f -
      - name: a command as the probe
        script: |
          sed 's|httpGet: .*|exec: {command: [curl, -f, "localhost:${{ port }}${{ path }}"]}|' search.yaml | kubectl apply -f -
    wrong:
      - name: a probe that cannot fail
        script: |
          sed 's|httpGet: .*|exec: {command: ["true"]}|' search.yaml | kubectl apply -f -
      - name: an open port
        script: |
          sed 's|httpGet: .*|tcpSocket: {port: http}|' search.yaml | kubectl apply -f -
      - name: alive, after a guess at the time
        script: |
          sed 's|httpGet: .*|httpGet: {path: /healthz, port: http}|; s|periodSeconds: 5|initialDelaySeconds: 30|' search.yaml |
            kubectl apply -f -
      - name: a liveness probe in its place
        script: |
          sed 's|readinessProbe|livenessProbe|; s|httpGet: .*|httpGet: {path: /healthz, port: http}|' search.yaml | kubectl apply -f -
      - name: a Service that ignores readiness
        script: |
          kubectl patch service search -p 'spec: {publishNotReadyAddresses: true}'
          sed 's|httpGet: .*|httpGet: {path: ${{ path }}, port: http}|' search.yaml | kubectl apply -f -
      - name: the same probe for liveness, which kills a slow start
        script: |
          sed 's|httpGet: .*|httpGet: {path: ${{ path }}, port: http}|
            s|^\( *\)readinessProbe|\1livenessProbe: {httpGet: {path: ${{ path }}, port: http}, initialDelaySeconds: 20}\n&|' search.yaml |
            kubectl apply -f -
