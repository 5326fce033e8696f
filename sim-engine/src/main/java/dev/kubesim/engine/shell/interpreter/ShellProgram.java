package dev.kubesim.engine.shell.interpreter;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.Program;
import dev.kubesim.engine.shell.process.States;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.syntax.Dialect;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Quotes;
import dev.kubesim.engine.shell.text.RealTool;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/** A shell, in one of the dialects. */
public final class ShellProgram implements Program {
    public static final String NAME = "bash";

    public static final ImmutableList<Class<?>> STATES = ImmutableList.of(Execution.class);
    private static final String VERSION = "5.2.0(1)-kubesim";

    private final Dialect dialect;

    public ShellProgram(Dialect dialect) {
        this.dialect = dialect;
    }

    /** The name that it is registered under. */
    public static String nameOf(Dialect dialect) {
        return Ascii.toLowerCase(dialect.name()).replace('_', '-');
    }

    /** How to start a script in a terminal, from the state that the terminal has kept. */
    public static Launch commandOf(ShellState terminal, String script, String program) {
        Execution execution = continuing(terminal);
        execution.frames.add(ScriptFrame.main(script));
        return launch(execution, program, script);
    }

    /**
     * The same for a line that was typed on a screen, which needs a pseudo-terminal.
     *
     * @param profile a script that runs first
     */
    public static Launch lineOf(ShellState terminal, String profile, String line, String program) {
        Execution execution = continuing(terminal);
        execution.isInteractive = true;
        execution.controlsJobs = true;
        execution.traps.putAll(terminal.typedTraps);
        if (terminal.prompts == null) {
            execution.state.meetScreen();
        }
        execution.frames.addAll(List.of(Prompting.START, new Entered(line, 1), ScriptFrame.main(profile)));
        return launch(execution, program, line);
    }

    private static Execution continuing(ShellState terminal) {
        Execution execution = new Execution();
        execution.state = terminal.copy();
        execution.published = terminal.copy();
        execution.state.variables.set("BASH_VERSION", VERSION);
        return execution;
    }

    private static Launch launch(Execution execution, String program, String script) {
        return Launch.of(NAME)
                .running(program)
                .withState(execution)
                .weighing(execution.state.size() + script.length())
                .inDirectory(execution.state.directory);
    }

    /** What the process knows, if it is a shell. */
    public static Optional<ShellState> stateOf(Context process) {
        return executionOf(process).map(execution -> execution.state);
    }

    /** What has been typed into the process, if it is a shell that keeps that itself. */
    public static Optional<CommandHistory> historyOf(Context process) {
        return executionOf(process).map(execution -> execution.history);
    }

    private static Optional<Execution> executionOf(Context process) {
        return process.program() instanceof ShellProgram ? process.state(Execution.class) : Optional.empty();
    }

    /** Runs a step of such a command, and passes on to the terminal what it has changed. */
    public static Step runCommand(Context context, ShellState terminal, CommandHistory history) {
        Execution execution = context.state(Execution.class).orElseThrow();
        context.setUmask(execution.state.umask);
        // Passing it on goes through everything that either holds, and must not be cut short.
        context.charge(10 * Math.max(terminal.nanosToCopy(), execution.state.nanosToCopy())
                + execution.state.variables.total() / 2);
        Step step = new Interpreter(context, execution, history).run();
        terminal.absorb(requireNonNull(execution.published), execution.state);
        if (execution.controlsJobs) {
            terminal.typedTraps.clear();
            terminal.typedTraps.putAll(execution.traps);
        }
        execution.published = execution.state.copy();
        return step;
    }

    /** A builtin as a program of its own, for {@code xargs echo} or a container whose command is {@code true}. */
    public static Program builtin(String name) {
        return States.keeping(STATES, context -> {
            Execution execution = context.state(Execution.class).orElseGet(() -> {
                Execution fresh = fresh(context, context.isApplet() ? Dialect.ASH : Dialect.BASH);
                List<String> words = ImmutableList.<String>builder()
                        .add(name)
                        .addAll(context.arguments())
                        .build();
                fresh.frames.add(BuiltinFrame.of(words, ImmutableMap.of(), false));
                return fresh;
            });
            return new Interpreter(context, execution).run();
        });
    }

    /** Each builtin's name and summary. */
    public static SortedMap<String, String> builtins() {
        return Builtins.summaries();
    }

    @Override
    public List<Class<?>> states() {
        return STATES;
    }

    @Override
    public Step run(Context context) {
        return new Interpreter(context, context.state(Execution.class).orElseGet(() -> fromCommandLine(context))).run();
    }

    private static Execution fresh(Context context, Dialect dialect) {
        context.charge(500L * context.environment().size());
        Execution execution = new Execution();
        execution.state = new ShellState(
                context.environment(), context.directory(), context.id().pid(), context.now());
        execution.state.dialect = dialect;
        execution.state.name = context.name();
        execution.state.umask = context.umask();
        return execution;
    }

    private Execution fromCommandLine(Context context) {
        Execution execution = fresh(context, dialect);
        ShellState state = execution.state;
        state.name = context.calledAs();
        if (dialect == Dialect.ASH) {
            state.variables.set("PATH", context.environment().getOrDefault("PATH", "/sbin:/usr/sbin:/bin:/usr/bin"));
            long level = Numbers.integer(state.variables.value("SHLVL", "0")).orElse(0);
            state.variables.put("SHLVL", Variable.exported(Long.toString(level + 1)));
        }
        if (context.name().equals(NAME)) {
            state.variables.set("BASH_VERSION", VERSION);
            ExportedFunctions.inherit(context, state);
        } else {
            state.options.add(ShellOption.EXPAND_ALIASES);
        }
        try {
            readArguments(execution, context);
        } catch (Options.UsageException e) {
            refuse(requireNonNull(e.getMessage()), 2, execution, context);
        }
        state.variables.commit();
        return execution;
    }

    private static void readArguments(Execution execution, Context context) {
        ShellState state = execution.state;
        Deque<String> words = new ArrayDeque<>(context.arguments());
        if (state.dialect == Dialect.ASH && "--help".equals(words.peek())) {
            context.stderr().println(RealTool.of(context).usage());
            return;
        }
        // ash passes over any long option.
        while (!words.isEmpty()
                && (state.dialect == Dialect.ASH
                        ? words.element().startsWith("--") && words.element().length() > 2
                        : List.of("--login", "--noprofile", "--norc").contains(words.element()))) {
            words.remove();
        }
        String modes = SetBuiltin.readOptions(words, state, "cils");
        if (modes.contains("c")) {
            String script = Optional.ofNullable(words.poll())
                    .orElseThrow(() -> new Options.UsageException(
                            state.dialect.isBash() ? "-c: option requires an argument" : "-c requires an argument"));
            execution.namesLines = state.dialect.isBash() ? context.name().equals(NAME) : !words.isEmpty();
            state.name = words.isEmpty() ? state.name : words.remove();
            execution.frames.add(ScriptFrame.main(script));
        } else if (!words.isEmpty() && !modes.contains("s")) {
            runFile(words.remove(), execution, context);
        } else {
            execution.isInteractive =
                    modes.contains("i") || context.descriptors().isKeyboard(0);
            state.switchOption(
                    ShellOption.EXPAND_ALIASES, execution.isInteractive || state.is(ShellOption.EXPAND_ALIASES));
            execution.frames.add(new PromptFrame());
            if (execution.isInteractive) {
                greet(execution, context);
            }
        }
        state.arguments = List.copyOf(words);
    }

    /** Sets up a shell that a person stays in. */
    private static void greet(Execution execution, Context context) {
        ShellState state = execution.state;
        Prompts.setDefaults(state, context.user().isRoot());
        execution.controlsJobs = context.tty().filter(tty -> tty.isReadBy(0)).isPresent();
        if (execution.controlsJobs) {
            execution.history = new CommandHistory();
            state.switchOption(ShellOption.HISTEXPAND, state.dialect.isBash());
            String profile = context.name().equals(NAME)
                    ? state.variables.value("HOME", "") + "/.bashrc"
                    : state.variables.value("ENV", "");
            if (!profile.isEmpty()
                    && !context.arguments().contains("--norc")
                    && context.files().exists(profile)) {
                execution.frames.add(ScriptFrame.main(". " + Quotes.single(profile)));
            }
        }
    }

    private static void refuse(String message, int status, Execution execution, Context context) {
        context.stderr().println(context.calledAs() + (execution.state.dialect.isDash() ? ": 0: " : ": ") + message);
        execution.state.status = status;
    }

    private static void runFile(String path, Execution execution, Context context) {
        try {
            execution.frames.add(
                    ScriptFrame.main(ScriptFrame.decode(context.files().read(path), context)));
            execution.state.name = path;
            execution.scriptName = path;
            execution.namesLines = true;
        } catch (FileException e) {
            Dialect dialect = execution.state.dialect;
            if (e.reason() == FileException.Reason.IS_DIRECTORY && !dialect.isBash()) {
                return;
            }
            int status = !dialect.isBash() ? 2 : e.reason() == FileException.Reason.NOT_FOUND ? 127 : 126;
            refuse(Complaints.cannotRead(path, e.reason(), dialect), status, execution, context);
        }
    }
}
