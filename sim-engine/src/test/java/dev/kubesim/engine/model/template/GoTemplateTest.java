package dev.kubesim.engine.model.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The functions that a caller adds. */
final class GoTemplateTest {
    private static final Map<String, TemplateFunction> TWICE = Map.of(
            "twice",
            TemplateFunction.of(
                    "any", call -> GoPrinting.text(call.any(0), call.budget()).repeat(2)));

    private static String run(String source, Map<String, TemplateFunction> added) {
        StringBuilder out = new StringBuilder();
        GoTemplate.parse("page", source, added).run(JsonObject.of("word", "ab"), true, out, Work.UNCOUNTED);
        return out.toString();
    }

    @Test
    void anAddedFunctionWorksInPipelinesAndDefinitions() {
        assertThat(run("{{define \"t\"}}{{twice .}}{{end}}{{.word | twice | len}} {{template \"t\" .word}}", TWICE))
                .isEqualTo("4 abab");
    }

    @Test
    void aFunctionIsKnownOnlyToTheTemplateThatItWasAddedTo() {
        assertThat(run("{{twice 1}}", TWICE)).isEqualTo("11");
        assertThatThrownBy(() -> run("{{twice 1}}", Map.of()))
                .hasMessage("template: page:1: function \"twice\" not defined");
        assertThatThrownBy(() -> run("{{base64decode .word}}", TWICE))
                .hasMessage("template: page:1: function \"base64decode\" not defined");
    }

    @Test
    void oneWithTheNameOfGosOwnTakesItsPlace() {
        assertThat(run("{{or 7 8 9}} {{and 0 8}}", Map.of())).isEqualTo("7 0");
        assertThat(run("{{or 7 8 9}} {{and 0 8}}", Map.of("or", TemplateFunction.of("any...", TemplateCall::count))))
                .isEqualTo("3 0");
    }

    @Test
    void itsRefusalSaysWhereItWasCalled() {
        TemplateFunction fail = TemplateFunction.of("string", call -> {
            throw new BadInputException(call.string(0));
        });
        assertThatThrownBy(() -> run("\n{{fail .word}}", Map.of("fail", fail)))
                .hasMessage("template: page:2:2: executing \"page\" at <fail .word>: error calling fail: ab");
    }

    @Test
    void itsResultsCountTowardsTheLimitOfARun() {
        assertThatThrownBy(() -> run("{{$x := .word}}{{range 99}}{{$x = twice $x}}{{end}}", TWICE))
                .hasMessageContaining("a run is limited to");
    }
}
