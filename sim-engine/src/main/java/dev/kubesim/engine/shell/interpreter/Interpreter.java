package dev.kubesim.engine.shell.interpreter;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.ControllingTty;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.syntax.Command;
import dev.kubesim.engine.shell.syntax.Dialect;
import dev.kubesim.engine.shell.syntax.Parser;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Steps one {@link Execution} for one slice of its process. */
final class Interpreter {
    private static final int MAX_CALL_DEPTH = 200;
    private static final int MAX_FRAMES = 2000;
    private static final int MAX_DEFINITIONS = 2000;

    final Context context;
    final Execution execution;
    final ShellState state;
    private final List<Frame> frames;
    private final @Nullable CommandHistory history;

    Interpreter(Context context, Execution execution) {
        this(context, execution, execution.history);
    }

    /** @param history where the commands that are typed go */
    Interpreter(Context context, Execution execution, @Nullable CommandHistory history) {
        this.history = history;
        this.context = context;
        this.execution = execution;
        this.state = execution.state;
        this.frames = execution.frames;
        state.variables.chargeTo(context.meter());
    }

    Step run() {
        if (execution.isBackground) {
            execution.isBackground = false;
            context.signals().ignore(Signal.INT);
            context.signals().ignore(Signal.QUIT);
        } else if (controlsJobs()) {
            JobControl.trapSignals(this);
        }
        context.noteSetUp();
        while (!context.shouldYield()) {
            if (frames.isEmpty() && (staysForNextLine() || !startTrap("EXIT", execution.traps.remove("EXIT")))) {
                return Step.exit(state.status & 0xFF);
            }
            try {
                instruction();
            } catch (Suspension suspension) {
                state.variables.rollBack();
                return suspension.step;
            }
        }
        return Step.proceed(execution);
    }

    /** The end of a typed line is not that of its terminal's shell. */
    private boolean staysForNextLine() {
        return controlsJobs() && execution.published != null && !state.hasLoggedOut;
    }

    /** Until the commands that it waits for have been collected. */
    private boolean defersInterrupt() {
        return top() instanceof JobFrame frame
                ? frame.job().stages().stream().noneMatch(context.children()::isRunning)
                : top() instanceof ChildrenFrame && ChildrenFrame.defersInterrupt(this);
    }

    private void instruction() {
        context.spend(1);
        context.charge(150 + 10L * frames.size());
        if (context.signals()
                .peek()
                .filter(signal -> !execution.traps.containsKey(signal.name()))
                .filter(signal -> !(signal == Signal.INT && defersInterrupt()))
                .isPresent()) {
            Signal signal = context.signals().take().orElseThrow();
            if (controlsJobs()) {
                JobControl.receive(signal, this);
            } else {
                execution.substitutions.finish();
                exit(signal.exitCode());
            }
            return;
        }
        // As in bash, a trap waits for the command in the foreground.
        if (!execution.substitutions.areUnderWay()
                && !(top() instanceof ChildrenFrame)
                && !(top() instanceof JobFrame)
                && !isInWait()) {
            context.signals().take().ifPresent(signal -> startTrap(signal.name(), execution.traps.get(signal.name())));
        }
        int level = frames.size() - 1;
        Frame frame = top();
        execution.substitutions.rewind();
        try {
            frame.step(this);
            context.descriptors().flush();
        } catch (BadInputException e) {
            fail(e, level < frames.size() && frames.get(level).equals(frame));
        }
        state.variables.commit();
        List<Integer> substituted = execution.substitutions.finish();
        if (!substituted.isEmpty()) {
            frames.add(Math.min(level, frames.size()), RedirectFrame.closing(substituted));
        }
    }

    /** {@code wait} must first return the signal's status. */
    private boolean isInWait() {
        return top() instanceof BuiltinFrame builtin && builtin.name().equals("wait");
    }

    private void fail(BadInputException error, boolean frameIsStillThere) {
        if (error instanceof NotSimulatedException) {
            context.notice(requireNonNull(error.getMessage()));
        } else {
            complain(requireNonNull(error.getMessage()));
        }
        if (!(error instanceof ShellException serious)) {
            if (frameIsStillThere) {
                pop();
            }
            report(1);
        } else if (serious.reach == ShellException.Reach.SHELL || !dialect().isBash()) {
            abort(!dialect().isBash() ? 2 : isBashWithArgument() && execution.subshellDepth == 0 ? 127 : 1);
        } else {
            skipLine(1);
        }
    }

    /** Exits, unless a person is typing. */
    void abort(int status) {
        if (execution.isInteractive) {
            skipLine(status);
        } else {
            exit(status);
        }
    }

    /** Gives up all that was typed, and goes on at the next prompt. */
    void dropLine() {
        while (!frames.isEmpty() && !(top() instanceof PromptFrame) && !(top() instanceof Prompting)) {
            pop();
        }
        if (!frames.isEmpty() && top() instanceof PromptFrame prompt) {
            prompt.startOver();
        }
    }

    private void skipLine(int status) {
        while (!frames.isEmpty()
                && !(top() instanceof PromptFrame)
                && !(top() instanceof Prompting)
                && !(top() instanceof ScriptFrame && frames.size() == 1)) {
            pop();
        }
        report(status);
    }

    Frame top() {
        return frames.get(frames.size() - 1);
    }

    void push(Frame frame) {
        frames.add(frame);
    }

    void pop() {
        frames.remove(frames.size() - 1).leave(this);
    }

    void replaceTop(Frame frame) {
        pop();
        push(frame);
    }

    void start(Command command) {
        if (frames.size() >= MAX_FRAMES) {
            throw ShellException.fatal("commands are nested deeper than the limit of " + MAX_FRAMES);
        }
        push(new StartFrame(command));
    }

    void enterCall(Scope.Call call) {
        if (execution.outerCalls + calls().size() >= MAX_CALL_DEPTH) {
            throw ShellException.abortingLine(
                    call.name() + ": maximum function nesting level exceeded (" + MAX_CALL_DEPTH + ")");
        }
        push(call);
    }

    /** Innermost first. */
    List<Scope.Call> calls() {
        return Lists.reverse(frames).stream()
                .filter(Scope.Call.class::isInstance)
                .map(Scope.Call.class::cast)
                .toList();
    }

    static void checkDefinitions(int count) {
        if (count > MAX_DEFINITIONS) {
            throw ShellException.fatal("a shell holds at most " + MAX_DEFINITIONS + " functions, and as many aliases");
        }
    }

    /** Ends the top frame as a command with this status. */
    void finish(int status) {
        pop();
        report(status);
    }

    /** Sets the status of a command that has ended, and does what {@code set -e} and an ERR trap ask for. */
    void report(int status) {
        state.status = status;
        if (state.variables.get("PIPESTATUS").isArray()) {
            state.variables.put("PIPESTATUS", Variable.UNSET);
        }
        if (status != 0 && (state.is(ShellOption.ERREXIT) || execution.traps.containsKey("ERR")) && !isTested()) {
            if (state.is(ShellOption.ERREXIT)) {
                push(new Flow.ThenExit());
            }
            if (frames.stream().noneMatch(Flow.AfterTrap.class::isInstance)) {
                startTrap("ERR", execution.traps.get("ERR"));
            }
        }
    }

    void exit(int status) {
        while (!frames.isEmpty()) {
            pop();
        }
        state.status = status;
    }

    /** Throw the result. The instruction in hand starts again after the wait. */
    Suspension suspend(Wait wait) {
        return new Suspension(Step.await(wait, execution));
    }

    /**
     * Whether the shell has nothing to do after the command that is starting, which may then take its place. Debian's dash
     * gives way only in a subshell, and so stays a container's first process. Nor does ash at the end of a file.
     */
    boolean isLastCommand() {
        return (execution.subshellDepth > 0 || dialect().choose(true, execution.scriptName.isEmpty(), false))
                && execution.published == null
                && execution.traps.isEmpty()
                && frames.stream().allMatch(Frame::isSpent);
    }

    Execution subshell(Command command) {
        Execution child = new Execution();
        context.charge(state.nanosToCopy());
        child.state = state.copy();
        child.frames.add(new StartFrame(command));
        child.isTested = isTested();
        child.outerCalls = execution.outerCalls + calls().size();
        child.subshellDepth = execution.subshellDepth + 1;
        child.scriptName = execution.scriptName;
        child.line = execution.line;
        child.namesLines = execution.namesLines;
        context.spend(state.variables.all().size() / 8 + state.functions.size() / 8 + state.arguments.size() / 8);
        return child;
    }

    Launch launchOf(Execution subshell) {
        return Launch.of(state.name)
                .running(ShellProgram.NAME)
                .withState(subshell)
                .weighing(subshell.state.size());
    }

    Expander expander() {
        return new Expander(this);
    }

    Assigner assigner() {
        return new Assigner(this);
    }

    Map<String, String> activeAliases() {
        return state.is(ShellOption.EXPAND_ALIASES) ? state.aliases : ImmutableMap.of();
    }

    Dialect dialect() {
        return state.dialect;
    }

    boolean has(Dialect.Feature feature) {
        return state.dialect.has(feature);
    }

    Parser parser(String script, int offset, int line) {
        Parser parser = new Parser(script, offset, line, activeAliases(), state.dialect, context);
        return controlsJobs() ? parser.keepingTypedText() : parser;
    }

    boolean controlsJobs() {
        return execution.controlsJobs;
    }

    /** Only for one that {@link #controlsJobs}. */
    ControllingTty tty() {
        return context.tty().orElseThrow();
    }

    Optional<CommandHistory> history() {
        return Optional.ofNullable(history);
    }

    /** Whether it is {@code bash -c}. */
    boolean isBashWithArgument() {
        return dialect().isBash() && execution.namesLines && execution.scriptName.isEmpty();
    }

    boolean readsStandardInput() {
        return !frames.isEmpty() && frames.get(0) instanceof PromptFrame;
    }

    void complain(String message) {
        complain("", message);
    }

    void complain(String builtin, String message) {
        say(Complaints.prefix(this, builtin) + message);
    }

    /** Prints a line on standard error. */
    void say(String line) {
        try {
            context.stderr().println(line);
            context.descriptors().flush();
        } catch (BadInputException e) {
            // Standard error is closed or full, so the status is all that can be said.
        }
    }

    /** The same for news of jobs, which a command's redirections do not hide from a person. */
    void tell(String line) {
        if (controlsJobs()) {
            tty().print(line + "\n");
        } else {
            say(line);
        }
    }

    private boolean isTested() {
        return execution.isTested || frames.stream().anyMatch(Frame::isTesting);
    }

    private boolean startTrap(String name, @Nullable String script) {
        if (script == null || script.isEmpty() || (!name.equals("EXIT") && frames.size() >= MAX_FRAMES)) {
            return false;
        }
        push(new Flow.AfterTrap(state.status));
        push(ScriptFrame.of(script));
        return true;
    }
}
