package dev.kubesim.engine.shell.process;

import dev.kubesim.engine.shell.files.Capability;
import dev.kubesim.engine.shell.files.Credentials;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.User;
import dev.kubesim.engine.text.BadInputException;

/** What a process may do, by its user and its capabilities. */
public final class Privileges {
    private final Context context;
    private final ProcessState process;
    private final Processes processes;

    Privileges(Context context) {
        this.context = context;
        this.process = context.process();
        this.processes = context.processes();
    }

    public Credentials credentials() {
        return Credentials.of(process.user, context.isolation().capabilities());
    }

    public boolean has(Capability capability) {
        return credentials().has(capability);
    }

    /**
     * Goes on as that user, which for any but root is without capabilities.
     *
     * @throws BadInputException unless its {@link Credentials#mayBecome credentials allow it}
     */
    public void become(User user) {
        if (!credentials().mayBecome(user)) {
            throw new BadInputException(FileException.Reason.NOT_PERMITTED.text());
        }
        process.user = user;
    }

    /** Whether the port is open to any user in its Pod, or it has NET_BIND_SERVICE. */
    public boolean mayBind(int port) {
        return port == 0
                || has(Capability.NET_BIND_SERVICE)
                || port >= processes.settings().number(context, KernelSettings.UNPRIVILEGED_PORTS, 0);
    }

    /** Whether it may open a socket for ICMP echoes: a raw one, or one that the Pod opens to its group. */
    public boolean mayPing() {
        KernelSettings settings = processes.settings();
        return has(Capability.NET_RAW)
                || (process.user.gid() >= settings.number(context, KernelSettings.PING_GROUPS, 0)
                        && process.user.gid() <= settings.number(context, KernelSettings.PING_GROUPS, 1));
    }
}
