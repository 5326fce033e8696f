package dev.kubesim.engine.program.redis;

import dev.kubesim.engine.node.runtime.ContainerProgram;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.database.Entrypoints;
import dev.kubesim.engine.program.database.Failure;
import dev.kubesim.engine.program.database.Release;
import dev.kubesim.engine.shell.files.User;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import java.util.List;

/** The entrypoint of the redis image: as root, it gives its folder to the user redis and becomes that user. */
public final class RedisEntrypoint implements ContainerProgram {
    @Override
    public Step run(ProgramContext context) {
        Context process = context.process();
        List<String> given = Entrypoints.command(process, RedisServer.NAME);
        List<String> command = !given.isEmpty() && given.get(0).endsWith(".conf")
                ? Entrypoints.prefixed(RedisServer.NAME, given)
                : given;
        if (context.image().reference().repository().contains("bitnami")) {
            process.notice(
                    "Bitnami's variables and folders are not simulated; this image runs as the official redis image does");
        }
        return Failure.reporting(process, () -> {
            if (command.stream().findFirst().orElse("").equals(RedisServer.NAME)
                    && process.user().isRoot()) {
                dropRoot(context);
            }
            if (process.umask() == 022) {
                process.setUmask(077);
            }
            return Entrypoints.exec(command);
        });
    }

    /** Since Redis 8, one that may not change its user stays root. */
    private static void dropRoot(ProgramContext context) {
        Context process = context.process();
        User redis = Entrypoints.account(process, "redis");
        boolean isLenient = Release.of(context).major() >= 8;
        if (!isLenient || process.credentials().mayBecome(redis)) {
            Entrypoints.handOver(process, ".", redis)
                    .filter(complaint -> !isLenient)
                    .ifPresent(complaint -> {
                        throw new Failure(complaint);
                    });
            Entrypoints.become(process, "redis");
        }
    }
}
