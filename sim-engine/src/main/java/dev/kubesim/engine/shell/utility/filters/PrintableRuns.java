package dev.kubesim.engine.shell.utility.filters;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.Bytes;

/** {@code strings}, which people use on {@code /proc/1/environ}. */
final class PrintableRuns extends Utility {
    PrintableRuns() {
        super("strings", "Print the runs of printable characters", "a n|bytes=");
    }

    @Override
    protected Step run(Context context, Options options) {
        int shortest = Math.max(1, options.count("n", 4));
        return forEach(context, orStdin(options.operands()), "", file -> {
            Bytes content = readBytes(context, file);
            context.charge(10L * content.size());
            int start = 0;
            for (int index = 0; index <= content.size(); index++) {
                int value = index == content.size() ? 0 : content.at(index);
                if (value != '\t' && (value < ' ' || value > '~')) {
                    if (index - start >= shortest) {
                        context.stdout().println(content.slice(start, index).text());
                    }
                    start = index + 1;
                }
            }
        });
    }
}
