package dev.kubesim.engine.model.template;

import com.google.common.base.CharMatcher;
import com.google.common.base.Joiner;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.RawText;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tree of a parsed template. A node's {@code toString} is how Go's errors show it. */
final class Syntax {
    private Syntax() {}

    /** A file, or whatever else one text of templates came from. */
    record Source(String name, String text) {
        int lineAt(int offset) {
            return 1 + CharMatcher.is('\n').countIn(text.substring(0, offset));
        }

        /** As "name:line:column", where a line's first byte is column 0. */
        String placeOf(int offset) {
            String line = text.substring(text.lastIndexOf('\n', offset - 1) + 1, offset);
            return name + ":" + lineAt(offset) + ":" + RawText.size(line);
        }
    }

    record Definition(String name, Source source, List<Statement> body) {
        /** One that is only white space never takes another's place. */
        boolean isEmpty() {
            return body.stream()
                    .allMatch(statement ->
                            statement instanceof Text text && text.text().isBlank());
        }
    }

    /** What an error can point at. */
    sealed interface Place {
        int offset();
    }

    sealed interface Statement {}

    record Text(String text) implements Statement {}

    /** An action that prints its pipeline's value, unless it stores it in a variable. */
    record Action(Pipeline pipeline) implements Statement {}

    /** {@code if}, {@code with} or {@code range}. */
    record Branch(String keyword, Pipeline pipeline, List<Statement> body, List<Statement> otherwise)
            implements Statement {}

    record Include(int offset, String name, @Nullable Pipeline pipeline) implements Statement, Place {
        @Override
        public String toString() {
            return "{{template " + GoStrings.quote(name) + (pipeline == null ? "" : " " + pipeline) + "}}";
        }
    }

    enum Jump implements Statement {
        BREAK,
        CONTINUE
    }

    sealed interface Operand extends Place {}

    /** A string, a number, a boolean or nil. */
    record Literal(int offset, Object value, String text) implements Operand {
        @Override
        public String toString() {
            return text;
        }
    }

    record Identifier(int offset, String name) implements Operand {
        @Override
        public String toString() {
            return name;
        }
    }

    /** A variable, or "." for the current value. */
    record Variable(int offset, String name) implements Operand {
        boolean isDot() {
            return name.equals(".");
        }

        @Override
        public String toString() {
            return name;
        }
    }

    record Fields(int offset, Operand start, List<String> names) implements Operand {
        @Override
        public String toString() {
            return (start instanceof Variable variable && variable.isDot() ? "" : enclosed(start)) + "."
                    + String.join(".", names);
        }
    }

    record Pipeline(int offset, List<String> variables, boolean declares, List<Command> commands) implements Operand {
        @Override
        public String toString() {
            return (variables.isEmpty() ? "" : String.join(", ", variables) + (declares ? " := " : " = "))
                    + Joiner.on(" | ").join(commands);
        }
    }

    record Command(int offset, List<Operand> operands) implements Place {
        @Override
        public String toString() {
            return operands.stream().map(Syntax::enclosed).collect(Collectors.joining(" "));
        }
    }

    private static String enclosed(Operand operand) {
        return operand instanceof Pipeline ? "(" + operand + ")" : operand.toString();
    }
}
