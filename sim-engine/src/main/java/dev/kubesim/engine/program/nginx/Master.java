package dev.kubesim.engine.program.nginx;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.node.image.Image;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.nginx.config.Configuration;
import dev.kubesim.engine.program.nginx.config.Invocation;
import dev.kubesim.engine.program.nginx.http.Workers;
import dev.kubesim.engine.program.web.ConfigFiles;
import dev.kubesim.engine.program.web.Version;

/** The state of nginx's master process. */
@Stored("nginx")
final class Master {
    enum Stage {
        /** It has read its configuration, and waits for its ports. */
        BINDING,
        /** It is the child that a daemon leaves behind, before its first step. */
        DETACHED,
        /** It took over from an earlier version of the lab, with its ports open, and has not yet taken a step. */
        ADOPTED,
        SERVING,
        /** It holds its ports, but has no worker to take a connection. */
        DESERTED,
        STOPPING
    }

    Stage stage = Stage.BINDING;
    Invocation invocation = new Invocation("", "", "", false);

    /** As {@link ConfigFiles#toKeep} gives them. */
    JsonObject files = JsonObject.EMPTY;

    /** By {@link Check.KeyPair#name}, each chain as it was when the configuration was read, in PEM. */
    JsonObject certificates = JsonObject.EMPTY;

    Workers workers = new Workers();

    /** When the wait of its stage is over. */
    long dueMillis;

    int bindAttempts;

    Configuration configuration(ProgramContext context) {
        Image image = context.image();
        return Configuration.of(
                ConfigFiles.ofKept(files, image), invocation, new Version(image.version()), context.process());
    }
}
