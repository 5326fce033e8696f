package dev.kubesim.engine.shell.utility.system;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.function.Function;

/** A utility that prints one line and takes no options. */
final class Fact extends Utility {
    private final Function<Context, String> answer;

    Fact(String name, String summary, Function<Context, String> answer) {
        super(name, summary, "");
        this.answer = answer;
    }

    @Override
    protected Step run(Context context, Options options) {
        options.operands(0, 0);
        context.stdout().print(answer.apply(context));
        return Step.exit(0);
    }
}
