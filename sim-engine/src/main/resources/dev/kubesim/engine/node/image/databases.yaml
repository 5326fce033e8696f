# SQL databases, Redis, and the apps that keep their data in them.

images:
  - name: redis
    aliases: [registry.k8s.io/redis, bitnami/redis, valkey/valkey]
    description: Redis on port 6379, and redis-cli
    newest: "9.9"
    version: 8.2.1
    sizeMegabytes: 43
    base: debian
    programs: [redis-server, redis-cli, redis-entrypoint]
    workingDir: /data
    entrypoint: [docker-entrypoint.sh]
    cmd: [redis-server]
  - name: gcr.io/google-samples/gb-redis-follower
    description: The guestbook's replica of redis-leader
    sizeMegabytes: 38
    base: debian
    programs: [redis-server, redis-cli, redis-entrypoint]
    workingDir: /data
    entrypoint: [docker-entrypoint.sh]
    cmd: [/run.sh]
    files:
      /run.sh: |
        #!/bin/sh
        leader=redis-leader
        [ "$GET_HOSTS_FROM" != env ] || leader=$REDIS_LEADER_SERVICE_HOST
        exec redis-server --replicaof $leader 6379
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
  - name: gcr.io/google-samples/gb-frontend
    description: The guestbook's front end, on port 80
    sizeMegabytes: 340
    base: debian
    tools: [curl, ps]
    programs: [apache2-foreground]
    cmd: [apache2-foreground]
    files: {/var/www/html/index.html: "<title>Guestbook</title>\n"}

programs:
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

packages:
  redis-entrypoint:
    commands: {/usr/lib/redis-entrypoint: redis-entrypoint}
    files: {/usr/local/bin/docker-entrypoint.sh: "#!/usr/lib/redis-entrypoint\n"}
    links: {/usr/local/bin/redis-server: /usr/bin/redis-server, /usr/local/bin/redis-cli: /usr/bin/redis-cli}
    folders: {/data: 999 755}
    accounts: ["redis:x:999:999::/home/redis:/bin/sh"]
