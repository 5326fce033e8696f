package dev.kubesim.service.tty;

import com.google.common.collect.ImmutableSet;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.kubesim.engine.cluster.CommandUpdate;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.process.Key;
import dev.kubesim.engine.shell.process.Reading;
import dev.kubesim.engine.shell.process.Window;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.http.Problems;
import dev.kubesim.service.threads.RealTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A screen and a keyboard, joined to a command of a lab. Everything happens within {@link #change}, on whichever thread has
 * the news. It has one {@link Errand} under way at most, and keys wait until that is back, so they act in their order.
 */
abstract sealed class Terminal implements Foreground permits Tab, PodTerminal {
    static final long NO_COMMAND = 0;

    private static final long SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(5);
    private static final ImmutableSet<String> SHELLS = ImmutableSet.of("bash", "ash", "dash");

    final LabTerminals home;
    final Screen screen;
    final Discipline discipline;
    final Viewers viewers;

    volatile Actor actor;
    volatile long commandId;
    int timeline;

    /** By program, for the few that prompt and are no shell, such as psql. */
    private final Map<String, RecentLines> histories = new HashMap<>();

    private final List<Runnable> outsideLock = new ArrayList<>(0);
    private @Nullable Errand errand;
    private Reading reading = Reading.NOBODY;
    private List<String> history = List.of();
    private @Nullable Window toldWindow;
    private boolean isResuming;
    private boolean isClockStopped;

    Terminal(LabTerminals home, Actor actor, Window window) {
        this.home = home;
        this.actor = actor;
        screen = new Screen(window);
        discipline = new Discipline(screen, this);
        viewers = new Viewers(this, outsideLock::add);
    }

    /** In the turn that loads the lab. What it answers brings the terminal into line with it. */
    abstract Runnable meet(TerminalLink lab);

    /** Likewise in the turn in which its command ends. */
    abstract Runnable end(CommandUpdate.Exit exit, TerminalLink lab);

    /** For a viewer who has missed some of the output, in place of that. */
    abstract String catchUp();

    /** For a viewer who has had all the output. */
    abstract List<JsonObject> notesFor(Viewer viewer);

    /** Does one thing that is due, such as acting on a key. False if there is none. */
    abstract boolean step();

    final void change(Runnable change) {
        changeAndGet(() -> {
            change.run();
            return this;
        });
    }

    @CanIgnoreReturnValue
    final <R> R changeAndGet(Supplier<R> change) {
        R result;
        List<Runnable> afterwards;
        synchronized (this) {
            result = change.get();
            advance();
            discipline.draw();
            viewers.update();
            afterwards = List.copyOf(outsideLock);
            outsideLock.clear();
        }
        afterwards.forEach(Runnable::run);
        return result;
    }

    void type(Bytes bytes) {
        if (isClockStopped && bytes.text().equals("\r") && errand == null) {
            send(lab -> Errand.NO_NEWS);
        } else {
            discipline.type(bytes);
        }
    }

    void resize(Window window) {
        discipline.resize(window);
    }

    void leave(Viewer viewer) {
        viewers.remove(viewer);
    }

    /** Safe on any thread. */
    final boolean isSweepDue(long heartbeatNanos) {
        return RealTime.now() - viewers.heardNanos() >= heartbeatNanos;
    }

    /** A command that is being watched goes on, though its lab was unloaded to make room. */
    final void await(Viewer viewer, CompletableFuture<View> next) {
        viewers.await(viewer, next);
        if (commandId != NO_COMMAND && !viewers.hasEnded()) {
            outsideLock.add(home::wake);
        }
    }

    /** Lets go of what is large. */
    void shed() {
        viewers.skipFlood();
        discipline.shed();
    }

    long heldBytes() {
        return screen.backlog.size() + Character.BYTES * discipline.heldCharacters();
    }

    void output(Bytes bytes) {
        discipline.output(bytes);
    }

    /** @param known the history of the shell that prompts */
    final void read(Reading wanted, List<String> known) {
        reading = wanted;
        RecentLines own = histories.get(wanted.program());
        history = own == null ? known : own.toList();
        discipline.read(wanted, history);
    }

    /** Prints the prompt first, unless the screen ends with it. */
    final void readAgain(Reading wanted, List<String> known) {
        String prompt = wanted.prompt();
        if (Discipline.isPrompt(wanted)
                && !discipline.isEditing()
                && !screen.lastLine().endsWith(prompt.substring(prompt.lastIndexOf('\n') + 1))) {
            screen.startLine();
            discipline.output(Bytes.utf8(prompt));
        }
        read(wanted, known);
    }

    /** On a line of its own. The reader has lost the terminal until it is given it again. */
    final void say(String notice) {
        discipline.setAside();
        screen.startLine();
        screen.print("kubesim: " + CanonicalInput.echoOf(notice) + "\r\n");
    }

    final void stopClock(String notice) {
        if (screen.scrollback.isOnAlternateScreen()) {
            discipline.output(Bytes.utf8(
                    "\0337\033[" + screen.rows() + "H\033[?7l\033[7mkubesim: " + notice + "\033[m\033[?7h\0338"));
        } else {
            say(notice);
        }
        isClockStopped = true;
    }

    @Override
    public void enter(String line) {
        if (!SHELLS.contains(reading.program())) {
            histories
                    .computeIfAbsent(reading.program(), absent -> new RecentLines(List.of()))
                    .add(line);
        }
        tell(new Input.WriteStdin(actor, commandId, Bytes.utf8(line + "\n"), false), Errand.NO_NEWS);
    }

    @Override
    public void write(String text) {
        boolean wasTyped = reading.mode() != Reading.Mode.PAGER && reading.echoes();
        tell(
                new Input.WriteStdin(actor, commandId, Bytes.utf8(text), false),
                () -> discipline.putBack(wasTyped ? text : ""));
    }

    @Override
    public void press(Key key) {
        if (key == Key.INTERRUPT) {
            viewers.skipFlood();
        }
        long id = commandId;
        send(
                lab -> {
                    lab.press(this, id, key);
                    return Errand.NO_NEWS;
                },
                key != Key.END_OF_INPUT);
    }

    @Override
    public void complete(String beforePoint) {
        long id = commandId;
        send(lab -> {
            List<String> words = lab.runsOn(this, id) ? lab.screens().complete(id, beforePoint) : List.of();
            return () -> discipline.complete(words);
        });
    }

    /** @param ifEnded runs instead if the command has ended meanwhile */
    private void tell(Input<?> input, Runnable ifEnded) {
        long id = commandId;
        // Or Ctrl-C would wait behind it.
        boolean breaksIn = input instanceof Input.Resize;
        send(
                lab -> {
                    if (!lab.runsOn(this, id)) {
                        return ifEnded;
                    }
                    lab.apply(input);
                    return Errand.NO_NEWS;
                },
                breaksIn);
    }

    /** @param window what the command has been told, if that is known */
    final void began(long id, @Nullable Window window) {
        commandId = id;
        toldWindow = window;
        read(Reading.NOBODY, List.of());
    }

    /** Tells a running command of the window, if that has changed. */
    final boolean tellWindow() {
        if (commandId == NO_COMMAND || screen.window.equals(toldWindow)) {
            return false;
        }
        toldWindow = screen.window;
        tell(new Input.Resize(actor, commandId, screen.window), Errand.NO_NEWS);
        return true;
    }

    final boolean hasErrand() {
        return errand != null;
    }

    final void send(Errand next) {
        send(next, false);
    }

    private void send(Errand next, boolean breaksIn) {
        errand = next;
        isClockStopped = false;
        outsideLock.add(() ->
                home.call(lab -> lab.run(this, next), breaksIn, failure -> change(() -> failed(next, failure))));
    }

    final void returned(Errand done, Runnable news) {
        if (done.equals(errand)) {
            errand = null;
            news.run();
        }
    }

    /** What was typed behind a line that did not run must not run either. */
    final void failed(Errand refused, Throwable failure) {
        returned(refused, () -> {
            if (!refused.takesRefusal(failure)) {
                discipline.dropTypedAhead();
                say(Problems.of(failure).detail());
                recover();
            }
        });
    }

    /** After an errand has failed. */
    void recover() {
        readAgain(reading.mode() == Reading.Mode.PAGER ? Reading.NOBODY : reading, history);
    }

    /** A long paste takes turns with the tenant's other terminals. */
    private void advance() {
        long deadline = RealTime.now() + SLICE_NANOS;
        while (errand == null && !viewers.hasEnded() && !home.isLeaving && step()) {
            if (RealTime.now() > deadline) {
                if (!isResuming) {
                    isResuming = true;
                    outsideLock.add(() -> home.execute(() -> change(() -> isResuming = false)));
                }
                return;
            }
        }
    }
}
