package dev.kubesim.engine.shell.utility.system;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Printf;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.Optional;
import java.util.OptionalInt;

/** BusyBox's {@code time}. In bash the word is a keyword. */
final class Time extends Utility {
    @Stored("time")
    private record Timing(ProcessId child) {}

    Time() {
        super("time", "Run a command, and print the simulated time that it took", "+p");
    }

    @Override
    protected Step run(Context context, Options options) {
        Timing timing = context.state(Timing.class)
                .orElseGet(() -> new Timing(context.children().spawn(Launch.of(options.operands(1)))));
        Optional<Signal> killer = context.children().killerOf(timing.child());
        OptionalInt exitCode = context.children().takeExitCode(timing.child());
        if (exitCode.isEmpty()) {
            return Step.await(Wait.child(timing.child()), timing);
        } else if (exitCode.getAsInt() != 0) {
            context.stderr()
                    .println(killer.map(signal -> "Command terminated by signal " + signal.number())
                            .orElse("Command exited with non-zero status " + exitCode.getAsInt()));
        }
        print("real", context.now() - context.startMillis(), options, context);
        print("user", 0, options, context);
        print("sys", 0, options, context);
        return Step.exit(killer.map(Signal::number).orElse(exitCode.getAsInt()));
    }

    private static void print(String label, long millis, Options options, Context context) {
        String seconds = Printf.number("%.2f", (double) (options.has("p") ? millis : millis % 60_000) / 1000, context);
        context.stderr()
                .println(label + (options.has("p") ? " " + seconds : "\t" + millis / 60_000 + "m " + seconds + "s"));
    }
}
