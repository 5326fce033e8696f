package dev.kubesim.engine.shell.terminal;

import dev.kubesim.engine.shell.process.Key;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Processes;
import dev.kubesim.engine.shell.process.Reading;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.TtyId;
import dev.kubesim.engine.shell.process.Ttys;
import dev.kubesim.engine.shell.process.Window;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.Optional;

/** What is typed into running commands, and how they read it. */
public final class Keyboards {
    private final Runs runs;
    private final Sessions sessions;
    private final Processes processes;
    private final Ttys ttys;

    Keyboards(Runs runs, Sessions sessions, Processes processes) {
        this.runs = runs;
        this.sessions = sessions;
        this.processes = processes;
        this.ttys = processes.ttys();
    }

    public void write(long commandId, Bytes bytes) {
        Run run = runs.running(commandId);
        if (!(run.tty == null ? processes.writeInput(run.leader, bytes) : ttys.write(run.tty, bytes))) {
            throw new BadInputException("the standard input of command " + commandId + " is closed");
        }
        noteInput(run);
    }

    /** For good, except in a typed line: its terminal has more lines to read. */
    public void close(long commandId) {
        Run run = runs.running(commandId);
        if (run.tty == null) {
            processes.closeInput(run.leader);
        } else if (run.tag.isTyped()) {
            ttys.press(run.tty, Key.END_OF_INPUT);
        } else {
            ttys.closeInput(run.tty);
        }
    }

    /** For a caller that wants the command to end. One that survives the first is killed by the second. */
    public void interrupt(long commandId) {
        Run run = runs.running(commandId);
        if (run.wasInterrupted) {
            runs.kill(run, Signal.INT.exitCode());
        } else if (run.tty == null) {
            processes.signalTree(run.leader, Signal.INT);
        } else {
            ttys.press(run.tty, run.tag.isTyped() ? Key.INTERRUPT : Key.HANG_UP);
        }
        run.wasInterrupted = true;
    }

    /** A line can be hung up on while it is in the editor too. */
    public void press(long commandId, Key key) {
        Run run = key == Key.HANG_UP
                ? runs.withId(commandId).orElseThrow(() -> Runs.notRunning(commandId))
                : runs.running(commandId);
        TtyId tty = ttyOf(run);
        if (key == Key.HANG_UP && run.tag.isTyped()) {
            hangUp(run.tag.terminal());
        } else {
            ttys.press(tty, key);
            noteInput(run);
        }
    }

    public void cancelLine(String terminal) {
        sessions.get(terminal).shell.setStatus(Signal.INT.exitCode());
    }

    public void resize(long commandId, Window window) {
        ttys.resize(ttyOf(runs.running(commandId)), window);
    }

    /** Whether the command, or something it has started in any userland, is blocked reading its open standard input. */
    public boolean isAwaited(long commandId) {
        return runs.attached(commandId)
                .filter(run -> run.tty == null
                        ? processes.isInputAwaited(run.leader)
                        : ttys.reader(run.tty).isPresent())
                .isPresent();
    }

    public Reading reading(long commandId) {
        return runs.attached(commandId).map(run -> run.tty).map(ttys::reading).orElse(Reading.NOBODY);
    }

    /** The running commands that are on a screen. */
    public List<Long> onScreens() {
        return runs.all()
                .filter(run -> run.isAttached() && run.tty != null)
                .map(run -> run.id)
                .toList();
    }

    /** It grows whenever a {@link #reading} may have changed. */
    public long changes() {
        return ttys.changes();
    }

    /** Whether every process has done what it can at this instant, so that a reading will last. */
    public boolean areAtRest() {
        return !processes.hasWorkDue();
    }

    /** The typed line that is running in the terminal, or is in its editor. */
    public Optional<Long> lineIn(String terminal) {
        return runs.typedIn(terminal).map(run -> run.id);
    }

    void hangUp(String terminal) {
        sessions.hangUp(sessions.get(terminal));
        runs.typedIn(terminal).ifPresent(run -> run.tty = null);
    }

    /** The process that the command's innermost terminal is read by. */
    Optional<ProcessId> reader(long commandId) {
        return runs.attached(commandId).map(run -> run.tty).flatMap(ttys::reader);
    }

    private static void noteInput(Run run) {
        if (run.tty != null && run.forcedExitCode == null) {
            run.outputBytesAtInput = run.outputBytes;
        }
    }

    private static TtyId ttyOf(Run run) {
        if (run.tty == null) {
            throw new BadInputException("command " + run.id + " is not on a screen");
        }
        return run.tty;
    }
}
