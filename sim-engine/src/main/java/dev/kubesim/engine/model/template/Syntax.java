package dev.kubesim.engine.model.template;

import dev.kubesim.engine.model.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tree of a parsed template. */
final class Syntax {
    private Syntax() {}

    sealed interface Statement {}

    record Text(String text) implements Statement {}

    /** An action that prints its pipeline's value, unless it stores it in a variable. */
    record Action(Pipeline pipeline) implements Statement {}

    /** {@code if}, {@code with} or {@code range}. */
    record Branch(String keyword, Pipeline pipeline, List<Statement> body, List<Statement> otherwise)
            implements Statement {}

    record Include(String name, @Nullable Pipeline pipeline) implements Statement {}

    enum Jump implements Statement {
        BREAK,
        CONTINUE
    }

    sealed interface Operand {}

    record Literal(Json value) implements Operand {}

    record Function(String name) implements Operand {}

    /** A variable, or "." for the current value. */
    record Variable(String name) implements Operand {}

    record Fields(Operand start, List<String> names) implements Operand {}

    record Pipeline(List<String> variables, boolean declares, List<Command> commands) implements Operand {}

    /** Its source and position are for error messages. */
    record Command(List<Operand> operands, String source, int offset) {}
}
