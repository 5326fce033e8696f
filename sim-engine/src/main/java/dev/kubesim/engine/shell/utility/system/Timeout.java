package dev.kubesim.engine.shell.utility.system;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

final class Timeout extends Utility {
    private static final int TIMED_OUT = 124;

    @Stored("timeout")
    private record Watching(ProcessId child, long deadlineMillis, int signalsSent) {}

    Timeout() {
        super(
                "timeout",
                "Run a command with a limit on simulated time",
                "+k|kill-after= s|signal= foreground preserve-status");
    }

    static Signal signal(String name) {
        return Signal.parse(name).orElseThrow(() -> new Options.UsageException(name + ": invalid signal"));
    }

    @Override
    protected int troubleExitCode() {
        return 125;
    }

    @Override
    protected Step run(Context context, Options options) {
        List<String> operands = options.operands(2);
        Signal first = signal(options.value("s").orElse("TERM"));
        Watching watching = context.state(Watching.class).orElseGet(() -> {
            long deadlineMillis = deadline(operands.get(0), context);
            return new Watching(
                    context.children().spawn(Launch.of(operands.subList(1, operands.size()))), deadlineMillis, 0);
        });
        Optional<Signal> killer = context.children().killerOf(watching.child());
        OptionalInt exitCode = context.children().takeExitCode(watching.child());
        if (exitCode.isPresent() && context.isApplet()) {
            // BusyBox's becomes the command, and leaves a child to send the signal.
            killer.ifPresent(signal -> context.signals().send(context.id(), signal));
            return Step.exit(exitCode.getAsInt());
        } else if (exitCode.isPresent()) {
            boolean passesOn = watching.signalsSent() == 0
                    || options.has("preserve-status")
                    || exitCode.getAsInt() == Signal.KILL.exitCode();
            if (watching.signalsSent() > 0 && exitCode.getAsInt() == Signal.KILL.exitCode()) {
                // GNU's signals its whole group, and so cannot outlive a KILL.
                context.signals().send(context.id(), Signal.KILL);
            }
            return Step.exit(passesOn ? exitCode.getAsInt() : TIMED_OUT);
        } else if (context.now() >= watching.deadlineMillis()) {
            context.processes().signalTree(watching.child(), watching.signalsSent() == 0 ? first : Signal.KILL);
            watching = new Watching(
                    watching.child(), deadline(options.value("k").orElse("0"), context), watching.signalsSent() + 1);
        }
        return Step.await(Wait.child(watching.child()).or(Wait.until(watching.deadlineMillis())), watching);
    }

    /** Zero means no limit. */
    private static long deadline(String interval, Context context) {
        long millis = Numbers.intervalMillis(interval);
        return millis == 0 ? Long.MAX_VALUE : context.now() + millis;
    }
}
