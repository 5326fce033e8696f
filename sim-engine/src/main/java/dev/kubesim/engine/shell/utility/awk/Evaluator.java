package dev.kubesim.engine.shell.utility.awk;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Regex;
import dev.kubesim.engine.shell.utility.awk.Code.Expression;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs parsed code against the variables. Every node goes through it, so that work and depth are counted. */
final class Evaluator {
    private static final int MAX_DEPTH = 600;
    private static final int BYTES_PER_NODE = 8;
    private static final int NANOS_PER_NODE = 15;
    private static final int MAX_ELEMENTS = 200_000;

    /** {@code next} and {@code exit}, which leave from any depth. */
    static final class Jump extends RuntimeException {
        final boolean exits;

        Jump(boolean exits) {
            super(null, null, false, false);
            this.exits = exits;
        }
    }

    private final Code code;
    private final Globals globals;
    private final Context context;
    private final Channels channels;
    private final Supplier<Channels.Read> mainInput;
    private final InputRecord record;
    private final Map<String, Regex> regexes = new LinkedHashMap<>();
    private Map<String, Globals.Cell> locals = ImmutableMap.of();
    private Value returned = Value.UNSET;
    private @Nullable Bookmark resumed;
    private int calls;
    private int depth;

    Evaluator(Code code, Globals globals, Context context, Channels channels, Supplier<Channels.Read> mainInput) {
        this.code = code;
        this.globals = globals;
        this.context = context;
        this.channels = channels;
        this.mainInput = mainInput;
        record = new InputRecord(this, globals);
        record.set(globals.record);
    }

    Context context() {
        return context;
    }

    Channels channels() {
        return channels;
    }

    InputRecord record() {
        return record;
    }

    Globals globals() {
        return globals;
    }

    void resumeAt(Bookmark bookmark) {
        resumed = bookmark;
        record.setFields(bookmark.fields());
    }

    /** The part that a statement goes on with after a pause; empty if it starts afresh. */
    OptionalInt resumedPart() {
        return resumed == null || resumed.parts().isEmpty()
                ? OptionalInt.empty()
                : OptionalInt.of(resumed.parts().pop());
    }

    Deque<String> keysLeft(String array) {
        return resumed == null || resumed.keys().isEmpty()
                ? new ArrayDeque<>(keys(array))
                : resumed.keys().pop();
    }

    /** A function's call is part of an expression, and a command's step is run again, so neither can be returned to. */
    void pauseIfDue() {
        if (calls == 0 && !code.runsCommands() && context.shouldYield()) {
            Bookmark.Pause pause = new Bookmark.Pause(record.fields());
            pause.bookmark.parts().push(0);
            throw pause;
        }
    }

    Code.Outcome executePart(int part, Code.Statement statement) {
        try {
            return execute(statement);
        } catch (Bookmark.Pause pause) {
            pause.bookmark.parts().push(part);
            throw pause;
        }
    }

    Code.Outcome executeAll(List<Code.Statement> statements) {
        Code.Outcome outcome = Code.Outcome.NORMAL;
        for (int part = resumedPart().orElse(0); part < statements.size() && outcome == Code.Outcome.NORMAL; part++) {
            outcome = executePart(part, statements.get(part));
        }
        return outcome;
    }

    void applyRules(String line) {
        int resumedRule = resumedPart().orElse(-1);
        if (resumedRule < 0) {
            count();
            record.set(line);
        }
        for (int index = Math.max(0, resumedRule); index < code.rules().size(); index++) {
            if (index == resumedRule || applies(index)) {
                executePart(index, code.rules().get(index).action());
            }
        }
    }

    private boolean applies(int index) {
        Code.Rule rule = code.rules().get(index);
        if (rule.pattern() != null && !globals.activeRanges.remove(index) && !isTrue(rule.pattern())) {
            return false;
        } else if (rule.rangeEnd() != null && !isTrue(rule.rangeEnd())) {
            globals.activeRanges.add(index);
        }
        return true;
    }

    Code.Outcome execute(Code.Statement statement) {
        enter();
        try {
            return statement.execute(this);
        } finally {
            depth--;
        }
    }

    Value evaluate(Expression expression) {
        enter();
        try {
            return charged(expression.evaluate(this));
        } finally {
            depth--;
        }
    }

    /** Pays for reading a string, as a number or otherwise. */
    Value charged(Value value) {
        context.charge(value.text().isEmpty() ? 0 : Numbers.nanosToRead(value.text()));
        return value;
    }

    boolean isTrue(Expression expression) {
        return evaluate(expression).isTrue();
    }

    String string(Expression expression) {
        String text = evaluate(expression).string(context);
        context.spendOnBytes(text.length());
        return text;
    }

    String join(List<Expression> expressions, String separator, Function<Value, String> conversion) {
        StringJoiner joined = new StringJoiner(separator);
        for (Expression expression : expressions) {
            Text.checkLength(joined.add(conversion.apply(evaluate(expression))).length());
        }
        context.spendOnBytes(joined.length());
        return joined.toString();
    }

    /** What {@code print} writes. */
    String line(List<Expression> arguments) {
        String fractionFormat = get("OFMT").string(context);
        context.charge(100L + get("OFS").text().length() + get("ORS").text().length());
        return (arguments.isEmpty()
                        ? record.text()
                        : join(arguments, get("OFS").string(context), value -> value.format(fractionFormat, context)))
                + get("ORS").string(context);
    }

    String key(List<Expression> subscripts) {
        return join(subscripts, get("SUBSEP").string(context), value -> value.string(context));
    }

    Regex regex(Expression expression) {
        return regex(expression instanceof Code.Pattern pattern ? pattern.source() : string(expression));
    }

    Regex regex(String source) {
        context.charge(source.length());
        return regexes.computeIfAbsent(source, unused -> Regex.compile(source, Regex.Dialect.AWK, false, context));
    }

    Value get(String name) {
        return name.equals("NF") ? Value.of(record.size()) : cell(name).value;
    }

    void set(String name, Value value) {
        if (name.equals("NF")) {
            record.resize((int) value.number());
        } else {
            cell(name).value = value;
        }
    }

    boolean isArray(String name) {
        return cell(name).elements != null;
    }

    SortedMap<String, Value> array(String name) {
        context.charge(200);
        Globals.Cell cell = cell(name);
        if (cell.elements == null) {
            cell.elements = new TreeMap<>();
        } else if (cell.elements.size() > MAX_ELEMENTS) {
            throw new BadInputException("an array has more than the limit of " + MAX_ELEMENTS + " elements");
        }
        return cell.elements;
    }

    Code.Place element(String name, String key) {
        SortedMap<String, Value> array = array(name);
        return new Code.Place(() -> array.computeIfAbsent(key, unused -> Value.UNSET), value -> array.put(key, value));
    }

    /** POSIX leaves the order open. Whole numbers come first here, in their order, and then the rest. */
    private List<String> keys(String name) {
        context.spend(array(name).size());
        return array(name).keySet().stream()
                .map(key -> {
                    context.charge(400L + 3L * key.length());
                    return Map.entry(Numbers.integer(key).orElse(Long.MAX_VALUE), key);
                })
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }

    Value call(String name, List<Expression> arguments) {
        context.charge(50L + name.length());
        Code.Routine routine = code.functions().get(name);
        if (routine == null) {
            throw new BadInputException("function " + name + " never defined");
        }
        Map<String, Globals.Cell> parameters = new TreeMap<>();
        for (int index = 0; index < routine.parameters().size(); index++) {
            context.charge(100L + routine.parameters().get(index).length());
            Globals.Cell cell = new Globals.Cell();
            if (index < arguments.size()) {
                cell.value = evaluate(arguments.get(index));
                if (arguments.get(index) instanceof Code.Name variable && cell.value.equals(Value.UNSET)) {
                    cell.elements = array(variable.name());
                }
            }
            parameters.put(routine.parameters().get(index), cell);
        }
        Map<String, Globals.Cell> outer = locals;
        locals = parameters;
        calls++;
        try {
            return execute(routine.body()) == Code.Outcome.RETURN ? returned : Value.UNSET;
        } finally {
            locals = outer;
            calls--;
        }
    }

    Code.Outcome returnWith(Value value) {
        returned = value;
        return Code.Outcome.RETURN;
    }

    void exit(@Nullable Expression exitCode) {
        globals.exitCode =
                exitCode == null ? globals.exitCode : (int) evaluate(exitCode).number();
        throw new Jump(true);
    }

    Value readNext(Code.@Nullable Assignable target) {
        Channels.Read read = channels.once(mainInput);
        if (read.status() > 0) {
            count();
        }
        return accept(read, target);
    }

    Value accept(Channels.Read read, Code.@Nullable Assignable target) {
        if (read.status() > 0) {
            (target == null ? record.field(0) : target.locate(this)).writer().accept(Value.ofInput(read.text()));
        }
        return Value.of(read.status());
    }

    private void count() {
        List.of("NR", "FNR")
                .forEach(name -> set(name, Value.of(charged(get(name)).number() + 1)));
    }

    private Globals.Cell cell(String name) {
        context.charge(20L + name.length());
        Globals.Cell local = locals.get(name);
        return local != null ? local : globals.cell(name);
    }

    private void enter() {
        context.spendOnBytes(BYTES_PER_NODE);
        context.charge(NANOS_PER_NODE);
        if (++depth > MAX_DEPTH) {
            throw new BadInputException("evaluation is nested deeper than the limit of " + MAX_DEPTH + " levels");
        }
    }
}
