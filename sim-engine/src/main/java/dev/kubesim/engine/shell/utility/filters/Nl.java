package dev.kubesim.engine.shell.utility.filters;

import com.google.common.base.Strings;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.List;

final class Nl extends Utility {
    Nl() {
        super("nl", "Number lines", "b|body-numbering= s|number-separator= w|number-width=");
    }

    @Override
    protected Step run(Context context, Options options) {
        String style = options.value("b").orElse("t");
        int width = options.count("w", 6);
        if (!List.of("a", "t").contains(style) || width > 100) {
            throw new Options.UsageException("the styles are a and t, and the width is at most 100");
        }
        String separator = options.value("s").orElse("\t");
        int number = 0;
        for (String line : readLines(context, options.operands())) {
            context.stdout()
                    .println(
                            line.isEmpty() && style.equals("t")
                                    ? " ".repeat(width + separator.length())
                                    : Strings.padStart(Integer.toString(++number), width, ' ') + separator + line);
        }
        return Step.exit(0);
    }
}
