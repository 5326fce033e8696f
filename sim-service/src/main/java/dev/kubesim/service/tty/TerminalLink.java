package dev.kubesim.service.tty;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.CommandUpdate;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.cluster.Screens;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.process.Key;
import dev.kubesim.engine.shell.process.Window;
import dev.kubesim.service.commandlog.CommandLogs;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.replay.EngineFailure;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Joins a loaded simulation to its terminals. It is used in the lab's turns alone. News for a terminal is gathered during a
 * turn and shown once that is stored, so a screen never shows what a crash could undo.
 */
public final class TerminalLink {
    /** How far one line draws on a clock that moves on demand, which a command that never ends would do for ever. */
    private static final Duration DRAWS_CLOCK_FOR = Duration.ofMinutes(10);

    private final LabTerminals terminals;
    private final Lab lab;
    private final int timeline;
    private final Map<Long, Route> routes = new HashMap<>();
    private final Map<String, Tab> editing = new HashMap<>();
    private final ListMultimap<Terminal, Runnable> news = LinkedListMultimap.create();

    /** What a link needs of a loaded simulation. */
    public interface Lab {
        Simulation simulation();

        <R> R apply(Input<R> input);

        CommandLogs commands();

        /** Refuses if the lab may store no more. */
        void requireStorage();
    }

    static final class Route {
        final Terminal terminal;
        long drawsUntilMillis;
        boolean hasStopped;

        Route(Terminal terminal) {
            this.terminal = terminal;
        }
    }

    public TerminalLink(LabTerminals terminals, Lab lab, int timeline) {
        this.terminals = terminals;
        this.lab = lab;
        this.timeline = timeline;
        terminals.all().forEach(terminal -> news.put(terminal, terminal.meet(this)));
    }

    /** Answers the new viewer's id, once there is one. The tab is made if it is new. */
    public Supplier<Long> openTab(Actor actor, String name, Window window) {
        Tab tab = terminals.find(actor, name).orElseGet(() -> {
            lab.requireStorage();
            Tab made = terminals.addTab(actor, name, window);
            news.put(made, made.meet(this));
            return made;
        });
        return () -> tab.changeAndGet(() -> tab.addViewer(actor, window).id);
    }

    public void closeTab(Actor actor, String name) {
        Tab tab = terminals.find(actor, name).orElseThrow(() -> Problem.notFound("terminal", name));
        news.put(tab, tab.close(this));
    }

    public List<JsonObject> listTabs(Actor actor) {
        return terminals.tabsOf(actor).stream()
                .map(tab -> tab.state().with("name", tab.identity.name()))
                .toList();
    }

    /** Starts a command with a terminal of its own, and answers its one viewer's id. */
    public long openInPod(Input<Long> start) {
        PodTerminal terminal = new PodTerminal(terminals, start.actor(), lab.apply(start), timeline);
        // It waits for its window, which takes real time and none of the lab's.
        route(terminal.commandId, terminal).hasStopped = true;
        terminals.add(terminal);
        return terminal.changeAndGet(() -> terminal.viewers.add(false).id);
    }

    /** Does nothing with one that is for no terminal. */
    public void take(CommandUpdate update) {
        Route route = routes.get(update.commandId());
        if (update instanceof CommandUpdate.Background jobs) {
            terminals.withShell(jobs.terminal()).ifPresent(tab -> news.put(tab, () -> tab.output(jobs.bytes())));
        } else if (route != null) {
            take(update, route.terminal);
        }
    }

    private void take(CommandUpdate update, Terminal terminal) {
        if (update instanceof CommandUpdate.Output output) {
            news.put(terminal, () -> terminal.output(output.bytes()));
        } else if (update instanceof CommandUpdate.Read read) {
            List<String> history = Discipline.isPrompt(read.reading()) && isRunning(read.commandId())
                    ? List.copyOf(screens().history(read.commandId()))
                    : List.of();
            news.put(terminal, () -> terminal.read(read.reading(), history));
        } else if (update instanceof CommandUpdate.Exit exit) {
            routes.remove(exit.commandId());
            news.put(terminal, terminal.end(exit, this));
        }
    }

    /** A tab's edit may be ended from its socket or through the REST API. Either way its command goes on there. */
    public void applied(Input<?> input, Object result) {
        String editId = input instanceof Input.FinishEdit finish
                ? finish.editId()
                : input instanceof Input.QuitEdit quit ? quit.editId() : "";
        Tab tab = editing.remove(editId);
        if (tab != null && result instanceof Long commandId) {
            route(commandId, tab);
            news.put(tab, () -> tab.resumeAfterEdit(commandId));
        }
    }

    /** The turn is stored. */
    public void publish() {
        if (!editing.isEmpty()
                && lab.simulation().nextDueMillis() > lab.simulation().nowMillis()) {
            Map.copyOf(editing).forEach(this::noticeKilledEditor);
        }
        news.asMap().forEach((terminal, all) -> terminal.change(() -> all.forEach(Runnable::run)));
        news.clear();
    }

    public boolean hasNews() {
        return !news.isEmpty();
    }

    /** Whether somebody is looking at a running command. Safe on any thread. */
    public boolean isWatched() {
        return terminals.isWatched();
    }

    /** Whether a command blocks, and so moves a clock that moves on demand. */
    public boolean drawsClock() {
        for (Map.Entry<Long, Route> entry : routes.entrySet()) {
            Route route = entry.getValue();
            if (route.hasStopped
                    || !route.terminal.viewers.keepUp()
                    || lab.simulation().isWaitingForInput(entry.getKey())) {
                continue;
            } else if (route.terminal instanceof PodTerminal
                    || lab.simulation().nowMillis() <= route.drawsUntilMillis) {
                return true;
            }
            route.hasStopped = true;
            news.put(
                    route.terminal,
                    () -> route.terminal.stopClock("the clock has moved on " + DRAWS_CLOCK_FOR.toMinutes()
                            + " minutes; press Enter for more, or Ctrl-C"));
        }
        return false;
    }

    void run(Terminal terminal, Errand errand) {
        routes.values().stream()
                .filter(route -> route.terminal.equals(terminal))
                .forEach(this::renew);
        try {
            Runnable outcome = errand.run(this);
            news.put(terminal, () -> terminal.returned(errand, outcome));
        } catch (EngineFailure failure) {
            throw failure;
        } catch (RuntimeException | StackOverflowError refusal) {
            news.put(terminal, () -> terminal.failed(errand, refusal));
        }
    }

    @CanIgnoreReturnValue
    Route route(long commandId, Terminal terminal) {
        Route route = new Route(terminal);
        renew(route);
        routes.put(commandId, route);
        lab.commands().forget(commandId);
        return route;
    }

    void unroute(Terminal terminal) {
        routes.values().removeIf(route -> route.terminal.equals(terminal));
        editing.values().remove(terminal);
    }

    void awaitEdit(String editId, Tab tab) {
        editing.put(editId, tab);
    }

    boolean isEditing(Tab tab, String editId) {
        return screens()
                .edit(tab.identity.shell())
                .filter(edit -> edit.id().equals(editId))
                .isPresent();
    }

    /** False once it has ended, and after a restore, when its id may be another's. */
    boolean runsOn(Terminal terminal, long commandId) {
        Route route = routes.get(commandId);
        return route != null && route.terminal.equals(terminal);
    }

    /** If it outlives its hang-up, it is dealt with as any command that nobody reads. */
    void abandon(Terminal terminal, long commandId) {
        if (runsOn(terminal, commandId)) {
            routes.remove(commandId);
            lab.commands().open(commandId, false);
        }
    }

    /** A command can be stopped even in a lab that may store no more. */
    void press(Terminal terminal, long commandId, Key key) {
        if (!runsOn(terminal, commandId)) {
            return;
        }
        Actor actor = terminal.actor;
        try {
            lab.apply(new Input.PressKey(actor, commandId, key));
        } catch (Problem full) {
            if (key != Key.INTERRUPT && key != Key.HANG_UP) {
                throw full;
            }
            lab.apply(new Input.Interrupt(actor, commandId));
        }
    }

    <R> R apply(Input<R> input) {
        return lab.apply(input);
    }

    Screens screens() {
        return lab.simulation().screens();
    }

    boolean isRunning(long commandId) {
        return lab.simulation().runningCommands().contains(commandId);
    }

    int timeline() {
        return timeline;
    }

    /** That ends no command, so there is no update for it. */
    private void noticeKilledEditor(String editId, Tab tab) {
        if (!isEditing(tab, editId)) {
            editing.remove(editId);
            news.put(tab, tab.meet(this));
        }
    }

    private void renew(Route route) {
        route.drawsUntilMillis = lab.simulation().nowMillis() + DRAWS_CLOCK_FOR.toMillis();
        route.hasStopped = false;
    }
}
