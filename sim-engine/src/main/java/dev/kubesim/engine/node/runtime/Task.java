package dev.kubesim.engine.node.runtime;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of an image's programs, running in a container. */
final class Task {
    int pid;
    String program = "";
    String behavior = "";
    Stage stage = Stage.STARTING;
    long startedAtMillis;
    long readyAtMillis;
    long stopAtMillis;

    /** The values of the behaviour's parameters. */
    JsonObject parameters = JsonObject.EMPTY;

    /** Those found in its configuration, each {@code {path, status, body}}. */
    JsonArray routes = JsonArray.EMPTY;

    String directory = "/";
    long cpuMillis;
    long memoryBytes;
    long leakBytesPerSecond;
    int cpuMillisPerRequest;

    /** Each port that it listens on once it is ready. */
    List<Binding> bindings = List.of();

    enum Stage {
        STARTING,
        LISTENING,
        STOPPING
    }

    /** @param port {@link #EVERY_PORT}, or 0 if it was given none */
    record Binding(int port, boolean loopbackOnly) {
        static final int EVERY_PORT = -1;

        boolean accepts(int wanted, boolean fromLoopback) {
            return (port == wanted || port == EVERY_PORT) && (fromLoopback || !loopbackOnly);
        }
    }

    /** The binding that takes this connection. */
    @Nullable
    Binding bindingFor(int port, boolean fromLoopback) {
        return stage == Stage.LISTENING
                ? Iterables.find(bindings, binding -> binding.accepts(port, fromLoopback), null)
                : null;
    }
}
