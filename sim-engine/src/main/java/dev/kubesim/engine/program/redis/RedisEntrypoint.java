package dev.kubesim.engine.program.redis;

import dev.kubesim.engine.node.runtime.ContainerProgram;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.database.Entrypoints;
import dev.kubesim.engine.program.database.Failure;
import dev.kubesim.engine.program.database.Release;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.files.User;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import java.util.List;
import java.util.Optional;

/** The entrypoint of the redis image: as root, it gives its folder to the user redis and becomes that user. */
public final class RedisEntrypoint implements ContainerProgram {
    @Override
    public Step run(ProgramContext context) {
        Context process = context.process();
        List<String> given = Entrypoints.command(process, RedisServer.NAME);
        List<String> command = !given.isEmpty() && given.get(0).endsWith(".conf")
                ? Entrypoints.prefixed(RedisServer.NAME, given)
                : given;
        return Failure.reporting(process, () -> {
            boolean isServer = command.stream().findFirst().orElse("").equals(RedisServer.NAME);
            boolean isRecent = Release.of(context).major() >= 8
                    && !context.image().reference().repository().contains("valkey");
            if (isServer && process.user().isRoot()) {
                if (isRecent) {
                    dropRootIfAble(process);
                } else {
                    Entrypoints.handOverAndBecome(process, List.of("."), "redis");
                }
            }
            process.stdout().print(isServer && isRecent ? "Starting Redis Server\n" : "");
            if (process.umask() == 022) {
                process.setUmask(077);
            }
            return Entrypoints.exec(command);
        });
    }

    /** Since Redis 8, one that may not change its user stays root, and a folder with others' files in it keeps its owner. */
    private static void dropRootIfAble(Context process) {
        User redis = Entrypoints.account(process, "redis");
        if (isSet("SKIP_DROP_PRIVS", process)
                || !process.privileges().credentials().mayBecome(redis)) {
            return;
        }
        if (!isSet("SKIP_FIX_PERMS", process)) {
            Optional<String> stranger = process.files().list(".").stream()
                    .filter(name -> !name.endsWith(".rdb") && !name.equals("appendonlydir"))
                    .findFirst();
            stranger.map(name -> "Notice: Unknown file './" + name
                            + "' found in data dir. Permissions will not be modified.")
                    .or(() -> Entrypoints.handOver(process, ".", redis)
                            .filter(failure -> !process.filesAs(redis).permits(".", Inode.WRITE))
                            .map(failure -> "Warning: cannot change owner to 'redis' for '.': " + failure + "."))
                    .ifPresent(line ->
                            process.stdout().println(line + " Use SKIP_FIX_PERMS=1 to skip permission changes."));
        }
        Entrypoints.become(process, "redis");
    }

    private static boolean isSet(String variable, Context process) {
        return !process.environment().getOrDefault(variable, "").isEmpty();
    }
}
