package dev.kubesim.engine.shell.process;

import java.util.Optional;

/** A process's own pseudo-terminal, during one step. */
public final class ControllingTty {
    private final Context context;
    private final ProcessState process;
    private final Ttys ttys;
    private final TtyId id;
    private final Tty tty;

    ControllingTty(Context context, ProcessState process, TtyId id) {
        this.context = context;
        this.process = process;
        this.ttys = context.processes().ttys();
        this.id = id;
        this.tty = ttys.get(id);
    }

    public String path() {
        return "/dev/pts/" + tty.number;
    }

    /** Empty while nobody looks at it. */
    public Optional<Window> window() {
        return Optional.ofNullable(tty.window);
    }

    public void resize(Window window) {
        ttys.resize(id, window);
    }

    /** Until its window changes, or its input is closed. */
    public Wait untilResized() {
        return Wait.topic(id.windowTopic());
    }

    /** Whether more can be typed. */
    public boolean isOpen() {
        return ttys.isOpen(id);
    }

    public boolean isHungUp() {
        return tty.isHungUp;
    }

    public boolean echoes() {
        return tty.echoes;
    }

    public boolean isCanonical() {
        return tty.isCanonical;
    }

    public void setModes(boolean echoes, boolean isCanonical) {
        tty.echoes = echoes;
        tty.isCanonical = isCanonical;
    }

    /** Whether the descriptor reads from it. */
    public boolean isReadBy(int descriptor) {
        return id.reader().equals(process.descriptors.get(descriptor));
    }

    /** Opens it for reading as a private descriptor, as {@code /dev/tty} does. */
    public int open() {
        return context.descriptors().add(id.reader());
    }

    /** Writes to it, wherever the process's own output has been sent. */
    public void print(String text) {
        int descriptor = open();
        context.descriptors().output(descriptor).print(text);
        context.descriptors().close(descriptor);
    }

    /** For a process that reads on after the end of its input. */
    public void passEndOfInput() {
        ttys.passEnd(process, id.reader());
    }

    /** Stops the process's job if that is in the background, as changing the terminal's modes does there. */
    public boolean claim() {
        boolean isInBackground = ttys.isInBackground(process);
        if (isInBackground) {
            ttys.signalGroup(id, process.group, Signal.TTOU);
        }
        return !isInBackground;
    }

    /** Keys go to the terminal that another process leads, for as long as this one is in the foreground. */
    public void connectTo(ProcessId leader) {
        ProcessState other = context.processes().userlands().process(leader);
        if (other != null && other.tty != null) {
            ttys.connect(id, process.id, other.tty);
        }
    }

    public void giveToGroup(int group) {
        ttys.setForeground(id, group);
    }

    public void takeBack() {
        ttys.setForeground(id, process.group);
    }

    public void signalGroup(int group, Signal signal) {
        ttys.signalGroup(id, group, signal);
    }
}
