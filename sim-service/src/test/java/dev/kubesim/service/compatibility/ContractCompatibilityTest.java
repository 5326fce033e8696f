package dev.kubesim.service.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Clients that were written against the released contract go on working. */
final class ContractCompatibilityTest {
    private static final String SAMPLE = """
            paths:
              /labs:
                parameters:
                  - {in: query, name: limit, required: false, schema: {type: integer, maximum: 10, default: 5}}
                post:
                  operationId: createLab
                  requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Request'}}}}
                  responses:
                    '201': {content: {text/json: {schema: {$ref: '#/components/schemas/Lab'}}}}
            components:
              schemas:
                Request:
                  required: [name]
                  properties: {name: {type: string, minLength: 2}, mode: {enum: [fast, slow]}}
                Lab:
                  required: [id]
                  properties:
                    id: {type: string, format: uuid}
                    state: {enum: [live]}
                    forks: {type: array, items: {$ref: '#/components/schemas/Lab'}}
            """;

    @Test
    void theContractBreaksNothingInItsBaseline() throws IOException {
        JsonObject baseline = parse(Files.readString(Path.of("src/test/resources/compatibility/openapi-v1.yaml")));
        JsonObject contract = parse(Files.readString(Path.of("../openapi/kubesim.yaml")));

        assertThat(baseline.object("paths").keys()).contains("/simulations");
        assertThat(BreakingChanges.between(baseline, contract)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /labs:           | /rooms:                | /labs is gone
            post:            | put:                   | post is gone
            createLab        | makeLab                | changed its operationId
            name: limit      | name: size             | query limit is gone
            required: false  | required: true         | query limit is now required
            maximum: 10      | maximum: 9             | has a tighter maximum
            minLength: 2     | minLength: 3           | has a tighter minLength
            minLength: 2     | pattern: a             | changed its pattern
            default: 5       | default: 6             | changed its default
            type: integer    | type: string           | changed its type
            application/json | text/csv               | application/json is gone
            [name]           | [name, mode]           | mode is now required
            [fast, slow]     | [fast]                 | mode accepts fewer values
            201              | 200                    | answer 201 is gone
            [id]             | []                     | id may now be absent
            state:           | phase:                 | state is gone
            uuid             | uuid, nullable: true   | id may now be null
            """)
    void aBreakingChangeIsFound(String before, String after, String report) {
        assertThat(changesOfSample(before, after)).singleElement().asString().endsWith(report);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            maximum: 10  | maximum: 11
            [name]       | []
            [fast, slow] | [fast, slow, paused]
            mode:        | owner: {type: string}, mode:
            [id]         | [id, state]
            [live]       | [live, failed]
            Request      | NewLab
            """)
    void anAdditionOrALooserRequestIsAllowed(String before, String after) {
        assertThat(changesOfSample(before, after)).isEmpty();
    }

    private static List<String> changesOfSample(String before, String after) {
        assertThat(SAMPLE).contains(before);
        return BreakingChanges.between(parse(SAMPLE), parse(SAMPLE.replace(before, after)));
    }

    private static JsonObject parse(String yaml) {
        return YamlText.parse(yaml).asObject();
    }
}
