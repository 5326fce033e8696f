package dev.kubesim.engine.shell.utility.awk;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.re2j.Matcher;
import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.text.Printf;
import dev.kubesim.engine.shell.text.Strftime;
import dev.kubesim.engine.shell.utility.awk.Code.Expression;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Substrings;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One call of a built-in function. */
final class Functions {
    private static final ImmutableMap<String, Function<Functions, Value>> TABLE =
            ImmutableMap.<String, Function<Functions, Value>>builder()
                    .put("atan2", call -> Value.of(StrictMath.atan2(call.number(0), call.number(1))))
                    .put("close", call -> Value.of(call.awk.channels().close(call.string(0))))
                    .put("cos", call -> Value.of(StrictMath.cos(call.number(0))))
                    .put("exp", call -> Value.of(StrictMath.exp(call.number(0))))
                    .put("fflush", call -> Value.of(0))
                    .put("gsub", call -> call.substitute(true))
                    .put("index", Functions::index)
                    .put("int", call -> Value.of((double) (long) call.number(0)))
                    .put("length", Functions::length)
                    .put("log", call -> Value.of(StrictMath.log(call.number(0))))
                    .put("match", Functions::match)
                    .put("rand", call -> Value.of(call.awk.globals().random.nextDouble()))
                    .put("sin", call -> Value.of(StrictMath.sin(call.number(0))))
                    .put("split", Functions::split)
                    .put("sprintf", Functions::sprintf)
                    .put("sqrt", call -> Value.of(Math.sqrt(call.number(0))))
                    .put("srand", Functions::srand)
                    .put(
                            "strftime",
                            call -> Value.of(Strftime.format(
                                    call.string(0),
                                    call.has(1)
                                            ? (long) (1000 * call.number(1))
                                            : call.awk.context().now(),
                                    call.awk.context())))
                    .put("sub", call -> call.substitute(false))
                    .put("substr", Functions::substring)
                    .put("system", call -> Value.of(call.awk.channels().system(call.string(0))))
                    .put(
                            "systime",
                            call -> Value.of(
                                    Math.floor((double) call.awk.context().now() / 1000)))
                    .put("tolower", call -> Value.of(Texts.lowerCase(call.string(0))))
                    .put("toupper", call -> Value.of(Texts.upperCase(call.string(0))))
                    .buildOrThrow();

    private final Evaluator awk;
    private final String name;
    private final List<Expression> arguments;

    Functions(Evaluator awk, String name, List<Expression> arguments) {
        this.awk = awk;
        this.name = name;
        this.arguments = arguments;
    }

    static boolean exists(String name) {
        return TABLE.containsKey(name);
    }

    Value call() {
        awk.context().charge(60);
        return requireNonNull(TABLE.get(name)).apply(this);
    }

    private Value index() {
        String text = string(0);
        int index = Substrings.indexOf(text, string(1), 0);
        return Value.of(index < 0 ? 0 : text.codePointCount(0, index) + 1);
    }

    private Value length() {
        if (has(0)
                && argument(0) instanceof Code.Name variable
                && awk.isArray(variable.name())
                && awk.get(variable.name()).equals(Value.UNSET)) {
            return Value.of(awk.array(variable.name()).size());
        }
        return Value.of(Texts.length(
                has(0) ? string(0) : awk.charged(Value.of(awk.record().text())).text()));
    }

    private Value substring() {
        String text = string(0);
        double from = Math.rint(number(1));
        double to = has(2) ? from + Math.rint(number(2)) : Double.MAX_VALUE;
        int start = (int) Math.min(text.length(), Math.max(0, from - 1));
        return Value.of(Texts.slice(text, start, Math.max(start, (int) Math.min(text.length(), to - 1))));
    }

    private Value split() {
        String text = string(0);
        List<String> pieces = has(2) && argument(2) instanceof Code.Pattern pattern && !text.isEmpty()
                ? awk.regex(pattern).split(text)
                : awk.record().split(text, has(2) ? string(2) : awk.get("FS").string(awk.context()));
        if (!(argument(1) instanceof Code.Name variable)) {
            throw new BadInputException("split: the second argument must be an array");
        }
        SortedMap<String, Value> array = awk.array(variable.name());
        array.clear();
        awk.context().spend(pieces.size());
        awk.context().charge(250L * pieces.size());
        pieces.forEach(piece -> array.put(Integer.toString(array.size() + 1), Value.ofInput(piece)));
        return Value.of(pieces.size());
    }

    private Value match() {
        String text = string(0);
        Matcher matcher = awk.regex(argument(1)).matcher(text);
        boolean isFound = matcher.find();
        awk.set("RLENGTH", Value.of(isFound ? text.codePointCount(matcher.start(), matcher.end()) : -1));
        awk.set("RSTART", Value.of(isFound ? text.codePointCount(0, matcher.start()) + 1 : 0));
        return awk.get("RSTART");
    }

    private Value substitute(boolean replacesAll) {
        String template = string(1);
        Code.Place place = !has(2)
                ? awk.record().field(0)
                : argument(2) instanceof Code.Assignable target
                        ? target.locate(awk)
                        : new Code.Place(() -> awk.evaluate(argument(2)), unused -> {});
        int[] count = {0};
        String result = awk.regex(argument(0))
                .replace(place.reader().get().string(awk.context()), number -> replacesAll || number == 1, matcher -> {
                    count[0]++;
                    String filled = fill(template, matcher.group());
                    awk.context().charge(30L * template.length() + filled.length());
                    return filled;
                });
        if (count[0] > 0) {
            place.writer().accept(Value.of(result));
        }
        return Value.of(count[0]);
    }

    private static String fill(String template, String matched) {
        StringBuilder out = new StringBuilder();
        for (int index = 0; index < template.length(); index++) {
            if (template.startsWith("\\&", index) || template.startsWith("\\\\", index)) {
                out.append(template.charAt(++index));
            } else {
                Text.checkLength(
                        out.append(template.charAt(index) == '&' ? matched : template.substring(index, index + 1))
                                .length());
            }
        }
        return out.toString();
    }

    private Value sprintf() {
        String format = string(0);
        Deque<Value> values =
                arguments.stream().skip(1).map(awk::evaluate).collect(Collectors.toCollection(ArrayDeque::new));
        StringBuilder out = new StringBuilder();
        Printf.format(
                format,
                false,
                new Printf.Values() {
                    @Override
                    public String nextString() {
                        return next().string(awk.context());
                    }

                    @Override
                    public long nextInteger() {
                        return (long) nextNumber();
                    }

                    @Override
                    public double nextNumber() {
                        return next().number();
                    }

                    @Override
                    public String nextCharacter() {
                        return !values.isEmpty() && values.element().isNumeric()
                                ? String.valueOf((char) nextInteger())
                                : Printf.Values.super.nextCharacter();
                    }

                    private Value next() {
                        return values.isEmpty() ? Value.UNSET : values.remove();
                    }
                },
                out,
                awk.context());
        awk.context().spendOnBytes(out.length());
        return Value.of(out.toString());
    }

    private Value srand() {
        awk.globals().random =
                new RandomStream(has(0) ? (long) number(0) : awk.context().now() / 1000);
        return Value.of(0);
    }

    private boolean has(int index) {
        return index < arguments.size();
    }

    private Expression argument(int index) {
        if (!has(index)) {
            throw new BadInputException("not enough arguments in call to " + name);
        }
        return arguments.get(index);
    }

    private String string(int index) {
        return awk.string(argument(index));
    }

    private double number(int index) {
        return awk.evaluate(argument(index)).number();
    }
}
