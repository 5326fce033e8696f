package dev.kubesim.engine.shell.utility.system;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Surroundings;
import dev.kubesim.engine.shell.process.VisibleProcess;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** {@code top} in batch mode. */
final class Top extends Utility {
    private static final double MEBIBYTE = 1 << 20;

    @Stored("top")
    private record Shown(int times, long nextMillis) {}

    Top() {
        super("top", "Show the machine's load and the processes, with -b", "b|batch c n|iterations= d|delay=");
    }

    @Override
    protected Step run(Context context, Options options) {
        if (!options.has("b") && !options.has("n")) {
            throw new NotSimulatedException("its screen is not simulated; use top -bn1");
        }
        Shown shown = context.state(Shown.class).orElseGet(() -> new Shown(0, 0));
        if (context.now() >= shown.nextMillis()) {
            if (context.isApplet()) {
                showAsBusyBox(context);
            } else {
                showAsProcps(context, options.has("c"));
            }
            shown = new Shown(
                    shown.times() + 1,
                    context.now()
                            + Math.max(
                                    100,
                                    Numbers.intervalMillis(options.value("d").orElse(context.isApplet() ? "5" : "3"))));
        }
        return shown.times() >= options.count("n", Integer.MAX_VALUE)
                ? Step.exit(0)
                : Step.await(Wait.until(shown.nextMillis()), shown);
    }

    private static void showAsBusyBox(Context context) {
        Surroundings.Place place = context.place();
        ProcessTable table = new ProcessTable(context);
        long used = Math.round(usedPercent(place));
        print(
                context,
                "Mem: %dK used, %dK free, 0K shrd, 0K buff, 0K cached",
                place.usedMemoryBytes() >> 10,
                place.freeMemoryBytes() >> 10);
        print(context, "CPU: %3d%% usr   0%% sys   0%% nic %3d%% idle   0%% io   0%% irq   0%% sirq", used, 100 - used);
        print(
                context,
                "Load average: %s",
                context.files().read("/proc/loadavg").text().strip());
        print(context, "  PID  PPID USER     STAT   VSZ %%VSZ %%CPU COMMAND");
        for (VisibleProcess process : busiestFirst(context)) {
            print(
                    context,
                    "%5d %5d %-8.8s %-4s %5d %3d%% %3d%% %s",
                    process.pid(),
                    process.parentPid(),
                    table.value("user", process),
                    process.stateLetter(),
                    process.virtualBytes() >> 10,
                    100 * process.virtualBytes() / Math.max(1, place.memoryBytes()),
                    process.isBusy() ? 100 / Math.max(1, place.cores()) : 0,
                    table.value("args", process));
        }
    }

    private static void showAsProcps(Context context, boolean showsCommands) {
        Surroundings.Place place = context.place();
        ProcessTable table = new ProcessTable(context);
        List<VisibleProcess> all = busiestFirst(context);
        Multiset<String> states = ImmutableMultiset.copyOf(Lists.transform(all, VisibleProcess::stateLetter));
        double free = (double) place.freeMemoryBytes() / MEBIBYTE;
        print(context, "top -%s", Uptime.line(context));
        print(
                context,
                "Tasks: %3d total, %3d running, %3d sleeping, %3d stopped, %3d zombie",
                all.size(),
                states.count("R"),
                states.count("S"),
                states.count("T"),
                states.count("Z"));
        print(
                context,
                "%%Cpu(s):%5.1f us,  0.0 sy,  0.0 ni,%5.1f id,  0.0 wa,  0.0 hi,  0.0 si,  0.0 st",
                usedPercent(place),
                100 - usedPercent(place));
        print(
                context,
                "MiB Mem :%9.1f total,%9.1f free,%9.1f used,      0.0 buff/cache",
                (double) place.memoryBytes() / MEBIBYTE,
                free,
                (double) place.usedMemoryBytes() / MEBIBYTE);
        print(context, "MiB Swap:      0.0 total,      0.0 free,      0.0 used.%9.1f avail Mem\n", free);
        print(context, "    PID USER      PR  NI    VIRT    RES    SHR S  %%CPU  %%MEM     TIME+ COMMAND");
        for (VisibleProcess process : all) {
            print(
                    context,
                    "%7d %-8.8s  20   0 %7d %6d      0 %s %5s %5s %6s.00 %s",
                    process.pid(),
                    table.value("user", process),
                    process.virtualBytes() >> 10,
                    process.residentBytes() >> 10,
                    process.stateLetter(),
                    table.value("pcpu", process),
                    table.value("pmem", process),
                    table.value("bsdtime", process),
                    table.value(showsCommands ? "args" : "comm", process));
        }
    }

    private static double usedPercent(Surroundings.Place place) {
        return Math.min(100, 100 * place.busyCores() / (double) Math.max(1, place.cores()));
    }

    private static List<VisibleProcess> busiestFirst(Context context) {
        return context.namespace().all().stream()
                .sorted(Comparator.comparing(process -> !process.isBusy()))
                .toList();
    }

    @com.google.errorprone.annotations.FormatMethod
    private static void print(Context context, String format, Object... values) {
        context.charge(5000);
        context.stdout().println(String.format(Locale.ROOT, format, values));
    }
}
