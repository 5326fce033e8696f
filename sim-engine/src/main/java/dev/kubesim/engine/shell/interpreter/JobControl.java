package dev.kubesim.engine.shell.interpreter;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.SignalHandling;
import java.util.List;

/** What an interactive shell on a pseudo-terminal does about jobs and signals, and other shells do not. */
final class JobControl {
    /** It lives through these, and passes HUP on. They are trapped and not ignored, so that its children do not. */
    private static final ImmutableSet<Signal> HANDLED =
            Sets.immutableEnumSet(Signal.HUP, Signal.INT, Signal.QUIT, Signal.TERM, Signal.TSTP);

    /** A warning of stopped jobs holds for the rest of its line and for the next. */
    private static final int LINES_WARNED = 2;

    private JobControl() {}

    /** The user's own traps too, which may have been set by an earlier line's process. */
    static void trapSignals(Interpreter shell) {
        SignalHandling signals = shell.context.signals();
        HANDLED.forEach(signals::trap);
        shell.execution.traps.forEach(
                (name, script) -> Signal.parse(name).ifPresent(script.isEmpty() ? signals::ignore : signals::trap));
    }

    /** Deals with a signal for which the user has set no trap. */
    static void receive(Signal signal, Interpreter shell) {
        if (signal == Signal.INT && !(shell.top() instanceof JobFrame)) {
            shell.execution.substitutions.abandon(shell);
            shell.dropLine();
            shell.state.status = signal.exitCode();
            shell.say("");
        } else if (signal == Signal.HUP) {
            if (shell.dialect().isBash()) {
                Jobs.all(shell).stream().filter(job -> !job.hasEnded()).forEach(job -> hangUp(job, shell));
            }
            shell.execution.substitutions.abandon(shell);
            shell.exit(signal.exitCode());
        }
    }

    /** For a stage of a command in the foreground, after those that have been started. */
    static Launch place(Launch launch, List<ProcessId> earlier, Interpreter shell) {
        return !shell.controlsJobs()
                ? launch
                : earlier.isEmpty() ? launch.leadingGroup() : launch.inGroupOf(earlier.get(0));
    }

    /** The frame that waits for the stages of a command in the foreground. */
    static Frame await(List<ProcessId> stages, Interpreter shell) {
        return shell.controlsJobs()
                ? JobFrame.inForeground(Job.of(stages, shell.execution.typedText, shell), shell)
                : ChildrenFrame.of(stages);
    }

    /** Says that it leaves, or the first time that it would leave stopped jobs behind, and whether it may. */
    static boolean mayLeave(Interpreter shell) {
        if (!shell.controlsJobs()) {
            return true;
        } else if (shell.dialect().isBash()) {
            shell.say("exit");
        }
        Jobs.collect(shell);
        List<Job> stopped = Jobs.all(shell).stream().filter(Job::isStopped).toList();
        if (!stopped.isEmpty() && shell.state.linesWarned == 0) {
            shell.say(shell.dialect().isBash() ? "There are stopped jobs." : "You have stopped jobs.");
            noteWarning(shell);
            return false;
        }
        stopped.forEach(job -> hangUp(job, shell));
        shell.state.hasLoggedOut = true;
        return true;
    }

    static void noteWarning(Interpreter shell) {
        shell.state.linesWarned = LINES_WARNED;
    }

    private static void hangUp(Job job, Interpreter shell) {
        Jobs.signal(job, Signal.HUP, shell.context);
        Jobs.signal(job, Signal.CONT, shell.context);
    }
}
