package dev.kubesim.service.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The contract has none of the shapes from which openapi-generator's default options make a wrong client. */
final class GeneratorFriendlinessTest {
    private static final String SAMPLE = """
            paths:
              /labs:
                post:
                  operationId: createLab
                  requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Request'}}, text/csv: {}}}
                  responses:
                    '201': {content: {application/json: {schema: {$ref: '#/components/schemas/Lab'}}}}
            components:
              schemas:
                Labels: {type: object, additionalProperties: {type: string}, nullable: true}
                Fault: {properties: {type: {type: string}}, additionalProperties: true}
                Request:
                  required: [names]
                  properties:
                    names: {type: array}
                    labels: {$ref: '#/components/schemas/Labels'}
                    fault: {$ref: '#/components/schemas/Fault'}
                    nodes: {nullable: true, type: array, items: {properties: {taints: {type: array, nullable: true}}}}
                Lab: {additionalProperties: true, properties: {events: {type: array, items: {type: object}}}}
            """;

    @Test
    void theContractSetsNoTrap() throws IOException {
        Set<String> trees = Pattern.compile("<schemaMapping>(\\w+)=\\$\\{tree.type}")
                .matcher(Files.readString(Path.of("pom.xml")))
                .results()
                .map(mapping -> mapping.group(1))
                .collect(Collectors.toSet());

        assertThat(trees).contains("FaultRequest", "Image", "EventData");
        assertThat(GeneratorTraps.in(Files.readString(Path.of("../openapi/kubesim.yaml")), trees))
                .isEmpty();
    }

    @Test
    void theSampleSetsNone() {
        assertThat(GeneratorTraps.in(SAMPLE, Set.of("Fault"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            required: [names]                | required: []             | Request.names must be nullable
            string}, nullable: true          | string}                  | Request.labels must be nullable
            array, nullable: true            | array                    | Request.nodes.taints must be nullable
            }}, additionalProperties: true   | }}                       | Fault must be open
            Lab: {additionalProperties: true | Lab: {type: object       | Lab must be open
            items: {type: object}            | items: {properties: {id: {}}} | Lab.events must be open
            items: {properties               | items: {additionalProperties: true, properties | Request.nodes must be closed
            """)
    void aTrapIsFound(String before, String after, String report) {
        assertThat(SAMPLE).contains(before);

        assertThat(GeneratorTraps.in(SAMPLE.replace(before, after), Set.of("Fault")))
                .singleElement()
                .asString()
                .startsWith(report);
    }

    @ParameterizedTest
    @CsvSource({"text/csv, createLab must list JSON", "*/*, createLab must list a concrete media type"})
    void theFirstMediaTypeIsTheOneToGenerate(String first, String report) {
        String reordered = SAMPLE.replace(", text/csv: {}", "")
                .replace("requestBody: {content: {", "requestBody: {content: {'" + first + "': {}, ");

        assertThat(GeneratorTraps.in(reordered, Set.of("Fault")))
                .singleElement()
                .asString()
                .startsWith(report);
    }
}
