package dev.kubesim.engine.machine;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.files.Layer;
import dev.kubesim.engine.text.Bytes;

/** What a machine's disk holds from the start: the outline of a node's system, with the files that name it. */
final class SystemFiles {
    private static final String FOLDERS =
            "/boot /etc/cni/net.d /etc/kubernetes/manifests /etc/kubernetes/pki /etc/ssl/certs"
                    + " /home /lib/modules /mnt /opt/cni/bin /proc /srv /sys/fs/cgroup /usr/bin /var/lib/containerd /var/lib/kubelet"
                    + " /var/log/containers /var/log/pods";
    private static final String EMPTY_FILES =
            "/etc/localtime /etc/resolv.conf /run/containerd/containerd.sock /run/xtables.lock";
    private static final String DEVICES = "/dev/fuse /dev/kmsg /dev/net/tun /dev/null /dev/urandom /dev/zero";

    private static final Layer COMMON = common();

    private SystemFiles() {}

    static Layer of(String machine) {
        return COMMON.extend()
                .file("/etc/hostname", machine + "\n")
                .file(
                        "/etc/machine-id",
                        Hashing.sha256().hashString(machine, UTF_8).toString().substring(0, 32) + "\n")
                .build();
    }

    static boolean has(String path) {
        return COMMON.get(path) != null;
    }

    private static Layer common() {
        Layer.Builder layer = Layer.EMPTY.extend();
        Splitter words = Splitter.on(' ');
        words.split(FOLDERS).forEach(path -> layer.directory(path, 0755));
        words.split(EMPTY_FILES).forEach(path -> layer.file(path, ""));
        // A device holds its name, by which it is known wherever it is mounted.
        words.split(DEVICES)
                .forEach(path ->
                        layer.put(path, new Inode(Inode.Type.DEVICE, Bytes.utf8(FilePaths.name(path)), 0666, 0, 0, 0)));
        return layer.directory("/root", 0700)
                .directory("/tmp", 01777)
                .file("/var/run/containerd/containerd.sock", "")
                .file("/etc/group", "root:x:0:\n")
                .file("/etc/hosts", "127.0.0.1\tlocalhost\n")
                .file("/etc/os-release", "NAME=\"KubeSim Linux\"\nPRETTY_NAME=\"KubeSim Linux\"\nID=kubesim\n")
                .file("/etc/passwd", "root:x:0:0:root:/root:/bin/sh\n")
                .file("/etc/timezone", "Etc/UTC\n")
                .put("/etc/shadow", Inode.file(Bytes.utf8("root:*:20000:0:99999:7:::\n"), 0640))
                .build();
    }
}
