package dev.kubesim.engine.shell.utility.system;

import dev.kubesim.engine.shell.files.Capability;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.OwnMounts;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.NotSimulatedException;

/** Lists the mounts. It refuses a new one as the real one does; of those that would be allowed, only a tmpfs is simulated. */
final class MountCommand extends Utility {
    private static final int MOUNT_FAILURE = 32;

    MountCommand() {
        super("mount", "List the mounts, or in a container mount a tmpfs", "l r t|types= o|options= B|bind");
    }

    @Override
    protected Step run(Context context, Options options) {
        if (options.operands().isEmpty()) {
            context.fileSystems().stream()
                    .filter(mount ->
                            options.value("t").map(mount.type()::equals).orElse(true))
                    .forEach(mount -> context.stdout()
                            .println(mount.device() + " on " + mount.path() + " type " + mount.type() + " ("
                                    + mount.options() + ")"));
            return Step.exit(0);
        }
        String point = options.operands().get(options.operands().size() - 1);
        if (context.privileges().has(Capability.SYS_ADMIN)
                && !context.isolation().appArmor()) {
            return mountTmpfs(point, options, context);
        } else if (context.isApplet()) {
            boolean reachesAppArmor = context.isolation().appArmor()
                    && (context.privileges().has(Capability.SYS_ADMIN)
                            || !context.isolation().seccomp());
            context.stderr()
                    .println("mount: "
                            + (reachesAppArmor
                                    ? "mounting " + options.operands().get(0) + " on " + point
                                            + " failed: Permission denied"
                                    : "permission denied (are you root?)"));
            return Step.exit(reachesAppArmor ? 255 : 1);
        }
        context.stderr()
                .println("mount: " + point
                        + (context.user().isRoot() ? ": permission denied." : ": must be superuser to use mount.")
                        + "\n       dmesg(1) may have more information after failed mount system call.");
        return Step.exit(MOUNT_FAILURE);
    }

    private static Step mountTmpfs(String point, Options options, Context context) {
        String settings = options.value("o").orElse("size=" + context.place().memoryBytes() / 2);
        if (!options.value("t").orElse("").equals("tmpfs")
                || options.has("r")
                || !settings.matches("size=\\d{1,18}[kKmMgG]?")) {
            throw new NotSimulatedException(
                    "this process may do it, but a new mount is not simulated, except for -t tmpfs with its size");
        } else if (!context.files().isDirectory(point)) {
            complain(
                    context,
                    context.isApplet()
                            ? "mounting " + options.operands().get(0) + " on " + point
                                    + " failed: No such file or directory"
                            : point + ": mount point does not exist.");
            return Step.exit(context.isApplet() ? 255 : MOUNT_FAILURE);
        }
        OwnMounts.mount(
                options.operands().get(0),
                context.files().realPath(point),
                Numbers.size(settings.substring("size=".length())),
                context);
        return Step.exit(0);
    }
}
