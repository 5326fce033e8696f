package dev.kubesim.engine.shell.utility.screen;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.ControllingTty;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.process.Window;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Printf;
import dev.kubesim.engine.shell.text.Quotes;
import dev.kubesim.engine.shell.text.Strftime;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Texts;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** On a screen it redraws. Anywhere else each round is printed below the last, and only if it differs. */
final class WatchCommand extends Utility {
    private static final long MIN_INTERVAL_MILLIS = 100;
    private static final String ENTER = "\033[?1049h";
    private static final String LEAVE = "\033[m\033[?1049l";
    private static final ImmutableSet<Signal> HANDLED =
            Sets.immutableEnumSet(Signal.HUP, Signal.INT, Signal.TERM, Signal.TSTP, Signal.WINCH);

    @Stored("watch")
    private record Round(
            @Nullable ProcessId child,
            long nextMillis,
            @Nullable Bytes shown) {}

    /** @param rows what is on the screen; null while it does not have the screen */
    @Stored("watch-screen")
    private record Drawn(Round round, @Nullable List<String> rows) {}

    WatchCommand() {
        super(
                "watch",
                "Run a command again and again, and show its output",
                "+c|color d|differences g|chgexit n|interval= t|no-title w|no-wrap x|exec");
    }

    @Override
    protected Step run(Context context, Options options) {
        options.operands(1);
        intervalMillis(options);
        Object state = context.state(Object.class).orElseGet(() -> {
            Round first = new Round(null, 0, null);
            return context.screen().isPresent() && !context.isApplet() ? new Drawn(first, null) : first;
        });
        if (state instanceof Drawn drawn) {
            return draw(drawn, options, context);
        }
        Round round = (Round) state;
        return context.screen().isPresent()
                ? clearAndRun(round, options, context)
                : printChanges(round, options, context);
    }

    private static Step printChanges(Round before, Options options, Context context) {
        Round round = begin(before, options, context);
        Bytes output = takeOutput(round, context);
        if (output == null) {
            return Step.await(next(round), round);
        } else if (!output.equals(round.shown())) {
            String title = every(options, context) + script(options) + "    "
                    + Strftime.format("%c", context.now(), context) + "\n\n";
            context.stdout().print((round.shown() == null ? "" : "\n") + (options.has("t") ? "" : title));
            context.stdout().write(output);
            if (options.has("g") && round.shown() != null) {
                return Step.exit(0);
            }
        }
        Round rest = rest(output, options, context);
        return Step.await(next(rest), rest);
    }

    /** BusyBox's lets the command write to the screen itself. */
    private static Step clearAndRun(Round before, Options options, Context context) {
        Round round = before;
        if (round.child() == null && context.now() >= round.nextMillis()) {
            String time = Strftime.format("%F %T", context.now(), context);
            int room = Math.max(0, context.screen().orElseThrow().columns() - time.length() - 1);
            String title = Texts.slice(Strings.padEnd(every(options, context) + script(options), room, ' '), 0, room)
                    + time + "\n\n";
            context.stdout().print("\033[H\033[J" + (options.has("t") ? "" : title));
            round = new Round(context.children().spawn(Launch.of("/bin/sh", "-c", script(options))), 0, null);
        } else if (round.child() != null
                && context.children().takeExitCode(round.child()).isPresent()) {
            round = rest(Bytes.EMPTY, options, context);
        }
        return Step.await(next(round), round);
    }

    private static Step draw(Drawn drawn, Options options, Context context) {
        ControllingTty tty = context.tty().orElseThrow();
        Round round = drawn.round();
        List<String> rows = drawn.rows();
        Signal signal = context.signals().take().orElse(null);
        if (signal == Signal.TSTP) {
            leave(rows, tty, context);
            context.signals().restoreDefault(signal);
            context.signals().send(context.id(), signal);
            return Step.proceed(new Drawn(round, null));
        } else if (signal != null && signal != Signal.WINCH) {
            leave(rows, tty, context);
            return Step.exit(0);
        } else if (!tty.claim()) {
            return Step.await(Wait.FOREVER, drawn);
        } else if (rows == null || signal != null) {
            HANDLED.forEach(context.signals()::trap);
            tty.setModes(false, true);
            context.stdout().print((rows == null ? ENTER : "") + "\033[H\033[2J");
            rows = List.of();
            round = new Round(round.child(), 0, round.shown());
        }
        round = begin(round, options, context);
        Bytes output = takeOutput(round, context);
        if (output != null) {
            if (options.has("g") && round.shown() != null && !output.equals(round.shown())) {
                leave(rows, tty, context);
                return Step.exit(0);
            }
            WatchScreen screen = new WatchScreen(tty.window().orElse(Window.USUAL), options, context);
            List<String> fresh = screen.layOut(every(options, context), script(options), output, round.shown());
            context.stdout().print(screen.changes(rows, fresh));
            rows = fresh;
            round = rest(output, options, context);
        }
        return Step.await(context.signals().peek().isPresent() ? Wait.until(0) : next(round), new Drawn(round, rows));
    }

    private static void leave(@Nullable List<String> rows, ControllingTty tty, Context context) {
        if (rows != null) {
            context.stdout().print(LEAVE);
            tty.setModes(true, true);
        }
    }

    /** Starts the command if its time has come. */
    private static Round begin(Round round, Options options, Context context) {
        if (round.child() != null || context.now() < round.nextMillis()) {
            return round;
        }
        Map<String, String> variables = new TreeMap<>(context.environment());
        context.screen()
                .ifPresent(window -> variables.putAll(ImmutableMap.of(
                        "COLUMNS", Integer.toString(window.columns()), "LINES", Integer.toString(window.rows()))));
        String script = options.has("x")
                ? options.operands().stream().map(Quotes::single).collect(Collectors.joining(" "))
                : script(options);
        Launch launch = Launch.of("/bin/sh", "-c", "exec 2>&1\n" + script)
                .withEnvironment(variables)
                .withInput(Bytes.EMPTY)
                .capturingOutput();
        return new Round(context.children().spawn(launch), round.nextMillis(), round.shown());
    }

    /** Null unless the command has just ended. */
    private static @Nullable Bytes takeOutput(Round round, Context context) {
        ProcessId child = round.child();
        if (child == null || context.children().isRunning(child)) {
            return null;
        }
        Bytes output = context.children().takeOutput(child);
        context.children().takeExitCode(child);
        return output;
    }

    private static Round rest(Bytes shown, Options options, Context context) {
        return new Round(null, context.now() + intervalMillis(options), shown);
    }

    private static Wait next(Round round) {
        return round.child() == null ? Wait.until(round.nextMillis()) : Wait.child(round.child());
    }

    private static String script(Options options) {
        return String.join(" ", options.operands());
    }

    private static String every(Options options, Context context) {
        return "Every " + Printf.number("%.1f", (double) intervalMillis(options) / 1000, context) + "s: ";
    }

    private static long intervalMillis(Options options) {
        return Math.max(
                MIN_INTERVAL_MILLIS, Numbers.intervalMillis(options.value("n").orElse("2")));
    }
}
