package dev.kubesim.engine.shell.utility.system;

import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Processes;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Regex;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.List;

/** {@code pgrep} and {@code pkill}. */
final class Pgrep extends Utility {
    Pgrep(String name, String summary) {
        super(name, summary, name.equals("pkill") ? "f|full x|exact signal=" : "f|full l|list-name x|exact");
    }

    @Override
    protected List<String> normalize(List<String> arguments) {
        return signalAsOption(arguments);
    }

    /** Turns {@code -HUP} and {@code -9} into {@code --signal}. */
    static List<String> signalAsOption(List<String> arguments) {
        return arguments.stream()
                .map(word ->
                        word.startsWith("-") && Signal.parse(word.substring(1)).isPresent()
                                ? "--signal=" + word.substring(1)
                                : word)
                .toList();
    }

    @Override
    protected Step run(Context context, Options options) {
        String source = options.operands(1, 1).get(0);
        Regex pattern =
                Regex.compile(options.has("x") ? "^(" + source + ")$" : source, Regex.Dialect.EXTENDED, false, context);
        Signal signal = Timeout.signal(options.value("signal").orElse("TERM"));
        int exitCode = 1;
        for (Processes.Listing process : context.listProcesses()) {
            String name = FilePaths.name(process.command().get(0));
            if (!process.id().equals(context.id())
                    && pattern.isFoundIn(options.has("f") ? String.join(" ", process.command()) : name)) {
                exitCode = 0;
                if (name().equals("pkill")) {
                    context.signal(process.id(), signal);
                } else {
                    context.stdout().println(process.id().pid() + (options.has("l") ? " " + name : ""));
                }
            }
        }
        return Step.exit(exitCode);
    }
}
