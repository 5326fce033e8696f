package dev.kubesim.engine.shell.syntax;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.kubesim.engine.kernel.Stored;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One word of a command, before expansion. */
public record Word(List<Part> parts) {
    public static final Word EMPTY = new Word(List.of());

    /** Its text, if it has no quoting and nothing to expand. */
    public Optional<String> plainText() {
        return parts.size() == 1 && parts.get(0) instanceof Literal literal && !literal.quoted()
                ? Optional.of(literal.text())
                : Optional.empty();
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
    @Stored("shell-word-part")
    public sealed interface Part {}

    @JsonTypeName("literal")
    public record Literal(String text, boolean quoted) implements Part {}

    @JsonTypeName("doubleQuoted")
    public record DoubleQuoted(List<Part> parts) implements Part {}

    /**
     * {@code ${PREFIX NAME [SUBSCRIPT] OPERATOR OPERAND / SECOND}}.
     *
     * @param prefix "", "#" for a length or "!" for an indirection
     * @param second a replacement, or a substring's length
     */
    @JsonTypeName("parameter")
    public record Parameter(
            String prefix,
            String name,
            @Nullable Word subscript,
            String operator,
            Word operand,
            @Nullable Word second) implements Part {
        static Parameter named(String name) {
            return new Parameter("", name, null, "", EMPTY, null);
        }
    }

    /** A {@code ${...}} that means nothing. As in bash, it is an error only when it is expanded. */
    @JsonTypeName("badSubstitution")
    public record BadSubstitution(String source) implements Part {}

    @JsonTypeName("commandSubstitution")
    public record CommandSubstitution(Command body) implements Part {}

    @JsonTypeName("processSubstitution")
    public record ProcessSubstitution(Command body, boolean isInput) implements Part {}

    @JsonTypeName("arithmetic")
    public record Arithmetic(Word expression) implements Part {}

    /** {@code NAME[SUBSCRIPT]+=VALUE} or {@code NAME=(ELEMENTS)}: before a command, or as an argument of {@code declare}. */
    @JsonTypeName("assignment")
    public record Assignment(
            String name,
            @Nullable Word subscript,
            boolean appends,
            Word value,
            @Nullable List<Element> elements) implements Part {}

    public record Element(@Nullable Word key, Word value) {}
}
