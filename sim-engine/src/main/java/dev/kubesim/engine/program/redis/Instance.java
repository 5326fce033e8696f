package dev.kubesim.engine.program.redis;

import dev.kubesim.engine.node.runtime.Binding;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.database.Clocks;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.Bytes;
import java.time.format.DateTimeFormatter;

/** A server during one step. */
record Instance(ProgramContext context, Server server) {
    private static final DateTimeFormatter TIME = Clocks.pattern("dd MMM yyyy HH:mm:ss.SSS");

    Context process() {
        return context.process();
    }

    Configuration configuration() {
        return server.configuration;
    }

    long now() {
        return process().now();
    }

    /** @param message after "* " for a notice or "# " for a warning */
    void log(String message) {
        log(server.master == null ? 'M' : 'S', message);
    }

    void log(char role, String message) {
        String level = configuration().get("loglevel");
        if (level.equals("nothing") || (level.equals("warning") && message.startsWith("*"))) {
            return;
        }
        Bytes line = Reply.bytes(
                process().id().pid() + ":" + role + " " + Clocks.now(TIME, process()) + " " + message + "\n");
        String file = configuration().path("logfile");
        try {
            if (file.isEmpty()) {
                process().stdout().write(line);
            } else {
                process().files().append(file, line);
            }
        } catch (FileException e) {
            // Redis drops a line that it cannot write.
        }
    }

    /** A replica leaves it to its master to drop what has expired. */
    long weigh() {
        return server.keyspace.weigh(
                server.master == null ? now() : 0,
                process(),
                (database, key) -> server.propagate(database, Reply.command("DEL", key)));
    }

    void applyListening() {
        int port = configuration().port();
        context.listen(new Binding(port, configuration().isLoopbackOnly(), true));
        process().setTitle("redis-server " + configuration().firstAddress() + ":" + port);
    }
}
