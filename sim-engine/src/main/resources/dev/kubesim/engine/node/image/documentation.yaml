# The images of the Kubernetes documentation's examples.

images:
  - name: registry.k8s.io/pause
    aliases: [kubernetes/pause]
    description: Does nothing, and has no shell
    newest: "3.20"
    sizeMegabytes: 0
    base: scratch
    user: 65535
    programs: [pause]
    entrypoint: [/pause]
  - name: gcr.io/google-samples/hello-app
    description: Answers with its version and host name, on port 8080
    tags: [latest, "1.0", "2.0"]
    version: "1.0"
    sizeMegabytes: 13
    base: scratch
    user: 65532
    cmd: [/hello-app]
    main:
      parameters: {port: {variable: PORT, default: "8080"}}
      logs: "{{time:yyyy/MM/dd HH:mm:ss}} Server listening on port {{port}}\n"
      ports: [{port: "{{port}}", routes: [{body: "Hello, world!\nVersion: {{version}}.0\nHostname: {{hostname}}\n"}]}]
      stop: {code: 2}
  - name: gcr.io/google-samples/node-hello
    description: Greets on port 8080
    sizeMegabytes: 260
    base: debian
    tools: [curl, ps]
    main: {ports: [{port: 8080, routes: [{body: Hello Kubernetes!}]}], memory: 16Mi}
  - name: gcr.io/google-samples/kubernetes-bootcamp
    aliases: [jocatalin/kubernetes-bootcamp, gcr.io/k8s-minikube/kubernetes-bootcamp]
    description: The app of the Kubernetes Basics tutorial, on port 8080
    tags: [v1, v2]
    sizeMegabytes: 84
    base: debian
    tools: [curl, ps]
    main:
      logs: "Kubernetes Bootcamp App Started At: {{time:yyyy-MM-dd'T'HH:mm:ss.SSS'Z'}} | Running On:  {{hostname}}\n"
      ports: [{port: 8080, routes: [{body: "Hello Kubernetes bootcamp! | Running on: {{hostname}} | v={{version}}\n"}]}]
      memory: 10Mi
  - name: registry.k8s.io/echoserver
    aliases: [kicbase/echo-server, registry.k8s.io/e2e-test-images/echoserver]
    description: Describes the request, on port 8080
    sizeMegabytes: 46
    main:
      ports:
        - port: 8080
          routes: [{body: "Hostname: {{hostname}}\nclient_address={{client}}\nmethod={{method}}\nreal path={{path}}\n"}]
      stop: {}
  - name: registry.k8s.io/e2e-test-images/agnhost
    description: liveness, netexec, serve-hostname, grpc-health-checking and pause
    newest: "2.80"
    sizeMegabytes: 52
    tools: [bash, curl, dig, host, netcat, ss, jq, vim, openssl]
    programs: [agnhost]
    entrypoint: [/agnhost]
    cmd: [pause]
  - name: registry.k8s.io/liveness
    description: /healthz on port 8080 fails after 10 s
    sizeMegabytes: 2
    base: scratch
    cmd: [/server]
    main:
      ports:
        - port: 8080
          routes: [{path: /healthz, afterSeconds: "10", status: 500, body: "error: {{uptime}}"}, {path: /healthz, body: ok}]
      stop: {code: 2}
  - name: registry.k8s.io/goproxy
    description: Accepts connections on port 8080
    sizeMegabytes: 2
    base: scratch
    entrypoint: [/goproxy]
    main: {ports: [{port: 8080, protocol: tcp}], stop: {code: 2}}
  - name: registry.k8s.io/serve_hostname
    description: Answers with its host name, on port 9376
    sizeMegabytes: 2
    base: busybox
    entrypoint: [/serve_hostname]
    main: {ports: [{port: 9376, routes: [{body: "{{hostname}}\n"}]}], stop: {}}
  - name: registry.k8s.io/test-webserver
    description: Answers on port 80
    sizeMegabytes: 2
    base: scratch
    entrypoint: [/test-webserver]
    main: {ports: [{port: 80, routes: [{body: "<pre>\n</pre>\n"}]}], stop: {code: 2}}
  - name: registry.k8s.io/hpa-example
    description: Takes 100 ms of CPU for each request on port 80
    sizeMegabytes: 164
    base: debian
    tools: [curl, ps]
    cmd: [apache2-foreground]
    main:
      logs: "AH00163: Apache/2.4.10 (Debian) PHP/5.6.14 configured -- resuming normal operations\n"
      ports: [{port: 80, routes: [{body: OK!}]}]
      memory: 10Mi
      cpuMillisPerRequest: 100
      stop: {afterSeconds: 200m}
  - name: polinux/stress
    aliases: [polinux/stress-ng]
    description: stress, which holds the CPU and memory that it is asked to
    sizeMegabytes: 4
    tools: [bash]
    programs: [stress, stress-ng]
    cmd: [/bin/bash]
  - name: vish/stress
    aliases: [progrium/stress]
    description: The same, as its entrypoint
    sizeMegabytes: 2
    base: scratch
    programs: [stress]
    entrypoint: [/stress]

programs:
  pause:
    - {cpu: "0", memory: 512Ki, stop: {logs: "Shutting down, got signal: Terminated\n"}}

  agnhost:
    - name: liveness
      when: '^liveness'
      ports:
        - port: 8080
          routes:
            - {path: /healthz, afterSeconds: "10", status: 500, body: "error: {{uptime}}"}
            - {path: /healthz, body: ok}
            - {path: /started, body: "{{uptime}}s"}
      stop: {code: 2}
    - name: netexec
      when: '^netexec'
      parameters: {port: {argument: '--http-port[ =](\d+)', default: "8080"}}
      logs: "I{{time:MMdd HH:mm:ss.SSSSSS}}       1 log.go:245] Started HTTP server on port {{port}}\n"
      ports:
        - port: "{{port}}"
          routes:
            - {path: /hostname, body: "{{hostname}}"}
            - {path: /clientip, body: "{{client}}"}
            - {path: /healthz}
            - {body: "NOW: {{time:yyyy-MM-dd HH:mm:ss.SSS}} +0000 UTC"}
      stop: {}
    - name: serve-hostname
      when: '^serve-hostname'
      parameters: {port: {argument: '--port[ =](\d+)', default: "9376"}}
      logs: "I{{time:MMdd HH:mm:ss.SSSSSS}}       1 log.go:245] Serving on port {{port}}.\n"
      ports: [{port: "{{port}}", routes: [{body: "{{hostname}}"}]}]
      stop: {}
    - name: grpc-health-checking
      when: '^grpc-health-checking'
      parameters: {port: {argument: '--port[ =](\d+)', default: "5000"}}
      ports: [{port: "{{port}}", protocol: grpc}, {port: 8080, routes: [{body: ok}]}]
      stop: {code: 2}
    - name: pause
      when: '^(pause)?$'
      logs: "Paused\n"
      stop: {}

  stress: &stress
    - when: '(^| )(-c|--cpu|-cpus|-m|--vm|-mem-total)[ =]?\d'
      parameters:
        cores: {argument: '(?:^| )(?:-c|--cpu|-cpus)[ =]?(\d+)', default: 30m}
        size: {argument: '(?:--vm-bytes|-mem-total)[ =](\d+[KMG])', default: 1M}
        timeout: {argument: '(?:^| )(?:-t|--timeout)[ =]?(\d+)s?\b', default: never}
      logs: "stress: info: [1] dispatching hogs\n"
      cpu: "{{cores}}"
      memory: "{{size}}i"
      exit: {afterSeconds: "{{timeout}}", logs: "stress: info: [1] successful run completed in {{timeout}}s\n"}
  stress-ng: *stress
