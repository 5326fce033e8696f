package dev.kubesim.engine.shell.interpreter;

import dev.kubesim.engine.shell.syntax.Names;
import dev.kubesim.engine.text.BadInputException;
import org.jspecify.annotations.Nullable;

/** {@code NAME} or {@code NAME[SUBSCRIPT]}, given as text. */
record Reference(String name, @Nullable String subscript) {
    static Reference parse(String text) {
        int bracket = text.indexOf('[');
        return bracket > 0 && text.endsWith("]")
                ? new Reference(text.substring(0, bracket), text.substring(bracket + 1, text.length() - 1))
                : new Reference(text, null);
    }

    /** As {@link #parse}, for a variable that is about to be set. */
    static Reference parseValid(String text) {
        Reference reference = parse(text);
        if (!Names.isName(reference.name)) {
            throw new BadInputException("`" + text + "': not a valid identifier");
        }
        return reference;
    }

    boolean isWholeArray() {
        return "@".equals(subscript) || "*".equals(subscript) || name.equals("@") || name.equals("*");
    }

    @Nullable
    String value(Interpreter shell) {
        Variable variable = name.isEmpty() ? Variable.UNSET : Parameters.get(name, shell);
        return subscript == null ? variable.value() : Parameters.element(variable, subscript, shell);
    }
}
