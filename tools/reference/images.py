"""Writes the machine's images, as one archive for containerd, to standard output: images.py BUILT BIN.

They hold the real programs, from Debian and conda-forge, under the names of the published images.
nginx has that image's folders, user and log links, but not its entrypoint scripts.
"""

import hashlib
import io
import json
import pathlib
import subprocess
import sys
import tarfile

BUILT, BIN = map(pathlib.Path, sys.argv[1:3])
PATH = "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
PAUSE = """#include <signal.h>
#include <unistd.h>
static void stop(int signal) { _exit(0); }
int main(void) { signal(SIGTERM, stop); signal(SIGINT, stop); signal(SIGCHLD, SIG_IGN); for (;;) pause(); }
"""
NGINX = """
echo nginx:x:101:101::/nonexistent:/bin/false >>etc/passwd; echo nginx:x:101: >>etc/group
mkdir -p var/cache/nginx; rm -r etc/nginx/sites-*; rm -f var/log/nginx/*
ln -s /dev/stdout var/log/nginx/access.log; ln -s /dev/stderr var/log/nginx/error.log
echo 'user nginx; worker_processes 1; error_log /var/log/nginx/error.log notice; pid /run/nginx.pid;
events {}
http {
    client_body_temp_path /var/cache/nginx/client_temp;
    proxy_temp_path /var/cache/nginx/proxy_temp; fastcgi_temp_path /var/cache/nginx/fastcgi_temp;
    uwsgi_temp_path /var/cache/nginx/uwsgi_temp; scgi_temp_path /var/cache/nginx/scgi_temp;
    access_log /var/log/nginx/access.log;
    include /etc/nginx/mime.types;
    include /etc/nginx/conf.d/*.conf;
}' >etc/nginx/nginx.conf
echo 'server { listen 80; root /usr/share/nginx/html; }' >etc/nginx/conf.d/default.conf
"""
BUSYBOX = """
mkdir -p bin etc root; mkdir -m 1777 tmp; cp ../root/usr/bin/busybox bin/
for applet in $(bin/busybox --list); do [ -e bin/$applet ] || ln bin/busybox bin/$applet; done
printf 'root:x:0:0:root:/root:/bin/sh\\nnobody:x:65534:65534:nobody:/home:/bin/false\\n' >etc/passwd
printf 'root:x:0:\\nnobody:x:65534:\\n' >etc/group
"""
archive = tarfile.open(fileobj=sys.stdout.buffer, mode="w|")
manifest: list[dict[str, object]] = []


def add(content: bytes, name: str | None = None) -> str:
    digest = hashlib.sha256(content).hexdigest()
    entry = tarfile.TarInfo(name or digest)
    entry.size = len(content)
    archive.addfile(entry, io.BytesIO(content))
    return digest


def layer(name: str, script: str, stdin: str = "") -> str:
    folder = BUILT / name
    folder.mkdir(exist_ok=True)
    subprocess.run(["sh", "-ec", script], cwd=folder, input=stdin, text=True, check=True)
    return add(subprocess.check_output(["tar", "-c", "--numeric-owner", "--exclude=./dev/*", "-C", folder, "."]))


def program(path: pathlib.Path) -> str:
    return layer(f"layer-{path.name}", f"install -D {path} usr/local/bin/{path.name}")


def image(name: str, layers: list[str], **config: object) -> None:
    described = {
        "architecture": "amd64",
        "os": "linux",
        "config": {"Env": [PATH], **config},
        "rootfs": {"type": "layers", "diff_ids": [f"sha256:{digest}" for digest in layers]},
    }
    manifest.append({"Config": add(json.dumps(described).encode()), "RepoTags": [name], "Layers": layers})


debian = layer("nginx", NGINX)
image("nginx:1.26", [debian], Cmd=["nginx", "-g", "daemon off;"], StopSignal="SIGQUIT")
image("busybox:1.37", [layer("layer-busybox", BUSYBOX)], Cmd=["sh"])
image(
    "registry.k8s.io/pause:3.10.1",
    [layer("layer-pause", "cc -static -x c -o pause -", PAUSE)],
    Entrypoint=["/pause"],
    User="65535",
)
for server in ("kube-apiserver", "kube-controller-manager", "kube-scheduler", "kube-proxy"):
    image(f"registry.k8s.io/{server}:v1.34.3", [debian, program(BIN / server)])
image("registry.k8s.io/build-image/debian-base:bookworm-v1.0.6", [debian])  # what recycles a volume
image("registry.k8s.io/etcd:3.5.16-0", [debian, program(BUILT / "root/usr/bin/etcd")])
image(
    "registry.k8s.io/coredns/coredns:v1.8.4", [debian, program(BUILT / "coredns/bin/coredns")], Entrypoint=["coredns"]
)
add(json.dumps(manifest).encode(), "manifest.json")
archive.close()
