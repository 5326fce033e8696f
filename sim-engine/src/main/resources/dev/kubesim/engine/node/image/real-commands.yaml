# Commands that the real thing has. Where a lab does not find one of them, it gives a notice. Names are set apart by spaces.

# What a computer for Kubernetes work may well have.
terminal: >
  +gnu +debian helm helmfile kustomize kubeadm kubelet crictl ctr nerdctl etcd etcdctl etcdutl minikube kind k3s k3d microk8s k9s kubectx kubens
  krew stern kubeseal kubeconform kubeval kube-bench kubesec kompose skaffold tilt istioctl linkerd cilium calicoctl argocd argo flux
  velero oc tkn kn kyverno opa conftest falco trivy cosign syft grype docker docker-compose podman buildah skopeo crane containerd runc
  git gh openssl cfssl cfssljson easyrsa keytool htpasswd gpg ssh scp sftp ssh-keygen rsync python python2 python3 pip pip3 node npm npx
  yarn go java javac mvn gradle ruby php gcc g++ cc make cargo dotnet terraform tofu pulumi ansible ansible-playbook vault aws eksctl az
  gcloud gsutil doctl systemctl journalctl yum dnf apk brew snap top htop free uptime vmstat iostat lsof strace pstree tcpdump nmap
  iptables iptables-save ip6tables nft ipvsadm conntrack ip ifconfig netstat ss route arp traceroute tracepath mtr telnet socat ncat
  netcat host whois grpcurl http ab hey wrk siege k6 fortio psql mysql mariadb redis-cli mongo mongosh sqlite3 nginx zip unzip bzip2 xz
  file bc dc hexdump strings patch man emacs tmux screen zsh fish crontab at sysctl modprobe lsmod apparmor_parser aa-status getcap
  capsh lsb_release hostnamectl xdg-open bat rg fzf yamllint nvidia-smi

# Lists that several bases or images share, which they name after a "+".
sets:
  applets: >
    addgroup adduser arch arp arping ash bc blkid blockdev brctl bunzip2 busybox bzcat bzip2 cal chgrp chpasswd chroot cksum cpio crond
    crontab dc delgroup deluser dmesg dnsdomainname dos2unix expand factor fallocate fdisk flock free fsync fuser getopt groups gunzip
    gzip halt hd hexdump hostid hwclock ifconfig ifdown ifup inotifyd install ionice iostat ip ipaddr ipcalc ipcrm ipcs iplink iproute
    killall5 link logger login losetup lsmod lsof lspci lzcat lzma mkfifo mknod mkpasswd mkswap modprobe mount mountpoint mpstat
    netstat nice nmeter nsenter ntpd od passwd pidof ping6 pmap poweroff pscan pstree pwdx reboot renice reset route run-parts sendmail
    setpriv setsid sha3sum shred split strings stty su sum swapoff swapon sysctl syslogd time top traceroute traceroute6 truncate tty
    udhcpc umount unexpand unix2dos unlink unlzma unshare unxz unzip uptime usleep uudecode uuencode whois xzcat zcat
  gnu: >
    arch b2sum base32 basenc blkid blockdev chage chcon chgrp chpasswd chroot chrt chsh cksum csplit diff3 dir dircolors dmesg
    dnsdomainname expand factor fallocate findmnt flock fmt getconf getent getopt gpasswd groupadd groupdel groupmod groups gunzip gzip
    hostid iconv install ionice ipcmk ipcrm ipcs join ldconfig ldd link locale logger login logname losetup lsblk lscpu lsipc lslocks
    lsmem lsns mkfifo mkfs mknod mkswap mount mountpoint namei newgrp nice nsenter numfmt od passwd pidof pr prlimit renice reset
    runuser script sdiff setpriv setsid sha224sum sha384sum shred split stdbuf stty su sum swapoff swapon taskset tput truncate tsort
    tty umount unexpand unlink unshare update-alternatives useradd userdel usermod users vdir whereis who zcat zdiff zgrep
  debian: >
    apt apt-cache apt-get apt-mark dpkg dpkg-deb dpkg-query dpkg-reconfigure mawk perl run-parts service start-stop-daemon killall5
  procps: free pgrep pkill pmap ps pwdx sysctl top uptime vmstat w watch
  buildpack-deps: +procps bzip2 cc curl file g++ gcc git gpg make openssl patch python3 scp ssh unzip wget xz

bases:
  busybox: >
    +applets ar base32 chattr chrt crc32 ed ftpd ftpget ftpput httpd last logname lsattr man patch script start-stop-daemon taskset tc
    tcpsvd telnet telnetd tftp ts users w who xz
  alpine: +applets apk getconf getent iconv ldconfig ldd
  debian: +gnu +debian
  ubuntu: +gnu +debian +procps
  redhat: +gnu dnf gpg rpm yum

# By the name of the entry, besides those of its base.
images:
  nicolaka/netshoot: >
    ab bird bridge calicoctl conntrack ctop dhcping drill ethtool file fortio fping git grpcurl htpasswd http iftop iperf iperf3 ipset
    iptables iptables-save ipvsadm ltrace mtr netcat nft ngrep nmap nping nstat openssl perl pip python python3 scapy scp snmpget socat
    speedtest-cli ss ssh strace swaks tc tcpdump tcptraceroute telnet termshark tracepath trip tshark websocat zsh
  wbitt/network-multitool: ethtool mtr openssl perl rsync scp ss ssh tcpdump tcptraceroute telnet tracepath
  registry.k8s.io/e2e-test-images/agnhost: iperf ss
  python: +buildpack-deps pip pip3 pydoc python
  node: +buildpack-deps corepack node nodejs npm npx yarn
  golang: +procps cc curl g++ gcc git go gofmt make openssl ssh wget
  perl: +buildpack-deps cpan cpanm
  eclipse-temurin: jar java javac jshell keytool openssl
  nvidia/cuda: nvidia-smi
  php: apache2ctl apachectl a2enmod docker-php-ext-enable docker-php-ext-install gcc make openssl pear pecl php
  wordpress: apache2ctl apachectl a2enmod openssl php
  nginx: nginx-debug njs openssl
  nginxinc/nginx-unprivileged: nginx-debug njs openssl
  httpd: ab apachectl htdigest htpasswd openssl rotatelogs
  tomcat: catalina.sh jar java keytool openssl
  redis: redis-benchmark redis-check-aof redis-check-rdb redis-sentinel
  postgres: >
    createdb createuser dropdb dropuser gosu initdb openssl pg_basebackup pg_controldata pg_ctl pg_dump pg_dumpall pg_restore pgbench
    reindexdb vacuumdb
  mysql: gosu mysqldump mysqlsh openssl
  mariadb: gosu mariadb-backup mariadb-check mariadb-dump mariadb-show mariadb-upgrade openssl
  mongo: +procps gosu mongo mongodump mongoexport mongoimport mongorestore mongos mongostat mongotop openssl
  cassandra: +procps cqlsh java nodetool python3
  rabbitmq: openssl rabbitmq-plugins rabbitmq-queues rabbitmqadmin rabbitmqctl
  elasticsearch: elasticsearch-certutil elasticsearch-keystore elasticsearch-plugin
  registry.k8s.io/etcd: etcdctl etcdutl
  fluentd: fluent-cat fluent-gem gem ruby
  prom/prometheus: promtool
  grafana/grafana: grafana grafana-cli
  gcr.io/google-samples/kubernetes-bootcamp: node npm
  gcr.io/google-samples/node-hello: node npm
