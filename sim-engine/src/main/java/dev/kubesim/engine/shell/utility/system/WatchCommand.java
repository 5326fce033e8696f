package dev.kubesim.engine.shell.utility.system;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Printf;
import dev.kubesim.engine.shell.text.Strftime;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.Bytes;
import org.jspecify.annotations.Nullable;

/** There is no screen to redraw, so each round is printed below the last, and only if it differs. */
final class WatchCommand extends Utility {
    private static final long MIN_INTERVAL_MILLIS = 100;

    @Stored("watch")
    private record Round(
            @Nullable ProcessId child,
            long nextMillis,
            @Nullable Bytes shown) {}

    WatchCommand() {
        super(
                "watch",
                "Run a command again and again, printing its output when it changes",
                "+d|differences g|chgexit n|interval= t|no-title");
    }

    @Override
    protected Step run(Context context, Options options) {
        String script = String.join(" ", options.operands(1));
        long interval = Math.max(
                MIN_INTERVAL_MILLIS, Numbers.intervalMillis(options.value("n").orElse("2")));
        Round round = context.state(Round.class).orElse(new Round(null, 0, null));
        ProcessId child = round.child();
        if (child == null && context.now() >= round.nextMillis()) {
            child = context.spawn(Launch.of("/bin/sh", "-c", "exec 2>&1\n" + script)
                    .withInput(Bytes.EMPTY)
                    .capturingOutput());
        }
        if (child == null || context.isRunning(child)) {
            return Step.await(
                    child == null ? Wait.until(round.nextMillis()) : Wait.child(child),
                    new Round(child, round.nextMillis(), round.shown()));
        }
        Bytes output = context.takeOutput(child);
        context.takeExitCode(child);
        if (!output.equals(round.shown())) {
            String title = "Every " + Printf.number("%.1f", (double) interval / 1000, context) + "s: " + script + "    "
                    + Strftime.format("%c", context.now(), context) + "\n\n";
            context.stdout().print((round.shown() == null ? "" : "\n") + (options.has("t") ? "" : title));
            context.stdout().write(output);
            if (options.has("g") && round.shown() != null) {
                return Step.exit(0);
            }
        }
        return Step.await(Wait.until(context.now() + interval), new Round(null, context.now() + interval, output));
    }
}
