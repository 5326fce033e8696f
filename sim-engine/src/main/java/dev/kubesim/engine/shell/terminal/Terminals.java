package dev.kubesim.engine.shell.terminal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Share;
import dev.kubesim.engine.kernel.Timers;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.shell.interpreter.ShellProgram;
import dev.kubesim.engine.shell.interpreter.ShellState;
import dev.kubesim.engine.shell.process.Channel;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.Owner;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.ProcessListener;
import dev.kubesim.engine.shell.process.Processes;
import dev.kubesim.engine.shell.process.ProgramTable;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.States;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.UserlandSpec;
import dev.kubesim.engine.shell.process.Userlands;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotFoundException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs commands for the outside world. Each call is one input; the work is done in the steps that follow. */
public final class Terminals {
    public static final String HOSTNAME = "kubesim";

    /**
     * The terminal for outside clients' streams, whose commands have nothing to do with each other or with the learner's
     * profile. No name that the service accepts for a terminal has a space.
     */
    public static final String STREAMS = "pod streams";

    /** What the name of a {@linkplain #clean clean} terminal starts with. */
    private static final String CLEAN = "clean ";

    private static final String LISTENER = "terminal";

    private static final int MAX_TERMINALS = 64;
    private static final int MAX_NAME_LENGTH = 64;
    private static final int MAX_RUNS = 64;
    private static final int MAX_CLEAN_RUNS = 16;
    private static final int MAX_PENDING_EDITS = 8;
    private static final int MAX_SCRIPT_CHARACTERS = 4 << 20;
    private static final int MAX_OUTPUT_BYTES = 16 << 20;
    private static final int TIMED_OUT = 124;

    private record Timeout(long firstId) {}

    private static final class Memory {
        long lastId;
        final SortedMap<String, Session> sessions = new TreeMap<>();
        final SortedMap<Long, Run> runs = new TreeMap<>();
        final List<OutputChunk> output = new ArrayList<>();
    }

    private final Kernel kernel;
    private final Userlands userlands;
    private final Processes processes;
    private final Memory memory;
    private final Timers<Timeout> timeouts;
    private final List<Consumer<CommandExit>> exitListeners = new ArrayList<>();

    public Terminals(Kernel kernel, Userlands userlands, Processes processes) {
        this.kernel = kernel;
        this.userlands = userlands;
        this.processes = processes;
        memory = kernel.stateOutsideDigest("shell.terminals", Memory.class, Memory::new);
        timeouts = kernel.processTimers("shell.timeouts", Timeout.class, this::timeOut);
        processes.listen(LISTENER, new Listener());
        ProgramTable programs = processes.programs();
        programs.registerInternal(LISTENER, States.keeping(ShellProgram.STATES, this::runShell));
        programs.register(
                "history", "List this terminal's commands, or forget them (-c)", new History(this::sessionOf));
        programs.register("help", "List the commands, or describe one", new Help());
    }

    public void bootstrap() {
        createUserland(Login.STUDENT, UserlandSpec.Kind.INTERACTIVE);
    }

    private void createUserland(Login login, UserlandSpec.Kind kind) {
        userlands.create(login.userland(), new UserlandSpec(kind, HOSTNAME, "terminal", List.of(), false));
    }

    /** Makes a terminal anew, logged in to an interactive userland. One that was never opened is {@link Login#STUDENT}'s. */
    public void open(String name, Login login) {
        checkArgument(
                !isClean(name) && userlands.isInteractive(login.userland()), "%s cannot log in as %s", name, login);
        requireUsable(name);
        memory.sessions.put(name, Session.of(login, kernel.now()));
    }

    public void onExit(Consumer<CommandExit> listener) {
        exitListeners.add(listener);
    }

    /**
     * The name of a terminal that is new for each command, in a userland of its own, so that nothing the learner has done in
     * a terminal changes what the command does. Its exit, and so the history, has the plain name.
     */
    public static String clean(String name) {
        return CLEAN + name;
    }

    /** Returns the command's id. If the terminal is busy, it runs beside the other command, from the same state. */
    public long start(CommandRequest request) {
        return start(request, true);
    }

    /** @param isRemembered whether {@code history} lists it */
    public long start(CommandRequest request, boolean isRemembered) {
        String name = request.terminal();
        requireShort(request.script());
        boolean isClean = isClean(name);
        int maxRuns = isClean ? MAX_CLEAN_RUNS : MAX_RUNS;
        if (memory.runs.values().stream()
                        .filter(run -> isClean(run.tag.terminal()) == isClean)
                        .count()
                >= maxRuns) {
            throw new BadInputException(
                    "at most " + maxRuns + (isClean ? " clean" : "") + " commands run at once; interrupt one first");
        }
        requireUsable(name);
        if (request.stdin().size() > Volumes.MAX_FILE_BYTES) {
            throw new BadInputException("stdin is larger than the limit of " + (Volumes.MAX_FILE_BYTES >> 20) + " MiB");
        }
        return isClean ? startInNewUserland(request, ImmutableMap.of()) : startInSession(request, isRemembered);
    }

    private void requireUsable(String name) {
        if (plainName(name).isEmpty() || plainName(name).length() > MAX_NAME_LENGTH) {
            throw new BadInputException("a terminal's name has 1 to " + MAX_NAME_LENGTH + " characters");
        } else if (!isClean(name) && !memory.sessions.containsKey(name) && memory.sessions.size() >= MAX_TERMINALS) {
            throw new BadInputException(
                    "a simulation has at most " + MAX_TERMINALS + " terminals; use one of those it has");
        }
    }

    private long startInSession(CommandRequest request, boolean isRemembered) {
        String name = request.terminal();
        Session session = session(name);
        boolean readsProfile =
                !name.equals(STREAMS) && !session.hasRun && files(session.login).exists(".bashrc");
        String script = (readsProfile ? "source ~/.bashrc\n" : "") + request.script();
        long id = begin(session.login, session.shell, script, request);
        session.hasRun = true;
        memory.sessions.put(name, session);
        if (isRemembered) {
            session.remember(request.script());
        }
        for (OutputChunk chunk : session.takeBacklog(id)) {
            memory.output.add(chunk);
            running(id).outputBytes += chunk.bytes().size();
        }
        return id;
    }

    /**
     * Runs a script in a new userland that has these files and nothing of the learner's, and is then thrown away. The
     * learner's own commands, however many, do not keep it from starting.
     */
    public long startClean(String script, long timeoutMillis, Map<String, Bytes> files) {
        requireShort(script);
        return startInNewUserland(new CommandRequest("", script, Bytes.EMPTY, false, timeoutMillis), files);
    }

    private long startInNewUserland(CommandRequest request, Map<String, Bytes> files) {
        Login login = Login.STUDENT.in(Login.STUDENT.userland() + "-" + (memory.lastId + 1));
        createUserland(login, UserlandSpec.Kind.THROWAWAY);
        try {
            files.forEach((path, content) -> new HomeFiles(files(login)).write(path, content));
            return begin(login, login.newShell(kernel.now()), request.script(), request);
        } catch (BadInputException e) {
            userlands.remove(login.userland());
            throw e;
        }
    }

    public boolean isRunning(long commandId) {
        return attached(commandId).isPresent();
    }

    public List<Long> runningCommands() {
        return memory.runs.values().stream()
                .filter(Run::isAttached)
                .map(run -> run.id)
                .toList();
    }

    /** Whether the command, or something it has started in any userland, is blocked reading its open standard input. */
    public boolean isWaitingForInput(long commandId) {
        return attached(commandId)
                .filter(run -> processes.isInputAwaited(run.leader))
                .isPresent();
    }

    public long printedBytes(long commandId) {
        return running(commandId).outputBytes;
    }

    public void writeInput(long commandId, Bytes bytes) {
        if (!processes.writeInput(running(commandId).leader, bytes)) {
            throw new BadInputException("the standard input of command " + commandId + " is closed");
        }
    }

    public void closeInput(long commandId) {
        processes.closeInput(running(commandId).leader);
    }

    /** As Ctrl-C. A command that survives the first is killed by the second. */
    public void interrupt(long commandId) {
        Run run = running(commandId);
        if (run.wasInterrupted) {
            kill(run, Signal.INT.exitCode());
        } else {
            run.wasInterrupted = true;
            processes.signalTree(run.leader, Signal.INT);
        }
    }

    public void kill(long commandId) {
        kill(running(commandId), Signal.KILL.exitCode());
    }

    /** The id that a script started under, while one of its processes takes a step. */
    public Optional<Long> actingScript() {
        return processes.actingOwner().flatMap(Terminals::scriptOf);
    }

    /** Likewise of each script that has not ended, or has left a job in the background. */
    public Set<Long> scriptsWithProcesses() {
        Set<Long> scripts = new TreeSet<>(memory.runs.keySet());
        processes.ownersInTerminals().forEach(owner -> scriptOf(owner).ifPresent(scripts::add));
        return scripts;
    }

    private static Optional<Long> scriptOf(Owner owner) {
        return owner.listener().equals(LISTENER)
                ? Optional.of(Run.Tag.parse(owner.tag()).firstId())
                : Optional.empty();
    }

    /** Gives the edited text to the program that asked for it, and returns the id under which its script goes on. */
    public long finishEdit(long editId, String text) {
        Run run = memory.runs.values().stream()
                .filter(candidate -> candidate.id == editId && !candidate.isAttached())
                .findFirst()
                .orElseThrow(() -> new NotFoundException("there is no pending edit " + editId));
        if (text.length() > Volumes.MAX_FILE_BYTES) {
            throw new FileException("the edited text", FileException.Reason.TOO_LARGE);
        }
        processes.finishEdit(requireNonNull(run.editor), text);
        run.editor = null;
        attach(run);
        return run.id;
    }

    /** Takes what commands have written since the last call, in order. */
    public List<OutputChunk> drainOutput() {
        List<OutputChunk> chunks = List.copyOf(memory.output);
        memory.output.clear();
        return chunks;
    }

    public String prompt(String terminal) {
        Session session = session(terminal);
        return session.prompt(userlands.spec(session.login.userland()).hostname());
    }

    public ProgramTable programs() {
        return processes.programs();
    }

    /** The learner's files, from the home directory. */
    public FileAccess files() {
        return files(Login.STUDENT);
    }

    public HomeFiles home() {
        return new HomeFiles(files());
    }

    /** The words that could stand in place of the line's last word, which may be empty. */
    public List<String> complete(String terminal, String line) {
        Session session = session(terminal);
        return new Completion(session, files(session.login, session.shell.directory()), processes).of(line);
    }

    private FileAccess files(Login login) {
        return files(login, login.home());
    }

    private FileAccess files(Login login, String directory) {
        return userlands.files(login.userland(), userlands.spec(login.userland()), login.user(), directory);
    }

    private static void requireShort(String script) {
        if (script.length() > MAX_SCRIPT_CHARACTERS) {
            throw new BadInputException("a command is at most " + (MAX_SCRIPT_CHARACTERS >> 20) + " MiB long");
        }
    }

    private static boolean isClean(String terminal) {
        return terminal.startsWith(CLEAN);
    }

    private static String plainName(String terminal) {
        return isClean(terminal) ? terminal.substring(CLEAN.length()) : terminal;
    }

    private long begin(Login login, ShellState shell, String script, CommandRequest request) {
        Launch fed =
                login.applyTo(ShellProgram.commandOf(shell, script, LISTENER)).withInput(request.stdin());
        Launch launch = request.stdinStaysOpen() ? fed.withOpenInput().withTty() : fed;
        Run run = new Run();
        run.tag = new Run.Tag(memory.lastId + 1, request.terminal());
        run.timeoutMillis = request.timeoutMillis();
        run.leader = processes.start(launch, new Owner(LISTENER, run.tag.text()));
        memory.runs.put(run.tag.firstId(), run);
        attach(run);
        return run.id;
    }

    private Step runShell(Context context) {
        Session session = sessionOf(context);
        Step step = ShellProgram.runCommand(context, session.shell);
        if (memory.sessions.values().stream()
                        .mapToLong(each -> each.shell.size())
                        .sum()
                > kernel.share(Share.TERMINALS)) {
            session.reset(kernel.now());
            throw new BadInputException("terminals keep at most " + (kernel.share(Share.TERMINALS) >> 20)
                    + " MiB of variables and functions; this one has been reset");
        }
        return step;
    }

    private void attach(Run run) {
        run.id = ++memory.lastId;
        run.outputBytes = 0;
        timeouts.setAfter(new Timeout(run.tag.firstId()), run.timeoutMillis);
    }

    /** A terminal that has run nothing yet is not stored. */
    private Session session(String name) {
        Session session = memory.sessions.get(name);
        return session == null ? Session.of(Login.STUDENT, kernel.now()) : session;
    }

    private Session sessionOf(Context context) {
        return session(
                context.owner().listener().equals(LISTENER)
                        ? Run.Tag.parse(context.owner().tag()).terminal()
                        : "");
    }

    private Optional<Run> attached(long commandId) {
        return memory.runs.values().stream()
                .filter(run -> run.id == commandId && run.isAttached())
                .findFirst();
    }

    private Run running(long commandId) {
        return attached(commandId).orElseThrow(() -> new NotFoundException("command " + commandId + " is not running"));
    }

    private void timeOut(Timeout timeout) {
        if (processes.hasWorkDue()) {
            // A command that ends at its very deadline has not passed it.
            timeouts.setAt(timeout, kernel.now());
        } else {
            Optional.ofNullable(memory.runs.get(timeout.firstId())).ifPresent(run -> kill(run, TIMED_OUT));
        }
    }

    private void kill(Run run, int exitCode) {
        run.forcedExitCode = exitCode;
        processes.signalTree(run.leader, Signal.KILL);
    }

    private void report(Run run, int exitCode, CommandExit.@Nullable Edit edit) {
        timeouts.cancel(new Timeout(run.tag.firstId()));
        CommandExit exit =
                new CommandExit(run.id, plainName(run.tag.terminal()), exitCode, prompt(run.tag.terminal()), edit);
        exitListeners.forEach(listener -> listener.accept(exit));
    }

    private final class Listener implements ProcessListener {
        @Override
        public boolean isTerminal() {
            return true;
        }

        @Override
        public void onOutput(String tagText, Channel channel, Bytes chunk) {
            Run.Tag tag = Run.Tag.parse(tagText);
            if (tag.terminal().equals(STREAMS) && !memory.runs.containsKey(tag.firstId())) {
                return;
            }
            Optional.ofNullable(memory.runs.get(tag.firstId()))
                    .filter(Run::isAttached)
                    .or(() -> memory.runs.values().stream()
                            .filter(run -> run.isAttached()
                                    && !tag.terminal().isEmpty()
                                    && !isClean(tag.terminal())
                                    && run.tag.terminal().equals(tag.terminal()))
                            .findFirst())
                    .ifPresentOrElse(
                            run -> show(run, channel, chunk),
                            () -> session(tag.terminal()).addToBacklog(channel, chunk));
        }

        @Override
        public void onExit(String tag, ProcessId process, int exitCode) {
            Run run = memory.runs.remove(Run.Tag.parse(tag).firstId());
            if (run == null) {
                return;
            }
            int code = run.forcedExitCode == null ? exitCode : run.forcedExitCode;
            session(run.tag.terminal()).shell.setStatus(code);
            if (!userlands.isInteractive(process.userland())) {
                userlands.remove(process.userland());
            }
            if (run.isAttached()) {
                report(run, code, null);
            }
        }

        @Override
        public void onEdit(String tag, ProcessId process, Wait.Edit edit) {
            Run run = memory.runs.get(Run.Tag.parse(tag).firstId());
            if (run == null || !run.isAttached()) {
                if (run == null || !process.equals(run.editor)) {
                    onOutput(
                            tag,
                            Channel.STDERR,
                            Bytes.utf8("kubesim: only a command in the foreground can open the editor\n"));
                    processes.signal(process, Signal.KILL);
                }
                return;
            }
            List<Run> editing = memory.runs.values().stream()
                    .filter(other -> !other.isAttached())
                    .toList();
            editing.stream()
                    .limit(Math.max(0, editing.size() + 1 - MAX_PENDING_EDITS))
                    .forEach(oldest -> kill(oldest, 1));
            run.editor = process;
            report(run, 0, new CommandExit.Edit(run.id, edit.fileName(), edit.content()));
        }

        private void show(Run run, Channel channel, Bytes chunk) {
            boolean wasWithinLimit = run.outputBytes <= MAX_OUTPUT_BYTES;
            run.outputBytes += chunk.size();
            if (run.outputBytes <= MAX_OUTPUT_BYTES) {
                memory.output.add(new OutputChunk(run.id, channel, chunk));
            } else if (wasWithinLimit) {
                String message = "\nkubesim: stopped after " + (MAX_OUTPUT_BYTES >> 20) + " MiB of output\n";
                memory.output.add(new OutputChunk(run.id, Channel.STDERR, Bytes.utf8(message)));
                kill(run, Signal.KILL.exitCode());
            }
        }
    }
}
