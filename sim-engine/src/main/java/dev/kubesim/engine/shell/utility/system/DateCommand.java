package dev.kubesim.engine.shell.utility.system;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.shell.files.Capability;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Dates;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Strftime;
import dev.kubesim.engine.shell.text.TimeZone;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Map;

final class DateCommand extends Utility {
    private static final ImmutableMap<String, String> ISO_FORMATS = ImmutableMap.of(
            "",
            "%F",
            "date",
            "%F",
            "hours",
            "%FT%H%:z",
            "minutes",
            "%FT%R%:z",
            "seconds",
            "%FT%T%:z",
            "ns",
            "%FT%T,%N%:z");

    DateCommand() {
        super(
                "date",
                "Print the simulated time",
                "d|date= I|iso-8601=? r|reference= R|rfc-email s|set= u|utc rfc-3339=");
    }

    @Override
    protected Step run(Context context, Options options) {
        TimeZone timeZone = options.has("u") ? TimeZone.UTC : TimeZone.of(context);
        ZoneId zone = timeZone.id();
        if (options.has("s") && context.privileges().has(Capability.SYS_TIME)) {
            throw new NotSimulatedException("this process may do it, but setting the clock is not simulated");
        }
        ZonedDateTime time = options.value("s")
                .or(() -> options.value("d"))
                .map(text -> Dates.parse(text, zone, context))
                .orElseGet(() -> Instant.ofEpochMilli(options.value("r")
                                .map(file -> context.files().stat(file).modifiedMillis())
                                .orElse(context.now()))
                        .atZone(zone));
        // BusyBox knows no nanoseconds.
        String format = context.isApplet() ? format(options).replace("%N", "%%N") : format(options);
        context.stdout().println(Strftime.format(timeZone.naming(format), time, context));
        if (options.has("s")) {
            context.stderr()
                    .println("date: " + (context.isApplet() ? "can't" : "cannot")
                            + " set date: Operation not permitted");
        }
        return Step.exit(options.has("s") && !context.isApplet() ? 1 : 0);
    }

    private static String format(Options options) {
        for (String operand : options.operands(0, 1)) {
            if (!operand.startsWith("+")) {
                throw new BadInputException("cannot set date: the clock is the simulation's");
            }
        }
        return options.operands().stream()
                .map(operand -> operand.substring(1))
                .findFirst()
                .or(() -> options.value("I").map(DateCommand::isoFormat))
                .or(() -> options.value("rfc-3339")
                        .map(precision -> isoFormat(precision).replace("%FT", "%F ")))
                .orElse(options.has("R") ? "%a, %d %b %Y %T %z" : "%a %b %e %T %Z %Y");
    }

    private static String isoFormat(String precision) {
        return ISO_FORMATS.entrySet().stream()
                .filter(entry -> entry.getKey().startsWith(precision))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElseThrow(() -> new Options.UsageException("invalid argument '" + precision + "'"));
    }
}
