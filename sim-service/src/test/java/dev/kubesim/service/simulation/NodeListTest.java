package dev.kubesim.service.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class NodeListTest {
    private static final String NODES = "kubectl get nodes --no-headers -o custom-columns="
            + ":metadata.name,:status.allocatable.cpu,:metadata.labels.disk,:spec.taints[*].key | tr -s ' '";

    private final Client instructor = TestService.newTenant(TestService.uniqueName(), JsonObject.of("nodes", 2));

    @Test
    void aListedNodeTakesTheRestOfItsSizeFromNode() {
        TestLab lab = TestLab.create(instructor, request("""
                node: {cpu: '2'}
                nodeList: [{name: a, labels: {disk: ssd}}, {name: b, cpu: '8', taints: [{key: gpu, effect: NoSchedule}]}]
                """));

        assertThat(lab.run(NODES)).isEqualTo("a 2 ssd <none>\nb 8 <none> gpu\n");
        JsonObject view = lab.fork("fork", JsonObject.EMPTY).get("");
        assertThat(view.integer("nodes")).isEqualTo(2);
        assertThat(view.objects("nodeList").get(1).objects("taints"))
                .containsExactly(JsonObject.of("key", "gpu", "effect", "NoSchedule"));
    }

    @Test
    void aScenarioKeepsItsOwn() {
        instructor.send("PUT", "/scenarios/named", Bytes.utf8("""
                        title: Named
                        cluster: {nodeList: [{name: worker, cpu: 1}]}
                        objectives: [{id: a, title: A, checks: [{cel: 'false'}], solution: 'true'}]
                        """)).expect(200);

        assertThat(instructor
                        .post("/simulations", request("{scenario: named, nodeList: [{name: a}]}"))
                        .refusal(400))
                .startsWith("nodeList: ");
        assertThat(TestLab.create(instructor, request("scenario: named")).run(NODES))
                .isEqualTo("worker 1 <none> <none>\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {nodes: 2, nodeList: [{name: a}]}                          | 400 | only one of the two
            nodeList: [{name: a}, {name: a}]                           | 400 | nodeList[1]
            nodeList: [{name: Big_One}]                                | 400 | nodeList[0]
            nodeList: [{name: ""}]                                     | 400 | needs a name
            nodeList: [null]                                           | 400 | nodeList
            nodeList: [{name: a, cpu: many}]                           | 400 | nodeList[0]
            nodeList: [{name: a, labels: {a b: c}}]                    | 400 | nodeList[0]
            nodeList: [{name: a, taints: [{key: a, effect: Never}]}]   | 400 | nodeList[0]
            nodeList: [{name: a}, {name: b}, {name: c}]                | 403 | quota.nodes
            """)
    void aMistakeIsNamed(String fields, int status, String cause) {
        assertThat(instructor.post("/simulations", request(fields)).refusal(status))
                .contains(cause);
    }

    private static JsonObject request(String yaml) {
        return TestLab.request("lab").withAll(YamlText.parse(yaml).asObject());
    }
}
