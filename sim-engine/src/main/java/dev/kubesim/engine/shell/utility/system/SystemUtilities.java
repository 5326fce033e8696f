package dev.kubesim.engine.shell.utility.system;

import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.shell.utility.Utility;

/** The table of this package's utilities. */
public final class SystemUtilities {
    public static final ImmutableList<Utility> ALL = ImmutableList.of(
            new DateCommand(),
            new Env(),
            new Expr(),
            new Fact(
                    "nproc",
                    "Print the number of processors of a standard node",
                    context -> context.processors() + "\n"),
            new Fact("sync", "Do nothing: writes are never delayed", context -> ""),
            new Fact(
                    "uuidgen",
                    "Print a random UUID",
                    context -> context.random().nextUid() + "\n"),
            new Hostname(),
            new Id(),
            new MountCommand(),
            new Chroot(),
            new Free(),
            new Pidof(),
            new Su(),
            new Sysctl(),
            new Top(),
            new Unshare(),
            new Uptime(),
            Restricted.DMESG,
            Restricted.MKNOD,
            Restricted.NSENTER,
            Restricted.UMOUNT,
            new Nohup(),
            new Killall(),
            new Pgrep("pgrep", "Find processes by name"),
            new Pgrep("pkill", "Signal processes by name"),
            new Printenv(),
            new Ps(),
            new Sleep("sleep", "Wait, in simulated time"),
            new Sleep("usleep", "Wait for a number of microseconds"),
            new Sudo(),
            new Time(),
            new Timeout(),
            new Uname(),
            new Which(),
            new Whoami(),
            new Xargs());

    private SystemUtilities() {}
}
