package dev.kubesim.engine.shell.process;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pseudo-terminals of every userland: what is typed into them, and who reads it. */
public final class Ttys {
    private static final int MAX_LINKS = 16;
    private static final int MAX_UNREAD_ENDS = 64;
    private static final int MAX_BYTES_AFTER_END = 64 * 1024;

    private final Processes processes;
    private final Userlands userlands;
    private final Pipes pipes;
    private long changes;

    Ttys(Processes processes, Userlands userlands, Pipes pipes) {
        this.processes = processes;
        this.userlands = userlands;
        this.pipes = pipes;
    }

    /** One that lasts until it is {@linkplain #close closed}, for processes that are {@link Launch#on(TtyId) put on it}. */
    public TtyId open(String userland, @Nullable Window window) {
        TtyId id = create(userland, window);
        pipes.retain(id.reader());
        get(id).isKept = true;
        return id;
    }

    public void close(TtyId id) {
        hangUp(id);
        pipes.release(id.reader());
    }

    /** Says who hears of edits on it. */
    public void setFrontend(TtyId id, Owner owner) {
        get(id).frontend = owner;
    }

    /** Returns false if its input is closed. */
    public boolean write(TtyId outer, Bytes bytes) {
        TtyId id = innermost(outer);
        List<Bytes> afterEnds = get(id).afterEnds;
        changes++;
        if (afterEnds.isEmpty()) {
            return isOpen(id) && pipes.write(id.writer(), bytes);
        } else if (afterEnds.stream().mapToLong(Bytes::size).sum() + bytes.size() > MAX_BYTES_AFTER_END) {
            throw new BadInputException(
                    "at most " + (MAX_BYTES_AFTER_END >> 10) + " KiB wait behind an end of input that nobody has read");
        }
        afterEnds.add(afterEnds.remove(afterEnds.size() - 1).plus(bytes));
        return true;
    }

    public void press(TtyId outer, Key key) {
        TtyId id = innermost(outer);
        changes++;
        switch (key) {
            case INTERRUPT -> flushAndSignal(id, Signal.INT);
            case SUSPEND -> flushAndSignal(id, Signal.TSTP);
            case QUIT -> flushAndSignal(id, Signal.QUIT);
            case END_OF_INPUT -> markEnd(id);
            case HANG_UP -> hangUp(outer);
        }
    }

    public void resize(TtyId outer, Window window) {
        for (TtyId id : chain(outer)) {
            if (!window.equals(get(id).window)) {
                get(id).window = window;
                processes.publish(id.windowTopic());
                signalGroup(id, get(id).foreground, Signal.WINCH);
            }
        }
    }

    /** For good, unlike Ctrl-D. */
    public void closeInput(TtyId id) {
        if (isOpen(id)) {
            pipes.release(id.writer());
            processes.publish(id.windowTopic());
        }
    }

    /** Takes what has been typed and not read. */
    public Bytes takeUnread(TtyId id) {
        Tty tty = get(id);
        Bytes unread = pipes.read(id.reader(), Integer.MAX_VALUE).plus(Bytes.join(tty.afterEnds));
        tty.afterEnds.clear();
        tty.endSeenBy = null;
        return unread;
    }

    /** Kills the job in the foreground of the innermost terminal. False if no shell has put one there. */
    public boolean killJob(TtyId outer) {
        TtyId id = innermost(outer);
        int group = get(id).foreground;
        if (group != Tty.FIRST_GROUP) {
            signalGroup(id, group, Signal.KILL);
        }
        return group != Tty.FIRST_GROUP;
    }

    public void signalGroup(TtyId id, int group, Signal signal) {
        on(id).filter(process -> process.group == group)
                .toList()
                .forEach(process -> processes.signal(process.id, signal));
    }

    /** How the innermost terminal is being read. */
    public Reading reading(TtyId outer) {
        TtyId id = innermost(outer);
        Tty tty = get(id);
        Reading asked = readerOf(id)
                .map(reader -> requireNonNull(reader.asking).reading())
                .orElse(Reading.NOBODY);
        Reading reading = asked.equals(Reading.LINES) && !tty.isCanonical ? Reading.KEYS : asked;
        return tty.echoes ? reading : reading.withoutEcho();
    }

    /** The process that reads it. */
    public Optional<ProcessId> reader(TtyId outer) {
        return readerOf(innermost(outer)).map(process -> process.id);
    }

    /** It grows whenever a {@link #reading} may have changed. It is no part of the state. */
    public long changes() {
        return changes;
    }

    /** Its one writer is counted, and no reader yet. */
    TtyId create(String userland, @Nullable Window window) {
        TtyId id = TtyId.of(pipes.create(userland, Bytes.EMPTY));
        Set<Integer> taken = userlands.get(userland).pipes.values().stream()
                .flatMap(pipe -> Stream.ofNullable(pipe.tty))
                .map(other -> other.number)
                .collect(Collectors.toCollection(TreeSet::new));
        Tty tty = new Tty();
        tty.window = window;
        while (taken.contains(tty.number)) {
            tty.number++;
        }
        Pipe pipe = pipes.of(pipes.retain(id.writer()));
        pipe.tty = tty;
        pipe.isKeyboard = true;
        return id;
    }

    /** One that is gone looks like one that nobody uses. */
    Tty get(TtyId id) {
        return Objects.requireNonNullElseGet(pipes.of(id.reader()).tty, Tty::new);
    }

    void noteChange() {
        changes++;
    }

    /** Whether the descriptor is the process's own terminal, which it may not read from the background. */
    boolean holdsBack(ProcessState process, Descriptor descriptor) {
        return process.tty != null && isInBackground(process) && descriptor.equals(process.tty.reader());
    }

    boolean isInBackground(ProcessState process) {
        return process.tty != null && isOpen(process.tty) && get(process.tty).foreground != process.group;
    }

    void setForeground(TtyId id, int group) {
        get(id).foreground = group;
        processes.publish(id.reader().dataTopic());
    }

    /** What was typed ahead goes along, since a real client has read it by now. */
    void connect(TtyId outer, ProcessId carrier, TtyId inner) {
        Tty tty = get(outer);
        Tty.Link link = new Tty.Link(carrier, inner);
        get(inner).frontend = tty.frontend;
        if (!link.equals(tty.link) && isOpen(inner) && !chain(inner).contains(outer)) {
            tty.link = link;
            Optional.ofNullable(tty.window).ifPresent(window -> resize(inner, window));
            List<Bytes> afterEnds = List.copyOf(tty.afterEnds);
            tty.afterEnds.clear();
            write(inner, takeUnread(outer));
            for (Bytes typed : afterEnds) {
                markEnd(inner);
                write(inner, typed);
            }
        }
    }

    /** The process has read all that it will up to a Ctrl-D, so the next reader gets what came after it. */
    void passEnd(ProcessState process, Descriptor descriptor) {
        Pipe pipe = pipes.of(descriptor);
        if (pipe.tty != null && process.id.equals(pipe.tty.endSeenBy)) {
            pipe.tty.endSeenBy = null;
            if (pipe.data.size() == 0) {
                pipe.data.add(pipe.tty.afterEnds.remove(0));
                processes.publish(descriptor.dataTopic());
            }
        }
    }

    /** Call it before the process's descriptors are released. */
    void noteEnd(ProcessState process) {
        process.descriptors.values().forEach(descriptor -> passEnd(process, descriptor));
        if (process.tty == null) {
            return;
        }
        changes++;
        Tty tty = get(process.tty);
        if (tty.link != null && tty.link.carrier().equals(process.id)) {
            Tty inner = get(tty.link.inner());
            inner.window = null;
            inner.frontend = null;
            tty.link = null;
        }
        passBackToShell(process, process.tty);
        if (process.id.equals(tty.leader) && !tty.isKept) {
            hangUp(process.tty);
        }
        pipes.release(process.tty.reader());
    }

    /** Its shell would in its next step, but a Ctrl-C before that would reach nobody. */
    private void passBackToShell(ProcessState ended, TtyId id) {
        ProcessState parent = ended.parent == null ? null : userlands.process(ended.parent);
        if (parent != null
                && id.equals(parent.tty)
                && parent.group != ended.group
                && get(id).foreground == ended.group
                && on(id).noneMatch(process -> process.group == ended.group)) {
            setForeground(id, parent.group);
        }
    }

    /** As the kernel does it. A running job in the background hears of it only if its shell passes it on. */
    void hangUp(TtyId id) {
        Tty tty = get(id);
        if (!tty.isHungUp) {
            tty.isHungUp = true;
            on(id).filter(process -> process.group == tty.foreground
                            || process.stoppedBy != null
                            || process.id.equals(tty.leader))
                    .toList()
                    .forEach(process -> {
                        processes.signal(process.id, Signal.HUP);
                        processes.signal(process.id, Signal.CONT);
                    });
            closeInput(id);
        }
    }

    boolean isOpen(TtyId id) {
        Pipe pipe = pipes.of(id.reader());
        return pipe.tty != null && pipe.writers > 0;
    }

    private void flushAndSignal(TtyId id, Signal signal) {
        takeUnread(id);
        signalGroup(id, get(id).foreground, signal);
    }

    private void markEnd(TtyId id) {
        if (get(id).afterEnds.size() >= MAX_UNREAD_ENDS) {
            throw new BadInputException("at most " + MAX_UNREAD_ENDS + " ends of input wait to be read");
        }
        get(id).afterEnds.add(Bytes.EMPTY);
        processes.publish(id.reader().dataTopic());
    }

    /** Of several, one that asks in a way of its own. */
    private Optional<ProcessState> readerOf(TtyId id) {
        Pipe pipe = pipes.of(id.reader());
        return processes
                .waitingOn(id.reader().dataTopic())
                .filter(process -> process.asking != null
                        && process.stoppedBy == null
                        && !pipe.satisfies(process.asking.need())
                        && !holdsBack(process, id.reader()))
                .min(Comparator.comparing(
                        process -> requireNonNull(process.asking).reading().equals(Reading.LINES)));
    }

    private TtyId innermost(TtyId outer) {
        List<TtyId> chain = chain(outer);
        return chain.get(chain.size() - 1);
    }

    private List<TtyId> chain(TtyId outer) {
        List<TtyId> chain = Lists.newArrayList(outer);
        for (Tty.Link link = get(outer).link;
                link != null && carries(link) && chain.size() <= MAX_LINKS;
                link = get(link.inner()).link) {
            chain.add(link.inner());
        }
        return chain;
    }

    private boolean carries(Tty.Link link) {
        ProcessState carrier = userlands.process(link.carrier());
        return carrier != null && carrier.stoppedBy == null && !isInBackground(carrier) && isOpen(link.inner());
    }

    private Stream<ProcessState> on(TtyId id) {
        Userland userland = userlands.find(id.userland());
        processes.kernel().meter().note(userland == null ? 0 : 20L * userland.processes.size());
        return userland == null
                ? Stream.empty()
                : userland.processes.values().stream().filter(process -> id.equals(process.tty));
    }
}
