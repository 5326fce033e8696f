package dev.kubesim.engine.shell.utility.filters;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;

final class Shuf extends Utility {
    private static final int MAX_RANGE = 1_000_000;

    Shuf() {
        super("shuf", "Print lines in a random order", "e|echo i|input-range= n|head-count=");
    }

    @Override
    protected Step run(Context context, Options options) {
        List<String> lines = new ArrayList<>(options.value("i")
                .map(text -> range(text, context))
                .orElseGet(() -> options.has("e") ? options.operands() : readLines(context, options.operands(0, 1))));
        context.spend(lines.size() / 8);
        for (int index = 0; index < Math.min(lines.size(), options.count("n", Integer.MAX_VALUE)); index++) {
            context.charge(60);
            Collections.swap(lines, index, index + context.random().nextInt(lines.size() - index));
            context.stdout().println(lines.get(index));
        }
        return Step.exit(0);
    }

    private static List<String> range(String text, Context context) {
        int dash = text.indexOf('-');
        long low = Numbers.size(text.substring(0, Math.max(0, dash)));
        long high = Numbers.size(text.substring(dash + 1));
        if (high - low >= MAX_RANGE) {
            throw new Options.UsageException("a range has at most " + MAX_RANGE + " numbers");
        }
        context.charge(50 * Math.max(0, high - low));
        return LongStream.rangeClosed(low, high).mapToObj(Long::toString).toList();
    }
}
