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
    private static final long COOL_DOWN_MILLIS = 100;
    private static final int LEDGER_SWEEP_SIZE = 64;
    private static final int STEP_NANOS = 3000;

    /** What each command in a terminal has done at one instant, by its owner's tag. */
    private static final class Ledger {
        long instantMillis;
        final SortedMap<String, Long> work = new TreeMap<>();
    }

    private final Processes processes;
    private final Kernel kernel;
    private final Launcher launcher;
    private final Footprints footprints;
    private final Timers<Wakeup> timers;
    private final Topics topics;
    private final Ledger ledger;

    Runner(Processes processes, Launcher launcher, Footprints footprints, Timers<Wakeup> timers, Topics topics) {
        this.processes = processes;
        this.kernel = processes.kernel();
        this.launcher = launcher;
        this.footprints = footprints;
        this.timers = timers;
        this.topics = topics;
        ledger = kernel.stateOutsideDigest("shell.work", Ledger.class, Ledger::new);
    }

    void step(ProcessState process) {
        if (process.killedBy != null) {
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
        topics.subscribe(process, List.of());
        if (kernel.now() > Math.max(process.lastRunMillis, process.busyUntilMillis)) {
            process.work = 0;
        }
        process.lastRunMillis = kernel.now();
        boolean inTerminal = processes.userlands().isTerminal(process.id.userland());
        Context context = new Context(processes, process, Pace.slice(inTerminal ? 0 : process.work));
        try {
            Step step = processes.limited(() -> run(process, context));
            if (processes.isRunning(process.id)) {
                if (inTerminal) {
                    chargeCommand(process, context.spent());
                } else {
                    chargeTime(process, context.spent());
                }
                follow(process, step);
                reviewMemory(process, context.spent());
            }
        } catch (Input.Pending pending) {
            context.prepareRetry();
            processes.pipes().stretch(pending.source);
            topics.subscribe(process, List.of(pending.source.dataTopic()));
        } catch (Work.Exceeded | Launcher.TooManyProcesses runaway) {
            stopRunaway(process, requireNonNull(runaway.getMessage()));
        }
    }

    private Step run(ProcessState process, Context context) {
        try {
            context.spend(processes.programs().countsOwnWork(process.program) ? 1 : Pace.FOREIGN_STEP_WORK);
            // A program reads its command line again at every step.
            context.charge(STEP_NANOS + Footprints.nanosToRead(process.command));
            Step step = processes.programs().get(process.program).run(context);
            context.descriptors().flush();
            if (step instanceof Step.Replace replace) {
                load(process, replace.launch(), context);
                footprints.mayHaveGrown(process, replace.launch().stateBytes + Footprints.estimate(process));
            }
            return step;
        } catch (NotSimulatedException e) {
            String message = context.name() + ": " + e.getMessage();
            context.noteNotice(message);
            complain(context, Notices.PREFIX + message);
            return Step.exit(1);
        } catch (BadInputException e) {
            complain(context, context.name() + ": " + e.getMessage());
            return Step.exit(e instanceof LaunchException launch ? launch.exitCode() : 1);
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
            Descriptor source = process.descriptors.getOrDefault(wait.descriptor(), Descriptor.NULL);
            if (processes.pipes().of(source).satisfies(wait.need())) {
                deadlineMillis = 0;
            } else {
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
            processes.listener(process.owner.listener()).onEdit(process.owner.tag(), process.id, wait.edit());
        }
    }

    private void reviewMemory(ProcessState process, long work) {
        if (processes.isRunning(process.id)) {
            footprints.mayHaveGrown(process, work * Pace.BYTES_PER_UNIT);
            footprints.review(process);
        }
        for (var victim = footprints.victim(); victim.isPresent(); victim = footprints.victim()) {
            stopRunaway(victim.get(), footprints.limit());
        }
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

    private void chargeTime(ProcessState process, long work) {
        long millis = Pace.millisBetween(process.work, process.work + work);
        process.work += work;
        if (millis == 0) {
            return;
        }
        Userland userland = processes.userlands().get(process.id.userland());
        process.busyUntilMillis = kernel.now() + millis;
        userland.cpuMillis += millis;
        if (Pace.isSpinning(process.work)) {
            Wakeup coolDown = new Wakeup.CoolDown(process.id.userland());
            timers.setAt(
                    coolDown, Math.max(timers.dueAt(coolDown).orElse(0), process.busyUntilMillis + COOL_DOWN_MILLIS));
            long busy = userland.processes.values().stream()
                    .filter(other -> other.busyUntilMillis >= kernel.now() && Pace.isSpinning(other.work))
                    .count();
            processes.setLoad(process.id.userland(), (int) busy);
        }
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
