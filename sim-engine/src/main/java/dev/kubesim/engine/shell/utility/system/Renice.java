package dev.kubesim.engine.shell.utility.system;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.VisibleProcess;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** To BusyBox, the number after -n is added. To util-linux it is the new niceness, as it is for both without -n. */
final class Renice extends Utility {
    Renice() {
        super("renice", "Change the niceness of processes; it changes no speed", "n= p|pid");
    }

    static long niceness(String text) {
        return Ints.saturatedCast(
                Numbers.integer(text).orElseThrow(() -> new Options.UsageException("invalid number '" + text + "'")));
    }

    @Override
    protected List<String> normalize(List<String> arguments) {
        return !arguments.isEmpty() && Numbers.isDecimal(arguments.get(0))
                ? Stream.concat(Stream.of("-n"), arguments.stream()).toList()
                : arguments;
    }

    @Override
    protected Step run(Context context, Options options) {
        long given = niceness(options.value("n").orElseThrow(options::usage));
        int exitCode = 0;
        for (String pid : options.operands(1)) {
            VisibleProcess process = Optional.ofNullable(Ints.tryParse(pid))
                    .flatMap(context.namespace()::find)
                    .orElse(null);
            String failure =
                    process == null ? failure("get", pid, "No such process", context) : change(process, given, context);
            if (!failure.isEmpty()) {
                complain(context, failure);
                exitCode = 1;
            }
        }
        return Step.exit(exitCode);
    }

    /** Returns the complaint, or "". */
    private static String change(VisibleProcess process, long given, Context context) {
        int old = process.allowances().niceness();
        try {
            context.namespace()
                    .setNiceness(
                            process, context.isApplet() && context.arguments().contains("-n") ? old + given : given);
        } catch (NotSimulatedException e) {
            throw e;
        } catch (BadInputException e) {
            return failure("set", Integer.toString(process.pid()), requireNonNull(e.getMessage()), context);
        }
        if (!context.isApplet()) {
            context.stdout()
                    .println(process.pid() + " (process ID) old priority " + old + ", new priority "
                            + process.allowances().niceness());
        }
        return "";
    }

    private static String failure(String verb, String pid, String reason, Context context) {
        return (context.isApplet() ? verb + "priority" : "failed to " + verb + " priority for " + pid + " (process ID)")
                + ": " + reason;
    }
}
