package dev.kubesim.engine.referee;

import static dev.kubesim.engine.referee.Labs.read;
import static dev.kubesim.engine.referee.Labs.score;
import static dev.kubesim.engine.referee.Labs.unpacked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each attempt has its own names, numbers and fault. */
final class VariablesTest {
    private static final String FILE = """
            variables:
              app: {oneOf: [shop, cart, till]}
              port: {between: [8000, 8999]}
              word: {oneOf: [heron, stoat]}
              fault:
                oneOf:
                  - {break: "kubectl create cm ${{ app }} --from-literal=port=1", mend: "kubectl delete cm ${{ app }}"}
                  - {break: "true", mend: "true"}
            briefing: Give ${{ app }} the port ${{port}}. Write $${{ so }}.
            files: {"${{ app }}.txt": "${{ port }}"}
            setup: ${{ fault.break }}
            objectives:
              - id: a
                title: Mend ${{ app }}
                checks:
                  - cel: configmap['${{ app }}'].data.port == string(variables.port)
                  - question: {text: 'Guess.', answers: ["${{ word }}"]}
                solution: ${{ fault.mend }}; kubectl create cm ${{ app }} --from-literal=port=$(cat ${{ app }}.txt); answer a ${{ word }}
            """;

    @Test
    void everyDrawCanBeWonByItsOwnSolutionAloneAndKeepsItsSecrets() {
        Scenario scenario = read(FILE);
        RefereedLab<Simulation> lab = RefereedLab.start(scenario, 1, Simulation::start);
        Scenario drawn = lab.referee().scenario();
        assertThat(drawn.briefing())
                .isEqualTo("Give " + drawn.values().string("app") + " the port "
                        + drawn.values().integer("port") + ". Write ${{ so }}.");
        assertThat(unpacked(lab.simulation().snapshotBytes())).doesNotContain("heron", "stoat", "--from-literal");

        RefereedLab<Simulation> neighbour = RefereedLab.start(scenario, 2, Simulation::start);
        neighbour.execute(drawn.objectives().get(0).solution());
        lab.execute(drawn.objectives().get(0).solution());
        assertThat(List.of(score(lab), score(neighbour))).containsExactly(10, 0);
    }

    @Test
    void drawsCoverEveryChoiceAndACatalogueShowsNone() {
        Scenario scenario = read(FILE);
        assertThat(LongStream.range(0, 200)
                        .mapToObj(scenario.variables()::draw)
                        .map(values -> values.without("port"))
                        .distinct())
                .hasSize(12);
        assertThat(scenario.forStudents().toString())
                .contains("Mend ${{ app }}")
                .doesNotContain("shop", "8000");
    }

    @Test
    void aMendedFileKeepsAnAttemptsValuesAndBringsItsOwnChoicesUpToDate() {
        JsonObject earlier = read(FILE).variables().sample(2);
        JsonObject kept = read(FILE.replace("shop, cart, till", "other").replace("delete cm", "delete configmap"))
                .variables()
                .carriedOver(earlier);
        assertThat(kept)
                .isEqualTo(earlier.update("fault", fault -> fault.with("mend", "kubectl delete configmap till")));
    }

    @Test
    void aFileWithoutVariablesIsLeftAsItIs() {
        assertThat(
                        read("briefing: ${{ github.sha }}\nobjectives: [{id: a, title: A, checks: [{cel: 'true'}], solution: x}]")
                                .briefing())
                .isEqualTo("${{ github.sha }}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Mend ${{ app }}    | Mend ${{ ap }}     | line 15: objectives[0].title: there is no variable "ap"
            ${{ fault.break }} | ${{ fault }}       | line 12: setup: "fault" must name one of the fields of fault: break, mend
            ${{ fault.break }} | ${{ fault.break    | line 12: setup: ${{ is never closed
            8000, 8999         | 9, 8               | line 4: variables.port.between: the least number comes first
            , mend: "true"     | ``                 | line 9: variables.fault.oneOf[1]: must have the same fields
            cart,              | "${{ fault.mend }}", | the variable app depends on itself
            till               | "it's"             | line 17: objectives[0].checks[0].cel: ERROR
            """)
    void aMistakeNamesItsLine(String from, String to, String message) {
        assertThatThrownBy(() -> read(FILE.replace(from, to)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }
}
