package dev.kubesim.engine.shell.utility.filters;

import com.google.common.base.Strings;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Reading;
import dev.kubesim.engine.shell.utility.Utility;

final class Uniq extends Utility {
    @Stored("uniq")
    private static final class Progress extends Reading {
        String first = "";
        long repeats;
    }

    Uniq() {
        super("uniq", "Drop or count repeated adjacent lines", "c|count d|repeated i|ignore-case u|unique");
    }

    @Override
    protected Step run(Context context, Options options) {
        Progress progress = context.state(Progress.class).orElseGet(Progress::new);
        boolean needsCount = options.has("c") || options.has("d") || options.has("u");
        while (progress.nextLine(context, orStdin(options.operands(0, 1)))) {
            String line = progress.line();
            if (progress.repeats == 0
                    || !(options.has("i") ? line.equalsIgnoreCase(progress.first) : line.equals(progress.first))) {
                if (needsCount) {
                    printGroup(progress, options, context);
                } else {
                    context.stdout().println(line);
                }
                progress.first = line;
                progress.repeats = 0;
            }
            progress.repeats++;
        }
        if (progress.isFinished() && needsCount) {
            printGroup(progress, options, context);
        }
        return progress.exitOrAwaitLine();
    }

    private static void printGroup(Progress group, Options options, Context context) {
        if (group.repeats > 0 && !options.has(group.repeats == 1 ? "d" : "u")) {
            context.stdout()
                    .println((options.has("c") ? Strings.padStart(Long.toString(group.repeats), 7, ' ') + " " : "")
                            + group.first);
        }
    }
}
