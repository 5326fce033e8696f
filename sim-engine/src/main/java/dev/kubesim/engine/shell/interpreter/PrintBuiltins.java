package dev.kubesim.engine.shell.interpreter;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.shell.syntax.Dialect;
import dev.kubesim.engine.shell.text.Escapes;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Printf;
import dev.kubesim.engine.shell.text.Quotes;
import dev.kubesim.engine.shell.text.Strftime;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** {@code echo} and {@code printf}. */
final class PrintBuiltins {
    private PrintBuiltins() {}

    static int echo(Interpreter shell, BuiltinFrame call) {
        List<String> words = call.arguments();
        StringBuilder flags = new StringBuilder();
        boolean takesOptions = shell.has(Dialect.Feature.ECHO_OPTIONS);
        if (!takesOptions && !words.isEmpty() && words.get(0).equals("-n")) {
            flags.append("n");
            words = words.subList(1, words.size());
        }
        while (takesOptions
                && !words.isEmpty()
                && words.get(0).length() > 1
                && words.get(0).startsWith("-")
                && CharMatcher.anyOf("neE").matchesAllOf(words.get(0).substring(1))) {
            flags.append(words.get(0));
            words = words.subList(1, words.size());
        }
        String text = String.join(" ", words);
        Escapes.Result result = !takesOptions
                ? Escapes.DASH_ECHO.apply(text)
                : flags.lastIndexOf("e") > flags.lastIndexOf("E")
                        ? echoEscapes(shell).apply(text)
                        : new Escapes.Result(text, false);
        shell.context
                .stdout()
                .print(flags.indexOf("n") >= 0 || result.stopsOutput() ? result.text() : result.text() + "\n");
        return 0;
    }

    private static Escapes echoEscapes(Interpreter shell) {
        return shell.dialect().choose(Escapes.ECHO, Escapes.ASH_ECHO, Escapes.DASH_ECHO);
    }

    static int printf(Interpreter shell, BuiltinFrame call) {
        // To ash, what looks like an option is the format.
        boolean isFormatFirst =
                shell.dialect() == Dialect.ASH && call.arguments().indexOf("--") != 0;
        Options options = isFormatFirst
                ? new Options(
                        "+",
                        ImmutableList.<String>builder()
                                .add("--")
                                .addAll(call.arguments())
                                .build())
                : call.options("v=");
        List<String> operands = options.operands();
        if (operands.isEmpty()) {
            throw new Options.UsageException("usage: printf "
                    + shell.dialect()
                            .choose("[-v var] format [arguments]", "FORMAT [ARGUMENT...]", "format [arg ...]"));
        }
        Arguments arguments = new Arguments(shell, operands.get(0), operands.subList(1, operands.size()));
        StringBuilder out = new StringBuilder();
        int before;
        do {
            before = arguments.remaining.size();
            Printf.format(operands.get(0), true, arguments, out, shell.context);
        } while (!arguments.remaining.isEmpty() && arguments.remaining.size() < before);
        options.value("v")
                .ifPresentOrElse(
                        name -> shell.assigner().assign(name, out.toString()),
                        () -> shell.context.stdout().print(out));
        return arguments.status;
    }

    private static final class Arguments implements Printf.Values {
        private final Interpreter shell;
        private final String format;
        private final Deque<String> remaining;
        private boolean isStopped;
        private int status;

        Arguments(Interpreter shell, String format, List<String> words) {
            this.format = format;
            this.shell = shell;
            this.remaining = new ArrayDeque<>(words);
        }

        @Override
        public String nextString() {
            String text = remaining.isEmpty() ? "" : remaining.remove();
            shell.context.charge(Numbers.nanosToRead(text));
            return text;
        }

        @Override
        public long nextInteger() {
            String text = nextString().strip();
            if (text.length() > 1 && (text.startsWith("'") || text.startsWith("\""))) {
                return text.codePointAt(1);
            }
            try {
                return text.isEmpty() ? 0 : Long.decode(text);
            } catch (NumberFormatException e) {
                return (long) invalid(text);
            }
        }

        @Override
        public double nextNumber() {
            String text = nextString().strip();
            return text.isEmpty() || Numbers.isDecimal(text) ? Numbers.leading(text) : invalid(text);
        }

        @Override
        public String nextSpecial(String conversion) {
            if (!conversion.equals("b") && !shell.dialect().isBash()) {
                shell.complain(
                        "printf",
                        shell.dialect().isDash()
                                ? "%" + conversion + ": invalid directive"
                                : format.substring(Math.max(0, format.indexOf("%" + conversion))) + ": invalid format");
                status = shell.dialect().isDash() ? 2 : 1;
                isStopped = true;
                return "";
            } else if (conversion.equals("q")) {
                return Quotes.backslashed(nextString());
            } else if (conversion.equals("b")) {
                Escapes.Result result = echoEscapes(shell).apply(nextString());
                isStopped = result.stopsOutput();
                return result.text();
            } else if (conversion.endsWith(")T")) {
                long seconds = remaining.isEmpty() ? -1 : nextInteger();
                return Strftime.format(
                        conversion.substring(1, conversion.length() - 2),
                        seconds < 0 ? shell.context.now() : seconds * 1000,
                        shell.context);
            }
            return Printf.Values.super.nextSpecial(conversion);
        }

        @Override
        public boolean isStopped() {
            return isStopped;
        }

        @Override
        public Escapes escapes() {
            return shell.dialect().choose(Escapes.FORMAT, Escapes.ASH_FORMAT, Escapes.DASH_FORMAT);
        }

        private double invalid(String text) {
            shell.context.charge(5000);
            shell.complain(
                    "printf",
                    shell.dialect()
                            .choose(
                                    text + ": invalid number",
                                    "invalid number '" + text + "'",
                                    text
                                            + (Numbers.decimalLength(text, 0) > 0
                                                    ? ": not completely converted"
                                                    : ": expected numeric value")));
            status = 1;
            return shell.dialect() == Dialect.ASH ? 0 : Numbers.leading(text);
        }
    }
}
