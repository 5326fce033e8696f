package dev.kubesim.engine.shell.utility.system;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Strftime;
import dev.kubesim.engine.shell.utility.Utility;
import java.time.Duration;
import java.util.Locale;

final class Uptime extends Utility {
    Uptime() {
        super("uptime", "Print how long the machine has run, and its load", "");
    }

    @Override
    protected Step run(Context context, Options options) {
        context.stdout().println(line(context));
        return Step.exit(0);
    }

    static String line(Context context) {
        Duration up = Duration.ofMillis(context.now() - context.place().bootMillis());
        String days = up.toDays() == 0 ? "" : up.toDays() + (up.toDays() == 1 ? " day, " : " days, ");
        String rest = up.toHoursPart() == 0
                ? up.toMinutesPart() + " min"
                : String.format(Locale.ROOT, "%2d:%02d", up.toHoursPart(), up.toMinutesPart());
        return Strftime.format(" %T up ", context.now(), context)
                + days
                + rest
                + String.format(
                        Locale.ROOT,
                        ",  0 users,  load average: %1$.2f, %1$.2f, %1$.2f",
                        context.place().busyCores());
    }
}
