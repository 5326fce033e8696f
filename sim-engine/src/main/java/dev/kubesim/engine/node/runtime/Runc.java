package dev.kubesim.engine.node.runtime;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Executable;
import dev.kubesim.engine.text.Bytes;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where runc fails before a container's program has begun, and what containerd says then. */
public final class Runc {
    public static final String OUT_OF_MEMORY = "container init was OOM-killed (memory limit too low?)";

    /** runc's own process runs within the container's limit, and a real one did not fit in this. */
    private static final long TOO_LITTLE_BYTES = 6 << 20;

    private static final int MAX_SHEBANG_LENGTH = 256;

    private Runc() {}

    /** @param limitBytes 0 for none */
    public static boolean isTooLittleMemory(long limitBytes) {
        return limitBytes > 0 && limitBytes <= TOO_LITTLE_BYTES;
    }

    static void checkVariables(Map<String, String> variables) throws StartError {
        for (Map.Entry<String, String> variable : variables.entrySet()) {
            if (variable.getValue().indexOf(0) >= 0) {
                throw StartError.duringInit(
                        "invalid environment variable \"" + variable.getKey() + "\": value contains nul byte (\\x00)");
            }
        }
    }

    public static String duringInit(String cause) {
        return "error during container init: " + cause;
    }

    public static String cannotStart(String cause) {
        return "failed to create containerd task: failed to create shim task: OCI runtime create failed: "
                + "runc create failed: unable to start container process: " + cause + ": unknown";
    }

    /**
     * The line that a container logs if its command is there but the kernel cannot run it. Only a shell would run a script
     * that has no "#!", and a line that ends in a carriage return names no interpreter that exists.
     */
    static Optional<String> failedExec(FileAccess files, String command, @Nullable String searchPath) {
        String path = Executable.search(files, command, searchPath).orElse(null);
        if (path == null || files.stat(path).type() != Inode.Type.FILE) {
            return Optional.empty();
        }
        Bytes script = files.stat(path).content();
        String start =
                script.slice(0, Math.min(script.size(), MAX_SHEBANG_LENGTH)).text();
        if (!start.startsWith("#!")) {
            return Optional.of("exec " + path + ": exec format error");
        }
        String interpreter = Iterables.getFirst(
                Splitter.on(CharMatcher.anyOf(" \t\n")).omitEmptyStrings().split(start.substring(2)), "");
        return files.exists(requireNonNull(interpreter))
                ? Optional.empty()
                : Optional.of("exec " + path + ": no such file or directory");
    }
}
