package dev.kubesim.engine.node.runtime;

import com.google.common.collect.Iterables;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the runtime knows of a {@link ContainerProgram}'s process: what it uses, and its ports. The rest is the program's own state. */
final class Task {
    int pid;
    long startedAtMillis;
    long cpuMillis;
    long memoryBytes = Accounting.BARE_MEMORY_BYTES;
    long leakBytesPerSecond;
    int cpuMillisPerRequest;
    List<Binding> bindings = List.of();

    /** While it is not, it holds its ports but refuses connections. */
    boolean accepting = true;

    boolean isServing() {
        return accepting && !bindings.isEmpty();
    }

    /** The binding that takes this connection. */
    @Nullable
    Binding bindingFor(int port, boolean fromLoopback) {
        return accepting && port > 0
                ? Iterables.find(bindings, binding -> binding.accepts(port, fromLoopback), null)
                : null;
    }
}
