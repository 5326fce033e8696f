# nginx and Apache.

images:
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

programs:
  nginx:
    - when: '^-[vV]$'
      script: 'echo "nginx version: nginx/{{version}}" >&2'
    - when: '^-[tT]\b'
      script: |
        echo "nginx: the configuration file /etc/nginx/nginx.conf syntax is ok" >&2
        echo "nginx: configuration file /etc/nginx/nginx.conf test is successful" >&2
        if [ "$1" = -T ]; then cat /etc/nginx/nginx.conf /etc/nginx/conf.d/*.conf; fi
    - when: '^-s (quit|stop)$'
      script: kill 1
    - when: '^-s reload$'
      script: kill -HUP 1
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
