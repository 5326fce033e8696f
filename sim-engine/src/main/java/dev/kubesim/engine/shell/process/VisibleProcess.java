package dev.kubesim.engine.shell.process;

import dev.kubesim.engine.shell.files.Credentials;
import dev.kubesim.engine.shell.files.User;
import dev.kubesim.engine.text.Texts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A process as another sees it in its {@link PidNamespace}: a simulated one, a worker of one, or a fixture. */
public final class VisibleProcess {
    /** TASK_COMM_LEN, less its zero. */
    static final int MAX_NAME_LENGTH = 15;

    private static final long BARE_RESIDENT_BYTES = 1412 << 10;
    private static final long MAPPED_BYTES = 892 << 10;

    int pid;
    int parentPid;
    User user = User.ROOT;
    String name = "";
    List<String> command = List.of();
    long startMillis;
    long heldBytes;
    boolean isRunning;
    String terminal = "?";
    boolean isBusy;
    boolean isZombie;
    Isolation isolation = Isolation.NONE;

    /** Its own, or for a worker its server's. Null for a fixture. */
    @Nullable
    ProcessState state;

    /** In its own container. */
    int localPid;

    String pausedPod = "";

    VisibleProcess() {}

    public int pid() {
        return pid;
    }

    public boolean is(ProcessId id) {
        return state != null && state.id.equals(id) && !isWorker();
    }

    /** 0 if that is outside the namespace. */
    public int parentPid() {
        return parentPid;
    }

    public User user() {
        return user;
    }

    /** The kernel's short name for it. */
    public String name() {
        return Texts.truncate(name, MAX_NAME_LENGTH, "");
    }

    /** Whether that is its name, short or whole, or the start of its command line. */
    public boolean isCalled(String wanted) {
        return wanted.equals(name) || wanted.equals(name()) || wanted.equals(command.get(0));
    }

    /** Its command or title, on one line. */
    public String commandLine() {
        return String.join(" ", command).replace('\n', ' ');
    }

    public long startMillis() {
        return startMillis;
    }

    public boolean isRunning() {
        return isRunning;
    }

    /** Whether it has been using a core for a while. */
    public boolean isBusy() {
        return isBusy;
    }

    /** R, S, T or Z. */
    public String stateLetter() {
        return isZombie ? "Z" : state != null && state.stoppedBy != null ? "T" : isRunning ? "R" : "S";
    }

    public Allowances allowances() {
        return state == null ? Allowances.USUAL : state.allowances();
    }

    /** Such as pts/0, or "?". */
    public String terminal() {
        return terminal;
    }

    public long residentBytes() {
        return isZombie ? 0 : Math.max(BARE_RESIDENT_BYTES, heldBytes);
    }

    public long virtualBytes() {
        return isZombie ? 0 : residentBytes() + MAPPED_BYTES;
    }

    Credentials credentials() {
        return Credentials.of(user, isolation.capabilities());
    }

    boolean isWorker() {
        return state != null && state.id.pid() != localPid;
    }

    /** "" for a fixture. */
    String userland() {
        return state == null ? "" : state.id.userland();
    }
}
