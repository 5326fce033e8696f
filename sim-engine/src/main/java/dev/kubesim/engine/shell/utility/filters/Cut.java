package dev.kubesim.engine.shell.utility.filters;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import com.google.common.math.IntMath;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Reading;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.Texts;
import java.math.RoundingMode;
import java.util.List;

final class Cut extends Utility {
    private static final int PIECE_NANOS = 100;

    Cut() {
        super(
                "cut",
                "Print chosen fields or characters of each line",
                "c|b|characters|bytes= d|delimiter= f|fields= s|only-delimited complement output-delimiter=");
    }

    @Override
    public List<Class<?>> states() {
        return List.of(Reading.class);
    }

    @Override
    protected Step run(Context context, Options options) {
        String list = options.value("f")
                .or(() -> options.value("c"))
                .orElseThrow(
                        () -> new Options.UsageException("you must specify a list of bytes, characters, or fields"));
        context.charge(300L * list.length());
        RangeSet<Long> ranges = TreeRangeSet.create();
        Splitter.on(',').split(list).forEach(range -> ranges.add(range(range)));
        String given = options.value("d").orElse("\t");
        String delimiter = context.isApplet() ? Texts.slice(given, 0, 1) : given;
        if (delimiter.length() != 1) {
            throw new Options.UsageException("the delimiter must be a single character");
        }
        boolean byFields = options.has("f");
        Reading reading = Reading.of(context);
        while (reading.nextLine(context, orStdin(options.operands()))) {
            String line = reading.line();
            if (byFields && !line.contains(delimiter)) {
                context.stdout().print(options.has("s") ? "" : line + "\n");
                continue;
            }
            context.charge((PIECE_NANOS + 20L * IntMath.log2(ranges.asRanges().size() + 1, RoundingMode.DOWN))
                    * (byFields ? 1L + CharMatcher.is(delimiter.charAt(0)).countIn(line) : line.length()));
            List<String> pieces = byFields ? Splitter.on(delimiter).splitToList(line) : Texts.pieces(line, 1);
            String separator = "";
            for (int index = 0; index < pieces.size(); index++) {
                if (ranges.contains(index + 1L) != options.has("complement")) {
                    context.stdout().print(separator + pieces.get(index));
                    separator = byFields ? options.value("output-delimiter").orElse(delimiter) : "";
                }
            }
            context.stdout().print("\n");
        }
        return reading.exitOrAwaitLine();
    }

    private static Range<Long> range(String text) {
        List<String> ends = Splitter.on('-').limit(2).splitToList(text);
        long low = ends.size() == 2 && ends.get(0).isEmpty()
                ? 1
                : Numbers.integer(ends.get(0)).orElse(0);
        long high = ends.size() == 1
                ? low
                : ends.get(1).isEmpty()
                        ? Long.MAX_VALUE
                        : Numbers.integer(ends.get(1)).orElse(0);
        if (low < 1 || high < low) {
            throw new Options.UsageException("invalid range '" + text + "': positions are numbered from 1");
        }
        return Range.closed(low, high);
    }
}
