package dev.kubesim.engine.shell.utility.system;

import dev.kubesim.engine.shell.files.Capability;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.OwnMounts;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;

/**
 * A utility whose whole job needs a capability. Without that it refuses as the real one does, which is the lesson. With it, the
 * job is not simulated.
 */
final class Restricted extends Utility {
    private static final String FILE = "FILE";

    /** In both messages, FILE stands for the first operand. */
    record Refusal(Capability lacking, String ofApplet, String ofFull, int exitCodeOfFull) {}

    static final Utility DMESG = new Restricted(
            "dmesg",
            "the kernel's log",
            "c T w H",
            new Refusal(
                    Capability.SYSLOG,
                    "klogctl: Operation not permitted",
                    "read kernel buffer failed: Operation not permitted",
                    1));

    static final Utility NSENTER = new Restricted(
            "nsenter",
            "entering other namespaces",
            "+t|target= a|all m|mount u|uts i|ipc n|net p|pid",
            new Refusal(
                    Capability.SYS_ADMIN,
                    "setns(): can't reassociate to namespace 'mnt': Operation not permitted",
                    "reassociate to namespaces failed: Operation not permitted",
                    1));
    static final Utility UMOUNT = new Restricted(
            "umount",
            "unmounting",
            "f|force l|lazy",
            new Refusal(
                    Capability.SYS_ADMIN,
                    "can't unmount FILE: Operation not permitted",
                    "FILE: must be superuser to unmount.",
                    32));

    private final String job;
    private final Refusal refusal;

    private Restricted(String name, String job, String specification, Refusal refusal) {
        super(name, "Refuse without " + refusal.lacking() + "; " + job + " is not simulated", specification);
        this.job = job;
        this.refusal = refusal;
    }

    @Override
    protected Step run(Context context, Options options) {
        if (options.has("t") && options.has("m") && context.isApplet()) {
            requireNamespace(context, "/proc/" + options.value("t").orElseThrow() + "/ns/mnt");
        }
        if (context.privileges().has(refusal.lacking())) {
            if (name().equals("umount")
                    && OwnMounts.unmount(
                            context.files().realPath(options.operands(1, 1).get(0)), context)) {
                return Step.exit(0);
            }
            throw new NotSimulatedException("this process may do it, but " + job + " is not simulated");
        }
        String message = context.isApplet() ? refusal.ofApplet() : refusal.ofFull();
        context.stderr()
                .println(name() + ": "
                        + (message.contains(FILE)
                                ? message.replace(FILE, options.operands(1).get(0))
                                : message));
        return Step.exit(context.isApplet() ? 1 : refusal.exitCodeOfFull());
    }

    private static void requireNamespace(Context context, String path) {
        try {
            context.files().stat(path);
        } catch (FileException e) {
            throw new BadInputException(
                    "can't open '" + path + "': " + e.reason().text(), e);
        }
    }
}
