package dev.kubesim.engine.shell.utility.filters;

import com.google.common.collect.Lists;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.UnifiedDiff;

final class Tac extends Utility {
    Tac() {
        super("tac", "Print lines from last to first", "");
    }

    @Override
    protected Step run(Context context, Options options) {
        return forEach(
                context,
                orStdin(options.operands()),
                "",
                file -> Lists.reverse(UnifiedDiff.linesWithEnds(readText(context, file), context))
                        .forEach(context.stdout()::print));
    }
}
