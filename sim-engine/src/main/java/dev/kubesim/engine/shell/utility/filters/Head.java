package dev.kubesim.engine.shell.utility.filters;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Reading;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.UnifiedDiff;
import java.util.List;

final class Head extends Utility {
    @Stored("head")
    private static final class Progress extends Reading {
        long taken;
    }

    Head() {
        super("head", "Print the first lines or bytes", "c|bytes= n|lines= q|quiet v|verbose");
    }

    /** What {@code head} and {@code tail} print before each of several files. */
    static void printHeader(Context context, Options options, List<String> files, int index) {
        if (options.has("v") || (files.size() > 1 && !options.has("q"))) {
            context.stdout()
                    .println((index > 0 ? "\n==> " : "==> ")
                            + (files.get(index).equals("-") ? "standard input" : files.get(index)) + " <==");
        }
    }

    @Override
    protected List<String> normalize(List<String> arguments) {
        return countAsOption(arguments, "-n");
    }

    @Override
    protected Step run(Context context, Options options) {
        String amount = options.value("c").or(() -> options.value("n")).orElse("10");
        long count = Numbers.count(amount.startsWith("-") ? amount.substring(1) : amount, context.isApplet());
        List<String> files = orStdin(options.operands());
        if (amount.startsWith("-")) {
            return forEach(
                    context,
                    files,
                    "cannot open",
                    file -> printAllBut(count, readBytes(context, file), options.has("c"), context));
        }
        Progress progress = context.state(Progress.class).orElseGet(Progress::new);
        while (progress.nextFile(context, files)) {
            if (progress.isFresh()) {
                printHeader(context, options, files, progress.fileIndex());
                progress.taken = 0;
            }
            if (options.has("c")) {
                Bytes bytes = progress.input(context).read((int) Math.min(count - progress.taken, Integer.MAX_VALUE));
                progress.taken += bytes.size();
                context.stdout().write(bytes);
            }
            for (; !options.has("c") && progress.taken < count && progress.nextLine(context); progress.taken++) {
                context.stdout().print(progress.line() + progress.lineEnd());
            }
            if (progress.taken == count) {
                progress.closeFile(context);
            } else if (!progress.closeIfAtEnd(context)) {
                return options.has("c") ? progress.awaitBytes() : progress.awaitLine();
            }
        }
        return progress.exitOrAwaitLine();
    }

    private static void printAllBut(long count, Bytes content, boolean countsBytes, Context context) {
        if (countsBytes) {
            context.stdout().write(content.slice(0, (int) Math.max(0, content.size() - count)));
        } else {
            List<String> lines = UnifiedDiff.linesWithEnds(Text.decode(content, context), context);
            lines.subList(0, (int) Math.max(0, lines.size() - count)).forEach(context.stdout()::print);
        }
    }
}
