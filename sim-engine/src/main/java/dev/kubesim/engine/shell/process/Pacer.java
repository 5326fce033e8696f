package dev.kubesim.engine.shell.process;

import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Notices;
import dev.kubesim.engine.kernel.Timers;
import dev.kubesim.engine.text.Bytes;
import java.util.LongSummaryStatistics;

/** Turns the work of containers' processes into time and load, at the {@link Pace} that the lab can still afford. */
final class Pacer {
    private static final long COOL_DOWN_MILLIS = 100;

    /** All of a lab's busy processes share this much work at full speed, and it comes back in under three hours. */
    private static final long MAX_DEBT = 2 * Pace.CRAWLING_WORK;

    private static final long REPAID_PER_MILLISECOND = 2;

    /** The stages of a busy pipeline wait for each other, which is no rest unless it is long or frequent. */
    private static final long PIPE_REST_MILLIS = 1000;

    /** Starting a command takes a few steps, and on a real machine about a millisecond. */
    private static final long LEAST_HURRIED_STEP = 300;

    private static final long RESTED_PER_MILLISECOND = 100;
    private static final String CRAWLS =
            "this much work without a pause is not simulated at its real speed: the process still uses a core, but from here it hardly advances";

    private static final class Debt {
        long work;
        long sinceMillis;
    }

    private final Processes processes;
    private final Kernel kernel;
    private final Timers<Wakeup> timers;
    private final Debt debt;

    Pacer(Processes processes, Timers<Wakeup> timers) {
        this.processes = processes;
        this.kernel = processes.kernel();
        this.timers = timers;
        this.debt = kernel.state("shell.debt", Debt.class, Debt::new);
    }

    /** Call it before a step, while the process still has the topics that it waited on. */
    void rest(ProcessState process) {
        long idleMillis = kernel.now() - Math.max(process.lastRunMillis, process.busyUntilMillis);
        if (idleMillis > 0) {
            boolean wasHeldUp = idleMillis < PIPE_REST_MILLIS
                    && process.topics.size() == 1
                    && Descriptor.isPipeTopic(process.topics.get(0));
            process.work = wasHeldUp ? Math.max(0, process.work - idleMillis * RESTED_PER_MILLISECOND) : 0;
        }
        process.lastRunMillis = kernel.now();
    }

    void charge(ProcessState process, Context context) {
        long before = process.work;
        process.work += Pace.isHurried(before) ? Math.max(LEAST_HURRIED_STEP, context.spent()) : context.spent();
        long millis = Pace.millisBetween(before, process.work) + context.busyMillis();
        if (Pace.isHurried(before)) {
            review(process, context, process.work - before);
        }
        if (context.busyMillis() >= COOL_DOWN_MILLIS) {
            process.work = Pace.BUSY_WORK;
        }
        if (Pace.isHurried(process.work)) {
            millis = millis * 1000 / context.surroundings().speedOf(context.userland());
        }
        if (millis > 0) {
            process.busyUntilMillis = kernel.now() + millis;
            processes.userlands().get(context.userland()).cpuMillis += millis;
            if (Pace.isSpinning(process.work)) {
                recount(context.userland());
            }
        }
    }

    /** The core of one that was killed is soon free. */
    void noteEnd(ProcessState process) {
        if (process.busyUntilMillis > kernel.now() && processes.userlands().busyProcesses(process.id.userland()) > 0) {
            timers.setNoLaterThan(new Wakeup.CoolDown(process.id.userland()), kernel.now() + COOL_DOWN_MILLIS);
        }
    }

    /** Counts a userland's busy processes, and arranges to do so again once the last has been idle for a while. */
    void recount(String userlandId) {
        LongSummaryStatistics busy = processes.userlands().get(userlandId).processes.values().stream()
                .filter(process -> process.busyUntilMillis >= kernel.now() && Pace.isSpinning(process.work))
                .mapToLong(process -> process.busyUntilMillis)
                .summaryStatistics();
        if (busy.getCount() > 0) {
            timers.setAt(new Wakeup.CoolDown(userlandId), busy.getMax() + COOL_DOWN_MILLIS);
        }
        processes.setLoad(userlandId, (int) busy.getCount());
    }

    private void review(ProcessState process, Context context, long work) {
        if (context.isIdling()) {
            process.work = Pace.CRAWLING_WORK;
        } else if (context.busyMillis() == 0 && (!borrow(work) || process.work >= Pace.CRAWLING_WORK)) {
            process.work = Pace.CRAWLING_WORK;
            context.noteNotice(CRAWLS);
            ProcessListener listener = processes.listener(process.owner.listener());
            if (listener.isTerminal()) {
                listener.onOutput(process.owner.tag(), Channel.STDERR, Bytes.utf8(Notices.PREFIX + CRAWLS + "\n"));
            }
        }
    }

    private boolean borrow(long work) {
        debt.work = Math.max(0, debt.work - (kernel.now() - debt.sinceMillis) * REPAID_PER_MILLISECOND) + work;
        debt.sinceMillis = kernel.now();
        return debt.work <= MAX_DEBT;
    }
}
