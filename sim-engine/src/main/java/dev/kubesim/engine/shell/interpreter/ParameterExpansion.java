package dev.kubesim.engine.shell.interpreter;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.syntax.Names;
import dev.kubesim.engine.shell.syntax.Word;
import dev.kubesim.engine.shell.text.Glob;
import dev.kubesim.engine.shell.text.Quotes;
import dev.kubesim.engine.text.Texts;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** One {@code $name} or {@code ${...}}. */
final class ParameterExpansion {
    private final Interpreter shell;
    private final Expander expander;
    private final Word.Parameter parameter;
    private final Reference reference;

    ParameterExpansion(Interpreter shell, Expander expander, Word.Parameter parameter) {
        this.shell = shell;
        this.expander = expander;
        this.parameter = parameter;
        Reference written = new Reference(
                parameter.name(), parameter.subscript() == null ? null : expander.text(parameter.subscript()));
        boolean isIndirect = parameter.prefix().equals("!")
                && !written.isWholeArray()
                && !parameter.operator().equals("*");
        reference = isIndirect ? Reference.parse(Strings.nullToEmpty(written.value(shell))) : written;
    }

    void addTo(Fields fields, boolean isQuoted) {
        List<String> values = values();
        values.forEach(value -> shell.context.charge(30L + value.length()));
        String operator = parameter.operator();
        boolean isMissing = values.isEmpty() || (operator.startsWith(":") && values.equals(List.of("")));
        switch (operator) {
            case "-", ":-", "+", ":+" -> {
                if (isMissing == operator.endsWith("-")) {
                    addOperand(fields, isQuoted);
                } else {
                    add(isMissing ? List.of() : values, fields, isQuoted);
                }
            }
            case "=", ":=" -> {
                if (isMissing) {
                    shell.assigner().assign(reference, expander.text(parameter.operand()), false);
                }
                add(values(), fields, isQuoted);
            }
            case "?", ":?" -> {
                if (isMissing) {
                    String reason = expander.text(parameter.operand());
                    throw ShellException.fatal(reference.name() + ": "
                            + (!reason.isEmpty()
                                    ? reason
                                    : operator.equals("?")
                                            ? "parameter not set"
                                            : shell.dialect().isBash()
                                                    ? "parameter null or not set"
                                                    : "parameter not set or null"));
                }
                add(values, fields, isQuoted);
            }
            default -> {
                if (values.isEmpty() && !isList() && shell.state.is(ShellOption.NOUNSET)) {
                    throw ShellException.fatal(
                            shell.dialect().isBash()
                                    ? (Names.isName(reference.name()) ? "" : "$") + reference.name()
                                            + ": unbound variable"
                                    : reference.name() + ": parameter not set");
                }
                add(transform(values), fields, isQuoted);
            }
        }
    }

    private boolean isList() {
        return reference.isWholeArray() || parameter.operator().equals("*");
    }

    private List<String> values() {
        if (parameter.operator().equals("*")) {
            shell.context.charge(shell.state.nanosToCopy());
            return shell.state.variables.all().keySet().stream()
                    .filter(name -> name.startsWith(parameter.name()))
                    .toList();
        } else if (reference.isWholeArray()) {
            Variable variable = Parameters.get(reference.name(), shell);
            shell.context.spend(variable.isArray() ? (int) (variable.size() >> 8) : 0);
            boolean wantsKeys = parameter.prefix().equals("!") && parameter.subscript() != null;
            return wantsKeys ? variable.keys() : variable.values();
        }
        String value = reference.value(shell);
        return value == null ? List.of() : List.of(value);
    }

    private void addOperand(Fields fields, boolean isQuoted) {
        if (isQuoted) {
            expander.addPart(new Word.DoubleQuoted(parameter.operand().parts()), fields, true);
        } else {
            expander.addWord(parameter.operand(), fields, true);
        }
    }

    private void add(List<String> values, Fields fields, boolean isQuoted) {
        boolean joins = reference.name().equals("*") || "*".equals(reference.subscript());
        if (!isList() || (joins && (isQuoted || !fields.splits()))) {
            String separators = shell.state.variables.value("IFS", " ");
            Expander.add(String.join(Texts.slice(separators, 0, 1), values), fields, isQuoted);
            return;
        }
        for (int index = 0; index < values.size(); index++) {
            if (index > 0) {
                fields.endField();
            }
            Expander.add(values.get(index), fields, isQuoted);
        }
    }

    private List<String> transform(List<String> values) {
        if (parameter.prefix().equals("#")) {
            return List.of(Long.toString(isList() ? values.size() : Texts.length(String.join("", values))));
        } else if (parameter.operator().equals(":") && isList()) {
            boolean isPositional = !Names.isName(reference.name());
            List<String> all = isPositional
                    ? ImmutableList.<String>builder()
                            .add(shell.state.name)
                            .addAll(values)
                            .build()
                    : values;
            long offset = expander.calculate(parameter.operand());
            // An array may have gaps, and the offset is an index, not a count.
            boolean isIndex = !isPositional && offset > 0;
            return slice(
                    all.size(),
                    isIndex
                            ? Parameters.get(reference.name(), shell)
                                    .asIndexed()
                                    .headMap(offset)
                                    .size()
                            : offset,
                    all::subList);
        }
        UnaryOperator<String> operation = operation();
        return parameter.operator().isEmpty()
                ? values
                : values.stream()
                        .map(value -> {
                            String result = operation.apply(value);
                            shell.context.charge(5L * (value.length() + result.length()));
                            return result;
                        })
                        .toList();
    }

    private UnaryOperator<String> operation() {
        String operator = parameter.operator();
        return switch (operator) {
            case "", "*" -> value -> value;
            case ":" ->
                value -> slice(
                        Texts.length(value),
                        expander.calculate(parameter.operand()),
                        (from, to) -> Texts.slice(value, from, to));
            case "#", "##" -> {
                Glob glob = expander.glob(parameter.operand());
                yield value -> value.substring(Math.max(0, glob.lengthAt(value, 0, operator.length() == 2)));
            }
            case "%", "%%" -> {
                Glob glob = expander.glob(parameter.operand());
                yield value -> value.substring(
                        0, value.length() - Math.max(0, glob.lengthAtEnd(value, operator.length() == 2)));
            }
            case "/", "//", "/#", "/%" -> {
                Glob glob = expander.glob(parameter.operand());
                String replacement = parameter.second() == null ? "" : expander.text(parameter.second());
                yield value -> replace(value, glob, replacement);
            }
            default -> conversion(operator + expander.text(parameter.operand()));
        };
    }

    private UnaryOperator<String> conversion(String operator) {
        return switch (operator) {
            case "^^", "@U" -> Texts::upperCase;
            case ",,", "@L" -> Texts::lowerCase;
            case "^", "@u" ->
                value -> value.isEmpty() ? value : Character.toUpperCase(value.charAt(0)) + value.substring(1);
            case "," -> value -> value.isEmpty() ? value : Character.toLowerCase(value.charAt(0)) + value.substring(1);
            case "@Q" -> Quotes::single;
            default -> throw ShellException.abortingLine("${" + parameter.name() + operator + "}: bad substitution");
        };
    }

    private String replace(String value, Glob glob, String replacement) {
        if (parameter.operator().equals("/#")) {
            int length = glob.lengthAt(value, 0, true);
            return length < 0 ? value : replacement + value.substring(length);
        } else if (parameter.operator().equals("/%")) {
            int length = glob.lengthAtEnd(value, true);
            return length < 0 ? value : value.substring(0, value.length() - length) + replacement;
        }
        StringBuilder out = new StringBuilder();
        int index = 0;
        for (boolean goesOn = true; goesOn && index < value.length(); ) {
            int length = glob.lengthAt(value, index, true);
            int next = length > 0 ? index + length : Texts.skip(value, index, 1);
            out.append(length > 0 ? replacement : value.substring(index, next));
            Text.checkLength(out.length());
            index = next;
            goesOn = length <= 0 || parameter.operator().equals("//");
        }
        return out.append(value, index, value.length()).toString();
    }

    private <T> T slice(int size, long offset, BiFunction<Integer, Integer, T> cut) {
        long length = parameter.second() == null ? size : expander.calculate(parameter.second());
        long start = offset < 0 ? size + offset : offset;
        if (start < 0 || start > size) {
            return cut.apply(0, 0);
        }
        long end = length < 0 ? size + length : start + Math.min(length, size - start);
        if (end < start) {
            throw ShellException.abortingLine(length + ": substring expression < 0");
        }
        return cut.apply((int) start, (int) end);
    }
}
