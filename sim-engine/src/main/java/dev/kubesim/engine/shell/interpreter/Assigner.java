package dev.kubesim.engine.shell.interpreter;

import com.google.common.base.Strings;
import dev.kubesim.engine.shell.syntax.Names;
import dev.kubesim.engine.shell.syntax.Word;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Texts;
import java.util.Iterator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Assigns to variables, with the checks and conversions that their attributes ask for. */
final class Assigner {
    record Element(@Nullable String key, String value) {}

    record ArrayValue(List<Element> elements, boolean appends) {}

    private final Interpreter shell;
    private final Variables variables;

    Assigner(Interpreter shell) {
        this.shell = shell;
        this.variables = shell.state.variables;
    }

    static String isReadOnly(String name, Interpreter shell) {
        return name + (shell.dialect().isBash() ? ": readonly variable" : ": is read only");
    }

    void perform(Word.Assignment assignment, Expander expander) {
        if (assignment.elements() != null) {
            assignArray(assignment.name(), expander.array(assignment.elements(), assignment.appends()));
        } else {
            String subscript = assignment.subscript() == null ? null : expander.text(assignment.subscript());
            assign(
                    new Reference(assignment.name(), subscript),
                    expander.assignedText(assignment.value()),
                    assignment.appends());
        }
    }

    void assign(String target, String value) {
        assign(Reference.parseValid(target), value, false);
    }

    void assign(Reference target, String text, boolean appends) {
        if (!Names.isName(target.name())) {
            throw ShellException.abortingLine("$" + target.name() + ": cannot assign in this way");
        }
        Variable variable = writable(target.name());
        String value = convert(variable, appends ? Strings.nullToEmpty(target.value(shell)) : "", text);
        if (target.name().equals("SECONDS") && shell.dialect().isBash()) {
            shell.state.startMillis =
                    shell.context.now() - 1000 * Numbers.integer(value).orElse(0);
        } else if (target.subscript() == null) {
            store(target.name(), variable.withValue(value));
        } else if (variable.keyed() != null) {
            store(target.name(), variable.withKey(target.subscript(), value));
        } else {
            store(target.name(), variable.withIndex(index(target, variable), value));
        }
    }

    void assignList(String name, List<String> values) {
        shell.context.charge(150L * values.size());
        store(name, writable(Reference.parseValid(name).name()).withValues(values));
    }

    void assignArray(String name, ArrayValue array) {
        shell.context.charge(150L * array.elements().size());
        Variable variable = writable(name);
        if (variable.keyed() != null) {
            SortedMap<String, String> elements = array.appends() ? new TreeMap<>(variable.keyed()) : new TreeMap<>();
            for (Iterator<Element> each = array.elements().iterator(); each.hasNext(); ) {
                Element element = each.next();
                boolean isPair = element.key() == null;
                elements.put(
                        element.key() == null ? element.value() : element.key(),
                        !isPair ? element.value() : each.hasNext() ? each.next().value() : "");
            }
            store(name, variable.withKeyed(elements));
            return;
        }
        SortedMap<Long, String> elements = array.appends() ? new TreeMap<>(variable.asIndexed()) : new TreeMap<>();
        long next = elements.isEmpty() ? 0 : elements.lastKey() + 1;
        for (Element element : array.elements()) {
            next = element.key() == null ? next : Arithmetic.evaluate(element.key(), shell);
            elements.put(next++, convert(variable, "", element.value()));
        }
        store(name, variable.withIndexed(elements));
    }

    void unset(Reference target) {
        Variable variable = variables.get(target.name());
        if (variable.has('r')) {
            throw new BadInputException(
                    shell.dialect().isBash()
                            ? target.name() + ": cannot unset: readonly variable"
                            : isReadOnly(target.name(), shell));
        } else if (target.subscript() == null || target.isWholeArray()) {
            variables.put(target.name(), Variable.UNSET);
        } else if (variable.isArray()) {
            store(
                    target.name(),
                    variable.keyed() != null
                            ? variable.withKey(target.subscript(), null)
                            : variable.withIndex(index(target, variable), null));
        }
    }

    private long index(Reference target, Variable variable) {
        long index = Parameters.index(variable, Strings.nullToEmpty(target.subscript()), shell);
        if (index < 0) {
            throw ShellException.abortingLine(target.name() + "[" + target.subscript() + "]: bad array subscript");
        }
        return index;
    }

    private String convert(Variable variable, String kept, String text) {
        if (variable.has('i')) {
            return Long.toString(Arithmetic.evaluate(kept, shell) + Arithmetic.evaluate(text, shell));
        }
        String value = kept + text;
        shell.context.charge(value.length() * (variable.has('l') || variable.has('u') ? 10L : 1));
        return variable.has('l') ? Texts.lowerCase(value) : variable.has('u') ? Texts.upperCase(value) : value;
    }

    private Variable writable(String name) {
        Variable variable = variables.get(name);
        if (variable.has('r')) {
            throw ShellException.abortingLine(isReadOnly(name, shell));
        }
        return variable;
    }

    private void store(String name, Variable variable) {
        shell.context.spendOnBytes(variable.size() / 4);
        variables.put(name, shell.state.is(ShellOption.ALLEXPORT) ? variable.withFlag('x', true) : variable);
    }
}
