# The images that every simulation can pull. docs/images.md describes the fields.
# "newest" leaves room above today's release, and refuses typing errors such as nginx:1.161.

generic:
  name: registry.example.com/generic
  description: What an unknown image runs as, where the simulation allows that
  tools: [curl, bash]
  main:
    logs: "Listening\n"
    ports: [{port: "*", routes: [{body: "Hello from {{hostname}}\n"}]}]
    memory: 32Mi
    stop: {}

withdrawn:
  name: registry.example.com/withdrawn
  description: What a stored lab runs in place of an image or a program that the catalogue no longer has
  tools: [curl, bash]
  main:
    logs: &withdrawn "kubesim: this version no longer simulates this image or program\n"
    ports: [{port: "*", routes: [{status: 503, body: *withdrawn}]}]
    stop: {logs: *withdrawn}

images:
  # Shells and toolboxes
  - name: busybox
    aliases: [registry.k8s.io/busybox, registry.k8s.io/e2e-test-images/busybox, quay.io/prometheus/busybox]
    description: A shell with wget, nc, nslookup and httpd
    newest: "1.45"
    version: 1.37.0
    sizeMegabytes: 2
    base: busybox
    programs: [httpd]
    cmd: [sh]
  - name: alpine
    description: A shell with wget, nc and nslookup
    newest: "3.30"
    sizeMegabytes: 3
    programs: [apk]
    cmd: [/bin/sh]
  - name: ubuntu
    description: bash, without network tools
    newest: "28.10"
    sizeMegabytes: 29
    base: ubuntu
    programs: [apt-get, apt]
    cmd: [/bin/bash]
  - name: debian
    description: bash, without network tools
    newest: "15.20"
    sizeMegabytes: 48
    base: debian
    programs: [apt-get, apt, perl]
    cmd: [bash]
  - name: centos
    aliases: [fedora, rockylinux, almalinux, amazonlinux, quay.io/centos/centos, redhat/ubi8, redhat/ubi9,
              registry.access.redhat.com/ubi8/ubi, registry.access.redhat.com/ubi9/ubi]
    description: bash with curl
    sizeMegabytes: 70
    base: redhat
    cmd: [/bin/bash]
  - name: bash
    description: bash on Alpine
    newest: "5.9"
    sizeMegabytes: 6
    tools: [bash]
    cmd: [bash]
  - name: curlimages/curl
    aliases: [quay.io/curl/curl, alpine/curl, appropriate/curl]
    description: curl and a shell, as user 100
    newest: "8.30"
    sizeMegabytes: 10
    tools: [curl]
    user: 100
    workingDir: /home/curl_user
    files: {/home/curl_user/: ""}
    entrypoint: [/entrypoint.sh]
    cmd: [curl]
    main:
      script: |
        case "$1" in -*|*://*) exec curl "$@" ;; esac
        if command -v "$1" >/dev/null; then exec "$@"; else exec curl "$@"; fi
  - name: radial/busyboxplus
    description: BusyBox with curl
    tags: [latest, curl, base, git]
    sizeMegabytes: 2
    base: busybox
    tools: [curl]
    cmd: [/bin/sh]
  - name: nicolaka/netshoot
    description: Every network tool
    sizeMegabytes: 207
    tools: &networkTools [bash, curl, dig, host, netcat, ss, jq, vim, openssl]
    programs: [python3]
    cmd: [bash]
  - name: wbitt/network-multitool
    aliases: [praqma/network-multitool]
    description: Every network tool, and a web server
    sizeMegabytes: 26
    tools: *networkTools
    main:
      parameters: {port: {variable: HTTP_PORT, default: "80"}}
      ports: [{port: "{{port}}", routes: [{body: "Network MultiTool - {{hostname}} - {{ip}}\n"}]}]
      stop: {}
  - name: registry.k8s.io/e2e-test-images/jessie-dnsutils
    aliases: [registry.k8s.io/e2e-test-images/dnsutils, tutum/dnsutils, infoblox/dnstools]
    description: dig, host and nslookup
    sizeMegabytes: 112
    base: debian
    tools: [dig, host, nslookup, ping]
    cmd: [bash]
  - name: bitnami/kubectl
    aliases: [alpine/k8s, alpine/kubectl, rancher/kubectl, registry.k8s.io/kubectl]
    description: kubectl, which acts as the Pod's ServiceAccount
    newest: "1.40"
    sizeMegabytes: 110
    base: debian
    tools: [kubectl, curl, jq]
    user: 1001
    entrypoint: [kubectl]
    cmd: [--help]
  - name: hello-world
    description: Prints a greeting and ends
    tags: [latest, linux]
    sizeMegabytes: 0
    base: scratch
    cmd: [/hello]
    main: {exit: {logs: "\nHello from Docker!\n"}}
  - name: registry.k8s.io/pause
    aliases: [kubernetes/pause]
    description: Does nothing, and has no shell
    newest: "3.20"
    sizeMegabytes: 0
    base: scratch
    user: 65535
    programs: [pause]
    entrypoint: [/pause]

  # Languages. They run the commands that courses use, and say so about any other.
  - name: perl
    description: Computes pi
    newest: "5.50"
    version: 5.42.0
    sizeMegabytes: 336
    base: debian
    tools: [curl, wget, ps]
    programs: [perl]
    cmd: [perl]
  - name: python
    description: python -m http.server
    newest: "3.20"
    version: 3.13.7
    sizeMegabytes: 45
    base: debian
    tools: [curl, wget, ps]
    programs: [python, python3]
    cmd: [python3]
  - name: node
    description: A shell; it runs no JavaScript
    newest: "30.99"
    version: 24.8.0
    sizeMegabytes: 78
    base: debian
    tools: [curl, wget, ps]
    programs: [node]
    cmd: [node]
  - name: golang
    description: A shell; it compiles no Go
    newest: "1.35"
    sizeMegabytes: 300
    base: debian
    tools: [curl, wget, ps]
    workingDir: /go
    files: {/go/: ""}
    cmd: [bash]
  - name: eclipse-temurin
    aliases: [openjdk, amazoncorretto]
    description: A shell; it runs no Java
    newest: "30.99"
    sizeMegabytes: 200
    base: ubuntu
    tools: [curl, wget]
    cmd: [bash]
  - name: nvidia/cuda
    aliases: [nvcr.io/nvidia/cuda]
    description: A shell, for Pods that claim a GPU
    newest: "14.9"
    sizeMegabytes: 95
    base: ubuntu
    cmd: [/bin/bash]

  # Web servers
  - name: nginx
    aliases: [registry.k8s.io/nginx, registry.k8s.io/nginx-slim, registry.k8s.io/e2e-test-images/nginx,
              public.ecr.aws/nginx/nginx]
    description: Serves /usr/share/nginx/html on port 80
    newest: "1.40"
    version: 1.29.1
    sizeMegabytes: 72
    base: debian
    tools: [curl]
    programs: [nginx, docker-entrypoint.sh, apt-get, apt]
    cmd: [nginx, -g, daemon off;]
    variables: {NGINX_VERSION: "{{version}}"}
    files:
      /var/cache/nginx/: ""
      /var/log/nginx/: ""
      /etc/nginx/nginx.conf: |
        events {}
        http {
            include /etc/nginx/conf.d/*.conf;
        }
      /etc/nginx/conf.d/default.conf: |
        server {
            listen       80;
            server_name  localhost;
            location / {
                root   /usr/share/nginx/html;
                index  index.html;
            }
        }
      /usr/share/nginx/html/index.html: &nginxWelcome |
        <!DOCTYPE html>
        <html>
        <head>
        <title>Welcome to nginx!</title>
        </head>
        <body>
        <h1>Welcome to nginx!</h1>
        </body>
        </html>
  - name: nginxinc/nginx-unprivileged
    aliases: [bitnami/nginx, ghcr.io/nginx/nginx-unprivileged]
    description: nginx on port 8080, as user 101
    newest: "1.40"
    version: 1.29.1
    sizeMegabytes: 72
    base: debian
    tools: [curl]
    user: 101
    programs: [nginx, docker-entrypoint.sh]
    cmd: [nginx, -g, daemon off;]
    files:
      /etc/nginx/nginx.conf: |
        events {}
        http {
            client_body_temp_path /tmp/client_temp;
            include /etc/nginx/conf.d/*.conf;
        }
      /etc/nginx/conf.d/default.conf: |
        server {
            listen 8080;
            root   /usr/share/nginx/html;
        }
      /usr/share/nginx/html/index.html: *nginxWelcome
  - name: httpd
    aliases: [registry.k8s.io/e2e-test-images/httpd]
    description: Serves /usr/local/apache2/htdocs on port 80
    newest: "2.4"
    version: 2.4.65
    sizeMegabytes: 45
    base: debian
    programs: [httpd-foreground]
    workingDir: /usr/local/apache2
    cmd: [httpd-foreground]
    files:
      /usr/local/apache2/logs/: ""
      /usr/local/apache2/conf/httpd.conf: "Listen 80\nDocumentRoot \"/usr/local/apache2/htdocs\"\n"
      /usr/local/apache2/htdocs/index.html: "<html><body><h1>It works!</h1></body></html>\n"
  - name: php
    description: Apache serving /var/www/html; it runs no PHP
    newest: "8.9"
    sizeMegabytes: 170
    base: debian
    tools: [curl, ps]
    programs: [apache2-foreground]
    cmd: [apache2-foreground]
    files: {/var/www/html/: ""}
  - name: wordpress
    description: Answers 500 until it can reach WORDPRESS_DB_HOST
    newest: "7.9"
    sizeMegabytes: 250
    base: debian
    tools: [curl, ps]
    cmd: [apache2-foreground]
    files: {/var/www/html/: ""}
    main:
      parameters: {database: {variable: WORDPRESS_DB_HOST, default: mysql}}
      logs: "WordPress not found in /var/www/html - copying now...\n"
      startSeconds: "3"
      readyLogs: "Complete! WordPress has been successfully copied to /var/www/html\n"
      ports:
        - port: 80
          routes:
            - {reachable: "{{database}}:3306", body: "<title>WordPress &rsaquo; Installation</title>\n"}
            - {status: 500, body: "<h1>Error establishing a database connection</h1>\n"}
      memory: 64Mi
      cpuMillisPerRequest: 40
      stop: {afterSeconds: 300m}
  - name: caddy
    description: Serves /usr/share/caddy on port 80
    newest: "2.20"
    cmd: [caddy, run]
    files: {/usr/share/caddy/index.html: "<title>Caddy works!</title>\n"}
    main: {logs: "serving initial configuration\n", ports: [{port: 80, routes: [{files: /usr/share/caddy}]}], memory: 12Mi, stop: {}}
  - name: haproxy
    aliases: [haproxytech/haproxy-alpine]
    description: Answers 503 on port 8080; it forwards nothing
    newest: "4.9"
    sizeMegabytes: 44
    base: debian
    user: 99
    cmd: [haproxy]
    main: {ports: [{port: 8080, routes: [{status: 503, body: "No server is available.\n"}]}], memory: 12Mi, stop: {}}
  - name: traefik
    description: Answers 404 on port 80, and /ping on 8080; it forwards nothing
    newest: "4.9"
    sizeMegabytes: 50
    cmd: [traefik]
    main:
      ports:
        - {port: 80, routes: [{status: 404, body: "404 page not found\n"}]}
        - {port: 8080, routes: [{path: /ping, body: OK}]}
      memory: 20Mi
      stop: {}
  - name: gcr.io/kuar-demo/kuard-amd64
    description: Names its Pod, and has /healthy and /ready, on port 8080
    tags: [blue, green, purple, "1", "2", "3"]
    sizeMegabytes: 11
    user: 65534
    cmd: [/kuard]
    main: {ports: [{port: 8080, routes: [{path: /healthy, body: ok}, {path: /ready, body: ok}, {body: "{{hostname}}\n"}]}], stop: {code: 2}}
  - name: tomcat
    description: Starts in 5 s, and answers 404 on port 8080
    newest: "12.1"
    sizeMegabytes: 220
    base: ubuntu
    tools: [curl]
    cmd: [catalina.sh, run]
    main:
      startSeconds: "5"
      readyLogs: "{{time:dd-MMM-yyyy HH:mm:ss.SSS}} INFO [main] Server startup in [5000] milliseconds\n"
      ports: [{port: 8080, routes: [{files: /usr/local/tomcat/webapps/ROOT}]}]
      memory: 120Mi
      stop: {afterSeconds: "1", code: 143}
  - name: traefik/whoami
    aliases: [containous/whoami]
    description: Describes the request and the Pod, on port 80
    sizeMegabytes: 3
    base: scratch
    entrypoint: [/whoami]
    main:
      parameters: {port: {argument: '-port[ =](\d+)', variable: WHOAMI_PORT_NUMBER, default: "80"}}
      logs: "{{time:yyyy/MM/dd HH:mm:ss}} Starting up on port {{port}}\n"
      ports:
        - port: "{{port}}"
          routes:
            - body: "Hostname: {{hostname}}\nIP: {{ip}}\nRemoteAddr: {{client}}\n{{method}} {{path}} HTTP/1.1\nUser-Agent: {{agent}}\n"
      stop: &goDefault {code: 2}
  - name: hashicorp/http-echo
    description: Answers with -text, on port 5678
    sizeMegabytes: 4
    base: scratch
    user: 65532
    entrypoint: [/http-echo]
    main:
      parameters:
        text: {argument: '-text[ =](.*?)(?: --?listen|$)', variable: ECHO_TEXT, default: hello-world}
        port: {argument: '-listen[ =]\S*:(\d+)', default: "5678"}
      logs: "{{time:yyyy/MM/dd HH:mm:ss}} [INFO] server is listening on :{{port}}\n"
      ports: [{port: "{{port}}", routes: [{body: "{{text}}\n"}]}]
      stop: *goDefault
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
      stop: *goDefault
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
  - name: gcr.io/google-samples/gb-frontend
    description: The guestbook's front end, on port 80
    sizeMegabytes: 340
    base: debian
    tools: [curl, ps]
    programs: [apache2-foreground]
    cmd: [apache2-foreground]
    files: {/var/www/html/index.html: "<title>Guestbook</title>\n"}
  - name: registry.k8s.io/echoserver
    aliases: [kicbase/echo-server, registry.k8s.io/e2e-test-images/echoserver]
    description: Describes the request, on port 8080
    sizeMegabytes: 46
    main:
      ports:
        - port: 8080
          routes: [{body: "Hostname: {{hostname}}\nclient_address={{client}}\nmethod={{method}}\nreal path={{path}}\n"}]
      stop: {}
  - name: nginxdemos/hello
    description: Names its Pod, on port 80
    tags: [latest, plain-text, "0.2", "0.3", "0.4"]
    tools: [curl]
    main: {ports: [{port: 80, routes: [{body: "Server address: {{ip}}:80\nServer name: {{hostname}}\nURI: {{path}}\n"}]}], stop: {}}
  - name: kennethreitz/httpbin
    aliases: [kong/httpbin]
    description: Answers /get, /ip and some of /status, on port 80
    sizeMegabytes: 200
    base: ubuntu
    main:
      startSeconds: "2"
      ports:
        - port: 80
          routes:
            - {path: /status/404, status: 404}
            - {path: /status/500, status: 500}
            - {path: /status/503, status: 503}
            - {body: "{\"origin\": \"{{client}}\", \"url\": \"{{path}}\"}\n"}
      memory: 48Mi
      stop: {}
  - name: ghcr.io/stefanprodan/podinfo
    aliases: [stefanprodan/podinfo]
    description: Names its Pod and version, on port 9898
    sizeMegabytes: 32
    tools: [curl]
    user: 100
    cmd: [./podinfo]
    main:
      parameters: {port: {argument: '--port[ =](\d+)', default: "9898"}}
      ports: [{port: "{{port}}", routes: [{body: "{\"hostname\": \"{{hostname}}\", \"version\": \"{{version}}\"}\n"}]}]
      memory: 16Mi
      stop: {afterSeconds: "3"}

  # Data stores
  - name: redis
    aliases: [registry.k8s.io/redis, bitnami/redis, valkey/valkey, gcr.io/google-samples/gb-redis-follower]
    description: Port 6379, with redis-cli ping
    newest: "9.9"
    version: 8.2.1
    sizeMegabytes: 43
    base: debian
    programs: [redis-server, redis-cli, docker-entrypoint.sh]
    workingDir: /data
    files: {/data/: ""}
    cmd: [redis-server]
  - name: memcached
    description: Port 11211
    newest: "1.9"
    sizeMegabytes: 32
    base: debian
    user: 11211
    cmd: [memcached]
    main: {ports: [{port: 11211, protocol: tcp}], stop: {}}
  - name: postgres
    description: Port 5432; needs POSTGRES_PASSWORD
    newest: "20.99"
    version: "17.6"
    sizeMegabytes: 156
    base: debian
    programs: [pg_isready, psql, docker-entrypoint.sh]
    cmd: [postgres]
    variables: {PGDATA: /var/lib/postgresql/data}
    files: {/var/lib/postgresql/data/: ""}
    main:
      parameters:
        port: {variable: PGPORT, default: "5432"}
        data: {variable: PGDATA}
      needs:
        - anyVariable: [POSTGRES_PASSWORD, POSTGRES_PASSWORD_FILE, POSTGRES_HOST_AUTH_METHOD]
          message: |
            Error: Database is uninitialized and superuser password is not specified.
                   You must specify POSTGRES_PASSWORD to a non-empty value for the
                   superuser. For example, "-e POSTGRES_PASSWORD=password" on "docker run".
        - writable: "{{data}}"
          message: "initdb: error: could not change permissions of directory \"{{data}}\": {{error}}\n"
      logs: "{{time:yyyy-MM-dd HH:mm:ss.SSS}} UTC [1] LOG:  starting PostgreSQL {{version}}\n"
      startSeconds: "3"
      readyLogs: |
        {{time:yyyy-MM-dd HH:mm:ss.SSS}} UTC [1] LOG:  listening on IPv4 address "0.0.0.0", port {{port}}
        {{time:yyyy-MM-dd HH:mm:ss.SSS}} UTC [1] LOG:  database system is ready to accept connections
      ports: [{port: "{{port}}", protocol: tcp}]
      cpu: 2m
      memory: 36Mi
      stop: {afterSeconds: 500m, logs: "{{time:yyyy-MM-dd HH:mm:ss.SSS}} UTC [1] LOG:  database system is shut down\n"}
  - name: mysql
    description: Port 3306; needs MYSQL_ROOT_PASSWORD and 350Mi
    newest: "9.9"
    version: 9.4.0
    sizeMegabytes: 258
    base: redhat
    programs: [mysql, mysqladmin, docker-entrypoint.sh]
    cmd: [mysqld]
    files: {/var/lib/mysql/: ""}
    main:
      needs:
        - anyVariable: [MYSQL_ROOT_PASSWORD, MYSQL_ROOT_PASSWORD_FILE, MYSQL_ALLOW_EMPTY_PASSWORD, MYSQL_RANDOM_ROOT_PASSWORD]
          message: |
            {{time:yyyy-MM-dd HH:mm:ss}}+00:00 [ERROR] [Entrypoint]: Database is uninitialized and password option is not specified
                You need to specify one of the following as an environment variable:
                - MYSQL_ROOT_PASSWORD
                - MYSQL_ALLOW_EMPTY_PASSWORD
                - MYSQL_RANDOM_ROOT_PASSWORD
      logs: "{{time:yyyy-MM-dd HH:mm:ss}}+00:00 [Note] [Entrypoint]: Initializing database files\n"
      startSeconds: "12"
      readyLogs: "{{time:yyyy-MM-dd HH:mm:ss}} [System] mysqld: ready for connections. Version: '{{version}}'  port: 3306\n"
      ports: [{port: 3306, protocol: tcp}]
      cpu: 8m
      memory: 350Mi
      stop: {afterSeconds: "2", logs: "{{time:yyyy-MM-dd HH:mm:ss}} [System] mysqld: Shutdown complete\n"}
  - name: mariadb
    description: Port 3306; needs MARIADB_ROOT_PASSWORD
    newest: "13.9"
    version: 12.0.2
    sizeMegabytes: 105
    base: ubuntu
    programs: [mysql, mysqladmin, mariadb-admin, healthcheck.sh, docker-entrypoint.sh]
    cmd: [mariadbd]
    files: {/var/lib/mysql/: ""}
    main:
      needs:
        - anyVariable: [MARIADB_ROOT_PASSWORD, MARIADB_ALLOW_EMPTY_ROOT_PASSWORD, MARIADB_RANDOM_ROOT_PASSWORD,
                        MYSQL_ROOT_PASSWORD, MYSQL_ALLOW_EMPTY_PASSWORD, MYSQL_RANDOM_ROOT_PASSWORD]
          message: |
            {{time:yyyy-MM-dd HH:mm:ss}}+00:00 [ERROR] [Entrypoint]: Database is uninitialized and password option is not specified
                You need to specify one of MARIADB_ROOT_PASSWORD, MARIADB_ALLOW_EMPTY_ROOT_PASSWORD and MARIADB_RANDOM_ROOT_PASSWORD
      startSeconds: "6"
      readyLogs: "{{time:yyyy-MM-dd HH:mm:ss}} 0 [Note] mariadbd: ready for connections.\n"
      ports: [{port: 3306, protocol: tcp}]
      memory: 110Mi
      stop: {afterSeconds: "1"}
  - name: mongo
    description: Port 27017
    newest: "9.9"
    sizeMegabytes: 290
    base: ubuntu
    programs: [mongosh, mongo, docker-entrypoint.sh]
    cmd: [mongod]
    files: {/data/db/: ""}
    main:
      parameters: {port: {argument: '--port[ =](\d+)', default: "27017"}}
      startSeconds: "3"
      readyLogs: "{\"s\":\"I\",\"c\":\"NETWORK\",\"msg\":\"Waiting for connections\",\"attr\":{\"port\":{{port}} }}\n"
      ports: [{port: "{{port}}", protocol: tcp}]
      cpu: 6m
      memory: 90Mi
      stop: {afterSeconds: "1"}
  - name: cassandra
    aliases: [gcr.io/google-samples/cassandra]
    description: Ports 9042 and 7000, after 30 s; needs 700Mi
    sizeMegabytes: 160
    base: ubuntu
    cmd: [cassandra, -f]
    main:
      startSeconds: "30"
      readyLogs: "INFO  [main] Starting listening for CQL clients on /0.0.0.0:9042\n"
      ports: [{port: 9042, protocol: tcp}, {port: 7000, protocol: tcp}]
      cpu: 20m
      memory: 700Mi
      stop: {afterSeconds: "5", code: 143}
  - name: rabbitmq
    description: Ports 5672 and 15672, after 8 s
    newest: "4.9"
    sizeMegabytes: 115
    base: ubuntu
    programs: [rabbitmq-diagnostics]
    cmd: [rabbitmq-server]
    main:
      startSeconds: "8"
      readyLogs: "{{time:yyyy-MM-dd HH:mm:ss}} [info] Server startup complete\n"
      ports: [{port: 5672, protocol: tcp}, {port: 15672, routes: [{body: "<title>RabbitMQ Management</title>\n"}]}]
      cpu: 10m
      memory: 120Mi
      stop: {afterSeconds: "2"}
  - name: elasticsearch
    aliases: [docker.elastic.co/elasticsearch/elasticsearch]
    description: Port 9200, after 25 s; needs 1200Mi
    newest: "9.20"
    sizeMegabytes: 700
    base: ubuntu
    tools: [curl]
    user: 1000
    main:
      startSeconds: "25"
      readyLogs: "[INFO ][o.e.n.Node] [{{hostname}}] started\n"
      ports: [{port: 9200, routes: [{body: "{\"name\": \"{{hostname}}\", \"status\": \"green\"}\n"}]}, {port: 9300, protocol: tcp}]
      cpu: 25m
      memory: 1200Mi
      stop: {afterSeconds: "2", code: 143}
  - name: registry.k8s.io/etcd
    aliases: [quay.io/coreos/etcd]
    description: gRPC health on port 2379
    newest: "3.9"
    sizeMegabytes: 57
    base: scratch
    cmd: [/usr/local/bin/etcd]
    main:
      startSeconds: "1"
      readyLogs: "{\"level\":\"info\",\"msg\":\"ready to serve client requests\"}\n"
      ports: [{port: 2379, protocol: grpc}]
      cpu: 10m
      memory: 24Mi
      stop: {}

  # Agents and monitoring
  - name: fluent/fluent-bit
    aliases: [cr.fluentbit.io/fluent/fluent-bit]
    description: A log agent, without a shell
    sizeMegabytes: 45
    base: scratch
    entrypoint: [/fluent-bit/bin/fluent-bit]
    main:
      logs: "Fluent Bit v{{version}}\n[{{time:yyyy/MM/dd HH:mm:ss}}] [ info] [engine] started (pid=1)\n"
      ports: [{port: 2020, routes: [{body: "ok\n"}]}]
      cpu: 2m
      stop: {afterSeconds: "1"}
  - name: fluentd
    aliases: [fluent/fluentd, fluent/fluentd-kubernetes-daemonset, quay.io/fluentd_elasticsearch/fluentd,
              registry.k8s.io/fluentd-elasticsearch, registry.k8s.io/fluentd-gcp]
    description: A log agent
    sizeMegabytes: 90
    base: debian
    cmd: [fluentd]
    main:
      startSeconds: "2"
      readyLogs: "{{time:yyyy-MM-dd HH:mm:ss}} +0000 [info]: #0 fluentd worker is now running worker=0\n"
      ports: [{port: 24224, protocol: tcp}]
      cpu: 4m
      memory: 60Mi
      stop: {afterSeconds: "1"}
  - name: prom/prometheus
    aliases: [quay.io/prometheus/prometheus]
    description: Port 9090; it scrapes nothing
    sizeMegabytes: 120
    base: busybox
    user: 65534
    entrypoint: [/bin/prometheus]
    main:
      startSeconds: "2"
      readyLogs: "level=INFO msg=\"Server is ready to receive web requests.\"\n"
      ports: [{port: 9090, routes: [{body: "Prometheus Server is Ready.\n"}]}]
      cpu: 5m
      memory: 60Mi
      stop: {}
  - name: prom/node-exporter
    aliases: [quay.io/prometheus/node-exporter]
    description: Port 9100
    sizeMegabytes: 12
    base: busybox
    user: 65534
    entrypoint: [/bin/node_exporter]
    main:
      logs: "level=INFO msg=\"Listening on\" address=[::]:9100\n"
      ports: [{port: 9100, routes: [{body: "node_exporter_build_info{version=\"{{version}}\"} 1\n"}]}]
      memory: 10Mi
      stop: *goDefault
  - name: grafana/grafana
    description: Port 3000
    sizeMegabytes: 190
    tools: [bash, curl]
    user: 472
    main:
      startSeconds: "4"
      readyLogs: "logger=http.server level=info msg=\"HTTP Server Listen\" address=[::]:3000\n"
      ports: [{port: 3000, routes: [{path: /api/health, body: "{\"database\": \"ok\"}\n"}, {body: "<title>Grafana</title>\n"}]}]
      cpu: 5m
      memory: 90Mi
      stop: {}
  - name: envoyproxy/envoy
    description: Ports 10000 and 9901; it forwards nothing
    sizeMegabytes: 60
    base: ubuntu
    cmd: [envoy]
    main:
      logs: "[info][main] starting main dispatch loop\n"
      ports: [{port: 9901, routes: [{body: "LIVE\n"}]}, {port: 10000, routes: [{status: 503, body: no healthy upstream}]}]
      cpu: 3m
      memory: 20Mi
      stop: {}

  # The Kubernetes documentation's examples
  - name: registry.k8s.io/e2e-test-images/agnhost
    description: liveness, netexec, serve-hostname, grpc-health-checking and pause
    newest: "2.80"
    sizeMegabytes: 52
    tools: *networkTools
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
      stop: *goDefault
  - name: registry.k8s.io/goproxy
    description: Accepts connections on port 8080
    sizeMegabytes: 2
    base: scratch
    entrypoint: [/goproxy]
    main: {ports: [{port: 8080, protocol: tcp}], stop: *goDefault}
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
    main: {ports: [{port: 80, routes: [{body: "<pre>\n</pre>\n"}]}], stop: *goDefault}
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

  # Apps for exercises. Each takes its port from PORT.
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
          routes: [{afterSeconds: "{{healthy}}", status: 500, body: "deadlocked\n"}, {body: "ok\n"}]
  - name: registry.example.com/localhost-only
    description: Listens on BIND_ADDRESS (127.0.0.1), where only its own Pod can reach it
    tools: [curl]
    main:
      <<: *web
      parameters: {port: *port, address: {variable: BIND_ADDRESS, default: 127.0.0.1}}
      readyLogs: "{{time:yyyy-MM-dd'T'HH:mm:ss'Z'}} INFO listening on {{address}}:{{port}}\n"
      ports: [{port: "{{port}}", address: "{{address}}", routes: [{body: "ok\n"}]}]
