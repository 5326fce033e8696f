package dev.kubesim.engine.shell;

import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.files.Layer;
import dev.kubesim.engine.shell.interpreter.ShellProgram;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.Bytes;
import java.util.List;

/** The layers that container images are built on. */
public final class BaseImages {
    /** Tools that one installs on purpose. An image that has one adds it by name. */
    private static final List<String> EXTRAS = List.of("column", "envsubst", "jq", "nano", "sudo", "tree", "vim", "yq");

    /** What the runtime gives even an empty image: devices and mount points. */
    public static final Layer SCRATCH = scratch();

    /** {@code sh} and the utilities. */
    public static final Layer BUSYBOX =
            unix().program("/usr/bin/ash", ShellProgram.NAME).build();

    /** {@code sh}, {@code bash} and the utilities. */
    public static final Layer DEBIAN = unix().program("/usr/bin/bash", ShellProgram.NAME)
            .program("/usr/bin/dash", ShellProgram.NAME)
            .build();

    private BaseImages() {}

    private static Layer scratch() {
        Layer.Builder layer = Layer.EMPTY.extend();
        Inode device = new Inode(Inode.Type.DEVICE, Bytes.EMPTY, 0666, 0, 0, 0);
        List.of("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom").forEach(path -> layer.put(path, device));
        return layer.directory("/dev/fd", 0755)
                .symlink("/dev/stdin", "/dev/fd/0")
                .symlink("/dev/stdout", "/dev/fd/1")
                .symlink("/dev/stderr", "/dev/fd/2")
                .symlink("/proc/self/fd", "/dev/fd")
                .directory("/dev/shm", 01777)
                .directory("/tmp", 01777)
                .directory("/etc", 0755)
                .directory("/sys", 0555)
                .build();
    }

    private static Layer.Builder unix() {
        Layer.Builder layer = SCRATCH.extend();
        List.of("/home", "/mnt", "/opt", "/usr/local/bin", "/usr/sbin", "/var/lib", "/var/log")
                .forEach(path -> layer.directory(path, 0755));
        return layer.directory("/root", 0700)
                .directory("/var/tmp", 01777)
                .symlink("/bin", "usr/bin")
                .symlink("/sbin", "usr/sbin")
                .file(
                        "/etc/passwd",
                        "root:x:0:0:root:/root:/bin/sh\nnobody:x:65534:65534:nobody:/nonexistent:/bin/false\n")
                .file("/etc/group", "root:x:0:\nnogroup:x:65534:\n")
                .program("/usr/bin/sh", ShellProgram.NAME)
                .programs(StandardPrograms.BUILTINS_AS_PROGRAMS)
                .programs(StandardPrograms.UTILITIES.stream()
                        .map(Utility::name)
                        .filter(name -> !EXTRAS.contains(name))
                        .toList());
    }
}
