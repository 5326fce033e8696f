package dev.kubesim.engine.program.httpd;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.web.ConfigFiles;
import dev.kubesim.engine.shell.files.User;
import java.util.List;

/** The state of httpd's parent process. */
@Stored("httpd")
final class Parent {
    enum Stage {
        /** It is the child that a daemon leaves behind, before its first step. */
        DETACHED,
        /** It took over from an earlier version of the lab, with its ports open, and has not yet taken a step. */
        ADOPTED,
        SERVING,
        STOPPING
    }

    Stage stage = Stage.DETACHED;
    Invocation invocation = new Invocation("", "", List.of(), JsonObject.EMPTY, false);

    /** As {@link ConfigFiles#toKeep} gives them. */
    JsonObject files = JsonObject.EMPTY;

    /** Whom its workers run as. */
    User user = User.ROOT;

    long stopAtMillis;

    Settings settings(ProgramContext context) {
        return Settings.of(ConfigFiles.ofKept(files, context.image()), invocation, context.process());
    }
}
