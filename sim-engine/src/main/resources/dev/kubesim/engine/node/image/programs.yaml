# Programs that images share. Each is a list of behaviours, and the first whose "when" fits the arguments runs.
# Arguments that none fits are refused with a message that says so. docs/images.md describes the fields.
# A stored lab knows what runs by its behaviour's name, which is "main" unless given. Scripts need none.
programs:
  docker-entrypoint.sh:
    - script: exec "$@"

  pause:
    - {cpu: "0", memory: 512Ki, stop: {logs: "Shutting down, got signal: Terminated\n"}}

  nginx:
    - when: '^-[vV]$'
      script: 'echo "nginx version: nginx/{{version}}" >&2'
    - when: '^-[tT]\b'
      script: |
        echo "nginx: the configuration file /etc/nginx/nginx.conf syntax is ok" >&2
        echo "nginx: configuration file /etc/nginx/nginx.conf test is successful" >&2
        if [ "$1" = -T ]; then cat /etc/nginx/nginx.conf /etc/nginx/conf.d/*.conf; fi
    - when: '^-s (quit|stop)$'
      script: pkill nginx
    - when: '^-s reload$'
      script: pkill -HUP -x nginx
    - when: '^$'
      script: nginx -g 'daemon off;' &
    - name: serve
      when: 'daemon +off'
      configuration: [/etc/nginx/nginx.conf, /etc/nginx/conf.d]
      configuredRoutes: 'location\s+(?:=\s*)?(/\S*)\s*\{[^{}]*?\breturn\s+(\d{3})\s*(?:''([^'']*)''|"([^"]*)")?'
      parameters:
        port: {configured: '(?m)^[^#\n]*\blisten\s+(?:[\d.]+:)?(\d+)[\s;]'}
        address: {configured: '(?m)^[^#\n]*\blisten\s+([\d.]+):\d+'}
        root: {configured: '(?m)^[^#\n]*\broot\s+(/[^\s;]*)', default: /usr/share/nginx/html}
        cache: {configured: 'client_body_temp_path\s+(/\S+)/', default: /var/cache/nginx}
      needs:
        - file: /etc/nginx/nginx.conf
          message: |
            nginx: [emerg] open() "/etc/nginx/nginx.conf" failed (2: No such file or directory)
        - writable: "{{cache}}"
          message: |
            nginx: [emerg] mkdir() "{{cache}}/client_temp" failed ({{errno}}: {{error}})
      logs: |
        /docker-entrypoint.sh: Configuration complete; ready for start up
        {{time:yyyy/MM/dd HH:mm:ss}} [notice] 1#1: using the "epoll" event method
        {{time:yyyy/MM/dd HH:mm:ss}} [notice] 1#1: nginx/{{version}}
        {{time:yyyy/MM/dd HH:mm:ss}} [notice] 1#1: start worker processes
      ports:
        - port: "{{port}}"
          address: "{{address}}"
          routes: [{files: "{{root}}"}]
          accessLog: |
            {{client}} - - [{{time:dd/MMM/yyyy:HH:mm:ss}} +0000] "{{method}} {{path}} HTTP/1.1" {{status}} {{bytes}} "-" "{{agent}}" "-"
      memory: 3Mi
      stop:
        afterSeconds: 100m
        logs: |
          {{time:yyyy/MM/dd HH:mm:ss}} [notice] 1#1: gracefully shutting down
          {{time:yyyy/MM/dd HH:mm:ss}} [notice] 1#1: exit

  httpd-foreground:
    - configuration: [/usr/local/apache2/conf/httpd.conf]
      parameters:
        port: {configured: '(?m)^\s*Listen\s+(?:\S+:)?(\d+)'}
        root: {configured: '(?m)^\s*DocumentRoot\s+"?([^"\s]+)', default: /usr/local/apache2/htdocs}
      needs:
        - writable: /usr/local/apache2/logs
          message: |
            ({{errno}}){{error}}: AH00099: could not create /usr/local/apache2/logs/httpd.pid
      logs: &apacheStarted |
        AH00558: httpd: Could not reliably determine the server's fully qualified domain name, using {{ip}}. Set the 'ServerName' directive globally to suppress this message
        [{{time:EEE MMM dd HH:mm:ss.SSSSSS yyyy}}] [mpm_event:notice] [pid 1] AH00489: Apache/2.4 (Unix) configured -- resuming normal operations
      ports:
        - port: "{{port}}"
          routes: [{files: "{{root}}"}]
          accessLog: &commonLog |
            {{client}} - - [{{time:dd/MMM/yyyy:HH:mm:ss}} +0000] "{{method}} {{path}} HTTP/1.1" {{status}} {{bytes}}
      memory: 6Mi
      stop: &apacheStopped
        afterSeconds: 200m
        logs: |
          [{{time:EEE MMM dd HH:mm:ss.SSSSSS yyyy}}] [mpm_event:notice] [pid 1] AH00492: caught SIGWINCH, shutting down gracefully

  apache2-foreground:
    - logs: *apacheStarted
      startSeconds: "1"
      ports: [{port: 80, routes: [{files: /var/www/html}], accessLog: *commonLog}]
      memory: 40Mi
      cpuMillisPerRequest: 15
      stop: *apacheStopped

  # BusyBox's, which goes to the background without -f.
  httpd:
    - name: serve
      when: '(^| )-v*f'
      parameters:
        port: {argument: '-[vf]*p ?(?:\S*:)?(\d+)', default: "80"}
        address: {argument: '-[vf]*p ?([\d.]+):\d+'}
        root: {argument: '-h ?(\S+)', default: "."}
      needs:
        - {file: "{{root}}", message: "httpd: can't change directory to '{{root}}': No such file or directory\n"}
      ports: [{port: "{{port}}", address: "{{address}}", routes: [{files: "{{root}}"}]}]
      memory: 512Ki
    - script: httpd -f "$@" &

  python: &python
    - when: '^(--version|-V)$'
      script: echo "Python {{version}}"
    - name: http-server
      when: '-m (http\.server|SimpleHTTPServer)'
      parameters:
        port: {argument: ' (\d+)(?: |$)', default: "8000"}
        address: {argument: '(?:--bind|-b)[ =](\S+)'}
        root: {argument: '(?:--directory|-d)[ =](\S+)', default: "."}
      startSeconds: 300m
      readyLogs: "Serving HTTP on 0.0.0.0 port {{port}} (http://0.0.0.0:{{port}}/) ...\n"
      ports:
        - port: "{{port}}"
          address: "{{address}}"
          routes: [{files: "{{root}}"}, {path: "=/", body: "<h1>Directory listing for /</h1>\n"}]
          accessLog: |
            {{client}} - - [{{time:dd/MMM/yyyy HH:mm:ss}}] "{{method}} {{path}} HTTP/1.1" {{status}} -
      memory: 12Mi
      cpuMillisPerRequest: 2
    - name: print
      when: '^-c print\((''[^'']*''|"[^"]*")\)$'
      parameters: {text: {argument: 'print\(.(.*).\)'}}
      exit: {logs: "{{text}}\n"}
    - &interpreterWithoutInput {name: no-input, when: '^$', exit: {}}
  python3: *python

  node:
    - when: '^(--version|-v)$'
      script: echo "v{{version}}"
    - *interpreterWithoutInput

  perl:
    - name: pi
      when: 'print bpi\(\d+\)'
      parameters: {digits: {argument: 'bpi\((\d+)\)'}}
      cpu: "1"
      memory: 12Mi
      exit: {afterSeconds: "4", logs: "{{pi:digits}}\n"}
    - when: '^(--version|-v)$'
      script: echo "This is perl, version {{version}}"
    - *interpreterWithoutInput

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

  redis-server:
    - when: '^(--version|-v)$'
      script: echo "Redis server v={{version}}"
    - configuration: [/usr/local/etc/redis, /etc/redis, /redis-master]
      parameters:
        port: {argument: '--port (\d+)', configured: '(?m)^port (\d+)', default: "6379"}
        address: {argument: '--bind (\S+)', configured: '(?m)^bind ([\d.]+)'}
      logs: |
        1:C {{time:dd MMM yyyy HH:mm:ss.SSS}} * Redis version={{version}}, bits=64, pid=1, just started
        1:M {{time:dd MMM yyyy HH:mm:ss.SSS}} * Running mode=standalone, port={{port}}.
      startSeconds: 100m
      readyLogs: "1:M {{time:dd MMM yyyy HH:mm:ss.SSS}} * Ready to accept connections tcp\n"
      ports: [{port: "{{port}}", address: "{{address}}", protocol: tcp}]
      cpu: 3m
      memory: 8Mi
      stop:
        afterSeconds: 100m
        logs: "1:M {{time:dd MMM yyyy HH:mm:ss.SSS}} # Redis is now ready to exit, bye bye...\n"

  # The database clients check that the server answers. They hold no data.
  redis-cli:
    - when: '(?i)(^| )ping$'
      parameters:
        host: {argument: '(?:^| )-h (\S+)', default: 127.0.0.1}
        port: {argument: '(?:^| )-p (\d+)', default: "6379"}
      needs:
        - {reachable: "{{host}}:{{port}}", message: "Could not connect to Redis at {{host}}:{{port}}: {{error}}\n"}
      exit: {logs: "PONG\n"}

  pg_isready:
    - parameters: &postgresServer
        host: {argument: '(?:^| )(?:-h ?|--host[ =])(\S+)', variable: PGHOST, default: localhost}
        port: {argument: '(?:^| )(?:-p ?|--port[ =])(\d+)', variable: PGPORT, default: "5432"}
      needs: [{reachable: "{{host}}:{{port}}", message: "{{host}}:{{port}} - no response\n", exitCode: 2}]
      exit: {logs: "{{host}}:{{port}} - accepting connections\n"}

  psql:
    - when: '(?i)-\w*c select 1;?( |$)'
      parameters: *postgresServer
      needs:
        - reachable: "{{host}}:{{port}}"
          message: "psql: error: connection to server at \"{{host}}\", port {{port}} failed: {{error}}\n"
          exitCode: 2
      exit: {logs: " ?column? \n----------\n        1\n(1 row)\n\n"}

  mongosh: &mongosh
    - when: '--eval .*\bping\b'
      parameters:
        host: {argument: '--host[ =]([^\s:]+)', default: 127.0.0.1}
        port: {argument: '--port[ =](\d+)', default: "27017"}
      needs: [{reachable: "{{host}}:{{port}}", message: "MongoNetworkError: connect to {{host}}:{{port}}: {{error}}\n"}]
      exit: {logs: "{ ok: 1 }\n"}
  mongo: *mongosh

  rabbitmq-diagnostics:
    - when: '(^| )(ping|status|check_running|check_port_connectivity|check_local_alarms)( |$)'
      needs: [{reachable: "localhost:5672", message: "Error: unable to reach node rabbit@{{hostname}}\n", exitCode: 69}]
      exit: {logs: "Node rabbit@{{hostname}} is running\n"}

  healthcheck.sh:
    - needs: [{reachable: "localhost:3306", message: "healthcheck connect failed\n"}]
      exit: {}

  mysqladmin: &mysqladmin
    - when: '(^| )(ping|status)( |$)'
      parameters: &mysqlServer
        host: {argument: '(?:^| )(?:-h ?|--host[ =])(\S+)', default: localhost}
        port: {argument: '(?:^| )(?:-P ?|--port[ =])(\d+)', default: "3306"}
      needs: [{reachable: "{{host}}:{{port}}", message: "mysqladmin: connect to server at '{{host}}' failed\n"}]
      exit: {logs: "mysqld is alive\n"}
  mariadb-admin: *mysqladmin

  mysql:
    - when: '(?i)-e select 1;?$'
      parameters: *mysqlServer
      needs:
        - reachable: "{{host}}:{{port}}"
          message: "ERROR 2003 (HY000): Can't connect to MySQL server on '{{host}}:{{port}}'\n"
      exit: {logs: "1\n1\n"}

  agnhost:
    - name: liveness
      when: '^liveness'
      ports:
        - port: 8080
          routes:
            - {path: /healthz, afterSeconds: "10", status: 500, body: "error: {{uptime}}"}
            - {path: /healthz, body: ok}
            - {path: /started, body: "{{uptime}}s"}
      stop: &goDefault {code: 2}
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
      stop: *goDefault
    - name: pause
      when: '^(pause)?$'
      logs: "Paused\n"
      stop: {}

  apt-get: &packageManager
    - script: 'echo "kubesim: packages cannot be installed; nicolaka/netshoot has the network tools" >&2; exit 100'
  apt: *packageManager
  apk: *packageManager
