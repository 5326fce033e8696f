# Apps for exercises. Each takes its port from PORT.

images:
  - name: registry.example.com/web
    aliases: [registry.example.com/app, registry.example.com/api, registry.example.com/frontend,
              registry.example.com/backend]
    description: A healthy app on port 8080, which answers with MESSAGE and its version
    tools: [curl]
    user: 1000
    main: &web
      parameters:
        port: &port {variable: PORT, default: "8080"}
        message: {variable: MESSAGE, default: Hello}
      startSeconds: 500m
      readyLogs: "{{time:yyyy-MM-dd'T'HH:mm:ss'Z'}} INFO listening on :{{port}}\n"
      ports:
        - port: "{{port}}"
          tls: false
          routes:
            - {path: /healthz, body: "ok\n"}
            - {path: /ready, body: "ok\n"}
            - {path: "=/", body: "{{message}} from {{hostname}}, version {{version}}\n"}
      memory: 24Mi
      cpuMillisPerRequest: 5
      stop: {afterSeconds: 200m, logs: "{{time:yyyy-MM-dd'T'HH:mm:ss'Z'}} INFO shutting down\n"}
  - name: registry.example.com/private/web
    aliases: [registry.example.com/private/app, registry.example.com/private/api]
    description: The same, for those who log in as student with the password kubesim
    tools: [curl]
    user: 1000
    pullSecret: student:kubesim
    main: *web
  - name: registry.example.com/slow-start
    description: Listens only after START_SECONDS (45)
    tools: [curl]
    main:
      <<: *web
      parameters: {port: *port, message: {default: Hello}, delay: {variable: START_SECONDS, default: "45"}}
      logs: "{{time:yyyy-MM-dd'T'HH:mm:ss'Z'}} INFO warming the cache\n"
      startSeconds: "{{delay}}"
  - name: registry.example.com/slow-stop
    description: Takes STOP_SECONDS (45) to end after SIGTERM
    tools: [curl]
    main:
      <<: *web
      parameters: {port: *port, message: {default: Hello}, delay: {variable: STOP_SECONDS, default: "45"}}
      stop: {afterSeconds: "{{delay}}", logs: "{{time:yyyy-MM-dd'T'HH:mm:ss'Z'}} INFO drained\n"}
  - name: registry.example.com/crash
    description: Exits with 1 after CRASH_SECONDS (2)
    main:
      parameters: {delay: {variable: CRASH_SECONDS, default: "2"}}
      logs: "{{time:yyyy-MM-dd'T'HH:mm:ss'Z'}} INFO starting\n"
      exit: {afterSeconds: "{{delay}}", code: 1, logs: "{{time:yyyy-MM-dd'T'HH:mm:ss'Z'}} FATAL nil pointer dereference\n"}
      stop: {}
  - name: registry.example.com/needs-config
    description: Exits with 1 without DATABASE_URL
    tools: [curl]
    main:
      <<: *web
      needs: [{anyVariable: [DATABASE_URL], message: "{{time:yyyy-MM-dd'T'HH:mm:ss'Z'}} FATAL DATABASE_URL is not set\n"}]
  - name: registry.example.com/needs-database
    description: Exits with 1 unless it can reach DATABASE_HOST (db) on DATABASE_PORT (5432)
    tools: [curl]
    main:
      <<: *web
      parameters:
        port: *port
        message: {default: Hello}
        host: {variable: DATABASE_HOST, default: db}
        databasePort: {variable: DATABASE_PORT, default: "5432"}
      needs:
        - reachable: "{{host}}:{{databasePort}}"
          message: "{{time:yyyy-MM-dd'T'HH:mm:ss'Z'}} FATAL cannot connect to {{host}}:{{databasePort}}: {{error}}\n"
  - name: registry.example.com/memory-leak
    description: Grows by LEAK_PER_SECOND (2Mi)
    tools: [curl]
    main:
      <<: *web
      parameters: {port: *port, message: {default: Hello}, leak: {variable: LEAK_PER_SECOND, default: 2Mi}}
      leakPerSecond: "{{leak}}"
  - name: registry.example.com/memory-hog
    description: Holds MEMORY (512Mi)
    tools: [curl]
    main:
      <<: *web
      parameters: {port: *port, message: {default: Hello}, size: {variable: MEMORY, default: 512Mi}}
      memory: "{{size}}"
  - name: registry.example.com/cpu-burn
    description: Wants CPU (1) all the time
    tools: [curl]
    main:
      <<: *web
      parameters: {port: *port, message: {default: Hello}, cores: {variable: CPU, default: "1"}}
      cpu: "{{cores}}"
  - name: registry.example.com/unhealthy
    description: Answers 500 after HEALTHY_SECONDS (30)
    tools: [curl]
    main:
      <<: *web
      parameters: {port: *port, healthy: {variable: HEALTHY_SECONDS, default: "30"}}
      ports:
        - port: "{{port}}"
          tls: false
          routes: [{afterSeconds: "{{healthy}}", status: 500, body: "deadlocked\n"}, {body: "ok\n"}]
  - name: registry.example.com/localhost-only
    description: Listens on BIND_ADDRESS (127.0.0.1), where only its own Pod can reach it
    tools: [curl]
    main:
      <<: *web
      parameters: {port: *port, address: {variable: BIND_ADDRESS, default: 127.0.0.1}}
      readyLogs: "{{time:yyyy-MM-dd'T'HH:mm:ss'Z'}} INFO listening on {{address}}:{{port}}\n"
      ports: [{port: "{{port}}", tls: false, address: "{{address}}", routes: [{body: "ok\n"}]}]
