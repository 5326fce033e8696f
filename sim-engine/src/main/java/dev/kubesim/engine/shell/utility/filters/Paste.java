package dev.kubesim.engine.shell.utility.filters;

import com.google.common.base.Strings;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Output;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Escapes;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

final class Paste extends Utility {
    Paste() {
        super("paste", "Join lines side by side", "d|delimiters= s|serial");
    }

    @Override
    protected Step run(Context context, Options options) {
        String delimiters =
                Escapes.FORMAT.apply(options.value("d").orElse("\t")).text();
        List<String> files = orStdin(options.operands());
        Deque<String> stdin =
                files.contains("-") ? new ArrayDeque<>(readLines(context, List.of("-"))) : new ArrayDeque<>();
        List<Deque<String>> sources = files.stream()
                .map(file -> file.equals("-") ? stdin : new ArrayDeque<>(readLines(context, List.of(file))))
                .toList();
        if (options.has("s")) {
            sources.forEach(lines -> print(List.copyOf(lines), delimiters, context.stdout()));
        }
        while (!options.has("s") && !sources.stream().allMatch(Deque::isEmpty)) {
            print(
                    sources.stream()
                            .map(lines -> Strings.nullToEmpty(lines.poll()))
                            .toList(),
                    delimiters,
                    context.stdout());
        }
        return Step.exit(0);
    }

    private static void print(List<String> cells, String delimiters, Output out) {
        for (int index = 0; index < cells.size(); index++) {
            out.print(
                    index == 0 || delimiters.isEmpty()
                            ? cells.get(index)
                            : delimiters.charAt((index - 1) % delimiters.length()) + cells.get(index));
        }
        out.print("\n");
    }
}
