package dev.kubesim.engine.shell.utility.system;

import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;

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
            new Su("su", "Run a shell as another user"),
            new Su("runuser", "Run a command as another user"),
            new Setpriv(),
            new Groups(),
            new Fact("logname", "Say that nobody has logged in", context -> {
                throw new BadInputException(
                        context.isApplet() ? "getlogin: Inappropriate ioctl for device" : "no login name");
            }),
            new Fact("arch", "Print the machine's architecture", context -> "x86_64\n"),
            new Fact("who", "List who is logged in, which is nobody", context -> ""),
            new Wrapper("setsid", "Run a command in a session of its own", "w|wait"),
            new Wrapper("stdbuf", "Run a command with its output unbuffered, as all is here", "e= i= o="),
            new Sysctl(),
            new Top(),
            new Unshare(),
            new Uptime(),
            Restricted.DMESG,
            new Mknod(),
            Restricted.NSENTER,
            Restricted.UMOUNT,
            new Nice(),
            new Renice(),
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
