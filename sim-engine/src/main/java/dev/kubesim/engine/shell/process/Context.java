package dev.kubesim.engine.shell.process;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.model.Bytes;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.MountTable;
import dev.kubesim.engine.shell.files.User;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** What a program can see and do during one step of one process. */
public final class Context {
    private final Processes processes;
    private final ProcessState process;
    private final Descriptors descriptors;
    private final long allowance;
    private final List<Runnable> retryActions = new ArrayList<>();
    private @Nullable MountTable mountTable;
    private long spentBytes;

    Context(Processes processes, ProcessState process, long allowance) {
        this.processes = processes;
        this.process = process;
        this.allowance = allowance;
        this.descriptors = new Descriptors(this, processes, process);
    }

    /** The name it was called by, without any directory. */
    public String name() {
        return FilePaths.name(process.command.get(0));
    }

    /** The arguments after the name. */
    public List<String> arguments() {
        return process.command.subList(1, process.command.size());
    }

    public SortedMap<String, String> environment() {
        return Collections.unmodifiableSortedMap(process.environment);
    }

    public String directory() {
        return process.directory;
    }

    public void changeDirectory(String absolutePath) {
        process.directory = absolutePath;
    }

    public int umask() {
        return process.umask;
    }

    public void setUmask(int umask) {
        process.umask = umask;
    }

    public User user() {
        return process.user;
    }

    public ProcessId id() {
        return process.id;
    }

    public Owner owner() {
        return process.owner;
    }

    /** The id of the machine it runs on. */
    public String machine() {
        return process.id.machine();
    }

    public boolean isInTerminal() {
        return Machines.isTerminal(machine());
    }

    public boolean hasTty() {
        return process.hasTty;
    }

    public String hostname() {
        return processes.machines().spec(machine()).hostname();
    }

    public long now() {
        return processes.kernel().now();
    }

    public long startMillis() {
        return process.startMillis;
    }

    /** The machine's own stream. The terminal's is outside the digest. */
    public RandomStream random() {
        Machine machine = processes.machines().get(machine());
        if (machine.random == null) {
            machine.random = new RandomStream(
                    new RandomStream(processes.kernel().settings().seed()).nextLong()
                            ^ machine().hashCode());
        }
        return machine.random;
    }

    public FileAccess files() {
        if (mountTable == null) {
            mountTable = processes
                    .machines()
                    .mountTable(machine(), processes.machines().spec(machine()));
        }
        spend(1);
        return new FileAccess(mountTable, process.user, process.directory, process.umask, descriptors);
    }

    public Input stdin() {
        return descriptors.input(0);
    }

    public Output stdout() {
        return descriptors.output(1);
    }

    public Output stderr() {
        return descriptors.output(2);
    }

    public Descriptors descriptors() {
        return descriptors;
    }

    /** The state that its last step returned; empty on the first. */
    public <S> Optional<S> state(Class<S> type) {
        return Optional.ofNullable(process.state).map(saved -> saved.as(type));
    }

    /**
     * Starts a child, which shares this process's standard streams unless the launch says otherwise. A child on another
     * machine is hung up on when its parent ends.
     *
     * @throws LaunchException if it cannot start
     */
    public ProcessId spawn(Launch launch) {
        descriptors.flush();
        spend(Pace.SPAWN_WORK);
        Descriptors.Ends capture = launch.capturesOutput ? descriptors.openPipe() : null;
        try {
            ProcessState child = processes.spawn(process, launch, spent());
            if (capture != null) {
                Descriptor writer = requireNonNull(process.descriptors.get(capture.writer()));
                processes
                        .pipes()
                        .release(child.descriptors.put(1, processes.pipes().retain(writer)));
                processes.pipes().stretch(writer);
            }
            process.children.add(new ProcessState.Child(child.id, capture == null ? -1 : capture.reader(), null));
            return child.id;
        } finally {
            if (capture != null) {
                descriptors.close(capture.writer());
            }
        }
    }

    /** Takes all that a child {@link Launch#capturingOutput captured} has written. Call it before {@link #takeExitCode}. */
    public Bytes takeOutput(ProcessId child) {
        return child(child)
                .filter(found -> found.capture() >= 0)
                .map(found -> descriptors.input(found.capture()).read())
                .orElse(Bytes.EMPTY);
    }

    public boolean isRunning(ProcessId other) {
        return child(other).map(found -> found.exitCode() == null).orElseGet(() -> processes.isRunning(other));
    }

    /** The exit code of a child that has ended, which is then forgotten; empty while it runs. */
    public OptionalInt takeExitCode(ProcessId id) {
        ProcessState.Child child = child(id).orElse(null);
        if (child == null) {
            return processes.isRunning(id) ? OptionalInt.empty() : OptionalInt.of(processes.orphanExitCode(id));
        } else if (child.exitCode() == null) {
            return OptionalInt.empty();
        }
        process.children.remove(child);
        descriptors.close(child.capture());
        return OptionalInt.of(child.exitCode());
    }

    /** Gives up a child that will never be waited for. */
    public void disown(ProcessId id) {
        process.children.removeIf(child -> child.id().equals(id));
    }

    /** Signals a process on its own machine. From within a container, not even KILL reaches the first process. */
    public void signal(ProcessId target, Signal signal) {
        if (target.pid() != 1 || signal != Signal.KILL) {
            processes.signal(target, signal);
        }
    }

    public long processors() {
        return (Quantity.parse(processes.kernel().settings().node().cpu()).millis() + 999) / 1000;
    }

    /** Its machine's processes, and the means to signal them. */
    public Processes processes() {
        return processes;
    }

    /** From now on the signal wakes the process, and {@link #takeSignal} gives it. */
    public void trap(Signal signal) {
        restoreDefault(signal);
        process.trapped.add(signal);
    }

    public void ignore(Signal signal) {
        restoreDefault(signal);
        process.ignored.add(signal);
    }

    public void restoreDefault(Signal signal) {
        process.trapped.remove(signal);
        process.ignored.remove(signal);
    }

    public Optional<Signal> peekSignal() {
        return process.pending.isEmpty() ? Optional.empty() : Optional.of(process.pending.first());
    }

    public Optional<Signal> takeSignal() {
        Optional<Signal> signal = peekSignal();
        signal.ifPresent(process.pending::remove);
        return signal;
    }

    /** Whether a frontend is there to edit text: only in the learner's terminal. */
    public boolean canEdit() {
        return machine().equals(Machines.TERMINAL);
    }

    /** The answer to {@link Wait#editor}, once. */
    public Optional<String> takeEditedText() {
        Optional<String> text = Optional.ofNullable(process.editedText);
        process.editedText = null;
        return text;
    }

    /** Counts work, in units of about one shell instruction. One step may not do more than a whole command may. */
    public void spend(int units) {
        spendOnBytes((long) units * Pace.BYTES_PER_UNIT);
    }

    public void spendOnBytes(long bytes) {
        spentBytes += bytes;
        if (spent() > Pace.MAX_WORK) {
            throw new Pace.Exceeded();
        }
    }

    /** Whether a program that could go on should now return {@link Step#proceed}. */
    public boolean shouldYield() {
        return spent() >= allowance || process.congested != null || process.killedBy != null;
    }

    /** Remembers how to put back input that this step has taken, in case it must be run again. */
    void onRetry(Runnable putBack) {
        retryActions.add(putBack);
    }

    void prepareRetry() {
        retryActions.forEach(Runnable::run);
    }

    long spent() {
        return spentBytes / Pace.BYTES_PER_UNIT;
    }

    private Optional<ProcessState.Child> child(ProcessId id) {
        return process.children.stream().filter(child -> child.id().equals(id)).findFirst();
    }
}
