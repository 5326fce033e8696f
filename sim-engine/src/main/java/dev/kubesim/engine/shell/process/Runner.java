package dev.kubesim.engine.shell.process;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Notices;
import dev.kubesim.engine.kernel.Timers;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Runs one step of a process, charges it for the work, and arranges the next. */
final class Runner {
    /** Less than this is lost in what any process needs. */
    private static final long NOTICEABLE_BYTES = 1 << 20;

    private static final int LEDGER_SWEEP_SIZE = 64;
    private static final int STEP_NANOS = 3000;

    /** What each command in a terminal has done at one instant, by its owner's tag. */
    private static final class Ledger {
        long instantMillis;
        final SortedMap<String, Long> work = new TreeMap<>();
    }

    private final Processes processes;
    private final Kernel kernel;
    private final Pacer pacer;
    private final Launcher launcher;
    private final Footprints footprints;
    private final Timers<Wakeup> timers;
    private final Topics topics;
    private final Ledger ledger;

    Runner(
            Processes processes,
            Pacer pacer,
            Launcher launcher,
            Footprints footprints,
            Timers<Wakeup> timers,
            Topics topics) {
        this.processes = processes;
        this.kernel = processes.kernel();
        this.pacer = pacer;
        this.launcher = launcher;
        this.footprints = footprints;
        this.timers = timers;
        this.topics = topics;
        ledger = kernel.stateOutsideDigest("shell.work", Ledger.class, Ledger::new);
    }

    void step(ProcessState process) {
        if (process.stoppedBy != null) {
            return;
        } else if (process.killedBy != null) {
            processes.end(process, process.killedBy.exitCode());
            return;
        }
        if (process.congested != null
                && process.pending.isEmpty()
                && processes.pipes().of(process.congested).isFull()) {
            topics.subscribe(process, List.of(process.congested.roomTopic()));
            return;
        }
        process.congested = null;
        if (process.hasTty || process.asking != null) {
            process.asking = null;
            processes.ttys().noteChange();
        }
        pacer.rest(process);
        topics.subscribe(process, List.of());
        boolean inTerminal = processes.userlands().isTerminal(process.id.userland());
        Context context = new Context(processes, process, Pace.slice(inTerminal ? 0 : process.work));
        try {
            Step step = processes.limited(() -> run(process, context));
            if (processes.isRunning(process.id)) {
                if (inTerminal) {
                    chargeCommand(process, context.spent());
                } else {
                    pacer.charge(process, context);
                }
                follow(process, step);
                reviewMemory(process, context.spent());
            }
        } catch (Input.Pending pending) {
            context.prepareRetry();
            processes.pipes().stretch(pending.source);
            topics.subscribe(process, List.of(pending.source.dataTopic()));
            ask(process, pending.source, new ProcessState.Asking(Wait.Need.ALL, Reading.LINES));
        } catch (Work.Exceeded | Launcher.TooManyProcesses runaway) {
            stopRunaway(process, requireNonNull(runaway.getMessage()));
        }
    }

    private Step run(ProcessState process, Context context) {
        try {
            context.spend(processes.programs().countsOwnWork(process.program) ? 1 : Pace.FOREIGN_STEP_WORK);
            // A program reads its command line again at every step.
            context.charge(STEP_NANOS + Footprints.nanosToRead(process.command));
            Step step = runProgram(process, context);
            context.descriptors().flush();
            if (step instanceof Step.Replace replace) {
                load(process, replace.launch(), context);
                processes.setAppetite(process, null);
                footprints.mayHaveGrown(process, replace.launch().stateBytes + Footprints.estimate(process));
            }
            return step;
        } catch (NotSimulatedException e) {
            String message = context.name() + ": " + e.getMessage();
            context.noteNotice(message);
            complain(context, Notices.PREFIX + message);
            return Step.exit(1);
        } catch (BadInputException e) {
            String message =
                    e instanceof LaunchException launch ? context.program().explain(launch, context) : e.getMessage();
            complain(context, (e instanceof BareUsage ? "" : context.name() + ": ") + message);
            return Step.exit(e instanceof LaunchException launch ? launch.exitCode() : 1);
        }
    }

    private Step runProgram(ProcessState process, Context context) {
        try {
            Step step = processes.programs().get(process.program).run(context);
            if (EndlessReader.hasSwallowed(process)) {
                context.notice(
                        "tail: passing on more than 16 MiB of zeros is not simulated: the rest only took up memory");
            }
            return step;
        } catch (Input.Endless endless) {
            return EndlessReader.takeOver(process, endless.areZeros);
        } catch (Web.Pending pending) {
            context.prepareRetry();
            context.descriptors().dropUnflushed();
            return Step.await(Wait.until(0));
        }
    }

    private void load(ProcessState process, Launch launch, Context context) {
        try {
            launcher.load(process, launch);
        } catch (LaunchException refusal) {
            refusal.notice().ifPresent(context::notice);
            throw refusal;
        }
    }

    private static void complain(Context context, String message) {
        try {
            context.stderr().println(message);
            context.descriptors().flush();
        } catch (BadInputException e) {
            // Standard error is closed or full, so the exit code is all that can be said.
        }
    }

    private void follow(ProcessState process, Step step) {
        if (process.killedBy != null) {
            processes.end(process, process.killedBy.exitCode());
        } else if (step instanceof Step.Exit exit) {
            processes.end(process, exit.code());
        } else if (step instanceof Step.Pause pause) {
            if (pause.state() != null) {
                process.state =
                        SavedState.of(pause.state(), processes.programs().get(process.program));
            }
            await(process, pause.until());
        } else {
            SortedMap<Integer, Descriptor> unshared = process.descriptors.tailMap(Descriptors.FIRST_PRIVATE);
            unshared.values().forEach(processes.pipes()::release);
            unshared.clear();
            await(process, Wait.until(0));
        }
    }

    private void await(ProcessState process, Wait wait) {
        List<String> awaited = new ArrayList<>(wait.topics());
        long deadlineMillis = wait.deadlineMillis();
        if (wait.need() != Wait.Need.NOTHING) {
            Descriptor source = process.descriptors
                    .getOrDefault(wait.descriptor(), Descriptor.NULL)
                    .forReading();
            if (processes.pipes().of(source).satisfies(wait.need())
                    && !processes.ttys().holdsBack(process, source)) {
                deadlineMillis = 0;
            } else {
                ask(process, source, new ProcessState.Asking(wait.need(), wait.reading()));
                awaited.add(source.dataTopic());
                if (wait.need() != Wait.Need.SOME) {
                    processes.pipes().stretch(source);
                }
            }
        }
        topics.subscribe(process, awaited);
        if (deadlineMillis != Long.MAX_VALUE) {
            timers.setNoLaterThan(new Wakeup.Run(process.id), Math.max(deadlineMillis, process.busyUntilMillis));
        }
        if (wait.edit() != null) {
            processes.editors().open(process, wait.edit());
        }
    }

    /** A job that reads its terminal from the background is stopped. */
    private void ask(ProcessState process, Descriptor source, ProcessState.Asking asking) {
        Ttys ttys = processes.ttys();
        if (processes.pipes().of(source).tty != null) {
            process.asking = asking;
            ttys.noteChange();
        }
        if (ttys.holdsBack(process, source)) {
            ttys.signalGroup(requireNonNull(process.tty), process.group, Signal.TTIN);
        }
    }

    private void reviewMemory(ProcessState process, long work) {
        if (processes.isRunning(process.id)) {
            footprints.mayHaveGrown(process, work * Pace.BYTES_PER_UNIT);
            long bytesBefore = process.heldBytes;
            footprints.review(process);
            if (process.heldBytes != bytesBefore
                    && Math.max(process.heldBytes, bytesBefore) >= NOTICEABLE_BYTES
                    && processes.programs().countsOwnWork(process.program)) {
                countVariables(process);
            }
        }
        for (var victim = footprints.victim(); victim.isPresent(); victim = footprints.victim()) {
            stopRunaway(victim.get(), footprints.limit());
        }
    }

    /** A real shell holds a value twice while it expands it, and shares with its parent what it has from there. */
    private void countVariables(ProcessState process) {
        ProcessState parent =
                process.parent == null ? null : processes.userlands().process(process.parent);
        long ownBytes = Math.max(0, process.heldBytes - (parent == null ? 0 : parent.heldBytes));
        processes.setAppetite(process, new Appetite(2 * ownBytes, 0, kernel.now()));
    }

    private void chargeCommand(ProcessState process, long work) {
        if (ledger.instantMillis != kernel.now()) {
            ledger.instantMillis = kernel.now();
            ledger.work.clear();
        }
        if (ledger.work.merge(process.owner.tag(), work, Long::sum) > Pace.MAX_WORK) {
            throw new Work.Exceeded(Pace.TOO_MUCH_WORK);
        }
        if (ledger.work.size() > LEDGER_SWEEP_SIZE) {
            // On a paused clock the instant never ends, so commands that have ended are forgotten here.
            ledger.work.keySet().removeIf(tag -> !hasProcesses(tag));
        }
    }

    private boolean hasProcesses(String tag) {
        return processes
                .userlands()
                .terminalProcesses()
                .anyMatch(process -> process.owner.tag().equals(tag));
    }

    /** Ends the process and all that share its owner in its userland, since they would only do the same again. */
    private void stopRunaway(ProcessState process, String reason) {
        processes
                .listener(process.owner.listener())
                .onOutput(process.owner.tag(), Channel.STDERR, Bytes.utf8("kubesim: " + reason + "\n"));
        processes.list(process.id.userland()).stream()
                .filter(other -> other.owner().equals(process.owner))
                .forEach(other -> {
                    processes.signal(other.id(), Signal.KILL);
                    footprints.remove(requireNonNull(processes.userlands().process(other.id())));
                });
    }
}
