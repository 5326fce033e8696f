package dev.kubesim.engine.shell.utility.system;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.stream.Stream;

final class Nice extends Utility {
    private static final String USUAL_ADJUSTMENT = "10";

    Nice() {
        super("nice", "Print the niceness, or run a command with another; it changes no speed", "+n|adjustment=");
    }

    @Override
    protected List<String> normalize(List<String> arguments) {
        return arguments.isEmpty()
                ? arguments
                : Stream.concat(
                                countAsOption(arguments.subList(0, 1), "-n").stream(),
                                arguments.stream().skip(1))
                        .toList();
    }

    @Override
    protected Step run(Context context, Options options) {
        if (context.arguments().isEmpty()) {
            context.stdout().println(Integer.toString(context.allowances().niceness()));
            return Step.exit(0);
        }
        long wanted = context.allowances().niceness()
                + Renice.niceness(options.value("n").orElse(USUAL_ADJUSTMENT));
        try {
            context.namespace()
                    .setNiceness(context.namespace().find(context.id().pid()).orElseThrow(), wanted);
        } catch (BadInputException refusal) {
            complain(
                    context,
                    (context.isApplet() ? "setpriority(" + wanted + "): " : "cannot set niceness: ")
                            + refusal.getMessage());
            if (context.isApplet()) {
                return Step.exit(1);
            }
        }
        return Step.replaceWith(Launch.of(options.operands(1)));
    }
}
