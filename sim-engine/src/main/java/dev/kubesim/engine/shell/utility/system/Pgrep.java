package dev.kubesim.engine.shell.utility.system;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.PidNamespace;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.VisibleProcess;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Regex;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.List;
import java.util.stream.Stream;

/** {@code pgrep} and {@code pkill}. */
final class Pgrep extends Utility {
    Pgrep(String name, String summary) {
        super(
                name,
                summary,
                "f|full x|exact v|inverse n|newest o|oldest P|parent= u|euid= "
                        + (name.equals("pkill") ? "e|echo signal=" : "l|list-name a|list-full c|count"));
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
        if (options.operands().isEmpty() && !options.has("P") && !options.has("u")) {
            if (context.isApplet()) {
                throw options.usage();
            }
            context.stderr()
                    .println(name() + ": no matching criteria specified\nTry `" + name()
                            + " --help' for more information.");
            return Step.exit(2);
        }
        List<VisibleProcess> found = matching(context, options);
        if (name().equals("pkill")) {
            Signal signal = Timeout.signal(options.value("signal").orElse("TERM"));
            found.stream()
                    .filter(process -> options.has("e"))
                    .forEach(process ->
                            context.stdout().println(process.name() + " killed (pid " + process.pid() + ")"));
            return Step.exit(
                    found.stream()
                                            .filter(process -> send(process, signal, context))
                                            .count()
                                    > 0
                            ? 0
                            : 1);
        } else if (options.has("c")) {
            context.stdout().println(Integer.toString(found.size()));
        } else {
            // BusyBox reads the whole command line only for -f.
            boolean showsCommands = options.has("a") && (options.has("f") || !context.isApplet());
            found.forEach(process -> context.stdout()
                    .println(process.pid()
                            + (showsCommands
                                    ? " " + process.commandLine()
                                    : options.has("l") || options.has("a") ? " " + process.name() : "")));
        }
        return Step.exit(found.isEmpty() ? 1 : 0);
    }

    private static List<VisibleProcess> matching(Context context, Options options) {
        String source = String.join("", options.operands(0, 1));
        Regex pattern =
                Regex.compile(options.has("x") ? "^(" + source + ")$" : source, Regex.Dialect.EXTENDED, false, context);
        ProcessTable table = new ProcessTable(context);
        List<VisibleProcess> found = context.namespace().all().stream()
                .filter(process -> process.pid() != context.id().pid())
                .filter(process -> options.has("v")
                        != (pattern.isFoundIn(options.has("f") ? process.commandLine() : process.name())
                                && (!options.has("P") || Ps.lists(options, "P", table.value("ppid", process), context))
                                && (!options.has("u")
                                        || Stream.of("user", "uid")
                                                .anyMatch(key ->
                                                        Ps.lists(options, "u", table.value(key, process), context)))))
                .toList();
        boolean wantsOne = (options.has("o") || options.has("n")) && !found.isEmpty();
        return wantsOne ? List.of(found.get(options.has("o") ? 0 : found.size() - 1)) : found;
    }

    /** BusyBox's does not look at what became of it. */
    private static boolean send(VisibleProcess process, Signal signal, Context context) {
        PidNamespace.Delivery delivery = context.namespace().signal(process.pid(), signal);
        if (delivery != PidNamespace.Delivery.SENT && !context.isApplet()) {
            context.stderr().println("pkill: killing pid " + process.pid() + " failed: " + delivery.text());
            return false;
        }
        return true;
    }
}
