package dev.kubesim.service.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.Contract;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestScenario;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** No route ignores a part of a request. */
final class UnreadInputTest {
    private static final TestLab LAB = TestLab.create();
    private static final Client CLIENT = LAB.client();

    @TestFactory
    Stream<DynamicTest> everyRouteRefusesWhatItsContractDoesNotList() {
        return Contract.routes().stream().map(route -> dynamicTest(route.toString(), () -> check(route)));
    }

    private static void check(Contract.Route route) {
        String path = route.template().replaceAll("\\{\\w+}", "absent");
        List<String> names = route.queryParameters().stream()
                .map(parameter -> parameter.string("name"))
                .sorted()
                .toList();

        assertThat(CLIENT.send(route.method(), path + "?colour=red", "").refusal(400))
                .startsWith("colour: unknown query parameter")
                .endsWith(names.isEmpty() ? "takes none" : "are " + String.join(", ", names));
        for (JsonObject parameter : route.queryParameters()) {
            String name = parameter.string("name");
            String twice = CLIENT.send(route.method(), path + "?" + name + "=1&" + name + "=2", "")
                    .body()
                    .text();
            assertThat(twice.contains(name + ": takes one value, and is given 2 times"))
                    .as(twice)
                    .isNotEqualTo(parameter.object("schema").string("type").equals("array"));
        }
        if (route.operation().at("requestBody", "content").has("*/*")) {
            for (String type : List.of("application/json", "application/yaml", "text/plain", "*/*")) {
                assertThat(CLIENT.send(route.method(), path, "a", "Content-Type", type)
                                .status())
                        .as(type)
                        .isNotEqualTo(415);
            }
        } else if (!route.operation().has("requestBody")) {
            assertThat(CLIENT.send(route.method(), path, "{\"force\": true}").refusal(400))
                    .isEqualTo("body: this call takes none");
        }
    }

    @Test
    void aParameterNeedsItsValue() {
        assertThat(CLIENT.get("/simulations?owner").refusal(400)).isEqualTo("owner: has no value");
    }

    @Test
    void aParameterOfAnotherModeIsRefused() {
        assertThat(CLIENT.post("/classes?name=tuesday", TestScenario.classRequest("monday", "sam"))
                        .refusal(400))
                .contains("only with a CSV body");
        assertThat(CLIENT.get(LAB.path("/diagnosis?namespace=shop")).refusal(400))
                .isEqualTo("namespace: goes only with object");
    }

    @Test
    void aBodyThatSaysNothingIsNone() {
        CLIENT.post("/classes", JsonObject.of("name", "monday", "scenario", "crash-loop", "students", List.of("sam")))
                .expect(201);

        for (String body : List.of("{}", "null", " { }\n")) {
            CLIENT.post("/classes/monday/students/sam/token", body, "Idempotency-Key", "key-" + body.length())
                    .expect(201);
        }
    }

    @Test
    void aRefusalLeavesTheIdempotencyKeyUnused() {
        JsonObject command = JsonObject.of("command", "echo once >> notes");

        CLIENT.post(LAB.path("/exec?terminal=other"), command, "Idempotency-Key", "k")
                .expect(400);
        CLIENT.post(LAB.path("/exec"), command, "Idempotency-Key", "k").expect(200);

        assertThat(LAB.run("cat notes")).isEqualTo("once\n");
    }
}
