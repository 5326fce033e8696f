package dev.kubesim.engine.shell.utility.filters;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.IntStream;

final class Comm extends Utility {
    Comm() {
        super("comm", "Compare two sorted files", "1 2 3");
    }

    @Override
    protected Step run(Context context, Options options) {
        Deque<String> left =
                new ArrayDeque<>(readLines(context, options.operands(2, 2).subList(0, 1)));
        Deque<String> right =
                new ArrayDeque<>(readLines(context, options.operands().subList(1, 2)));
        while (!left.isEmpty() || !right.isEmpty()) {
            int order =
                    left.isEmpty() ? 1 : right.isEmpty() ? -1 : left.element().compareTo(right.element());
            String line = (order > 0 ? right : left).remove();
            context.charge(200);
            int column = order < 0 ? 1 : order > 0 ? 2 : 3;
            if (order == 0) {
                right.remove();
            }
            if (!options.has(Integer.toString(column))) {
                long indent = IntStream.range(1, column)
                        .filter(earlier -> !options.has(Integer.toString(earlier)))
                        .count();
                context.stdout().println("\t".repeat((int) indent) + line);
            }
        }
        return Step.exit(0);
    }
}
