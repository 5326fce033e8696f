package dev.kubesim.engine.shell.utility.filters;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Printf;
import dev.kubesim.engine.shell.utility.Utility;
import java.math.BigDecimal;
import java.util.List;

final class Seq extends Utility {
    private static final int MAX_DIGITS = 40;

    @Stored("seq")
    private record Printed(long count) {}

    Seq() {
        super("seq", "Print a sequence of numbers", "+f|format= s|separator= w|equal-width");
    }

    @Override
    protected List<String> normalize(List<String> arguments) {
        return arguments.isEmpty()
                        || !Numbers.isDecimal(arguments.get(0))
                        || arguments.get(0).startsWith("-")
                ? allowingNegativeNumbers(arguments)
                : arguments;
    }

    @Override
    protected Step run(Context context, Options options) {
        if (context.isApplet()
                && !options.operands().stream().allMatch(word -> word.equals("--") || Numbers.isDecimal(word))) {
            throw options.usage();
        }
        List<BigDecimal> numbers = options.operands().stream()
                .filter(word -> !word.equals("--"))
                .map(Seq::number)
                .toList();
        if (numbers.isEmpty() || numbers.size() > 3) {
            throw options.usage();
        }
        BigDecimal first = numbers.size() > 1 ? numbers.get(0) : BigDecimal.ONE;
        BigDecimal step = numbers.size() > 2 ? numbers.get(1) : BigDecimal.ONE;
        BigDecimal last = numbers.get(numbers.size() - 1);
        if (step.signum() == 0) {
            throw new Options.UsageException("invalid Zero increment value: '0'");
        }
        int width = options.has("w")
                ? Math.max(first.toPlainString().length(), last.toPlainString().length())
                : 0;
        context.noteSetUp();
        for (long count = context.state(Printed.class).map(Printed::count).orElse(0L); ; count++) {
            BigDecimal value = first.add(step.multiply(BigDecimal.valueOf(count)));
            if (value.compareTo(last) * step.signum() > 0) {
                context.stdout().print(count > 0 ? "\n" : "");
                return Step.exit(0);
            } else if (context.shouldYield()) {
                return Step.proceed(new Printed(count));
            }
            context.spendOnBytes(16);
            context.charge(150 + 20L * value.precision());
            String text = options.value("f")
                    .map(format -> Printf.number(format, value.doubleValue(), context))
                    .orElse(Strings.padStart(value.toPlainString(), width, '0'));
            context.stdout().print((count > 0 ? options.value("s").orElse("\n") : "") + text);
        }
    }

    private static BigDecimal number(String text) {
        if (!Numbers.isDecimal(text)
                || text.length() > MAX_DIGITS
                || CharMatcher.anyOf("eE").matchesAnyOf(text)) {
            throw new Options.UsageException("invalid floating point argument: '" + text + "'");
        }
        return new BigDecimal(text);
    }
}
