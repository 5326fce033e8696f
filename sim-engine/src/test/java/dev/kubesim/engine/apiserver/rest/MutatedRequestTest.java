package dev.kubesim.engine.apiserver.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.ApiResponse;
import dev.kubesim.engine.apiserver.schema.ApiResource;
import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.YamlText;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Whatever a client sends, the answer is a Status or an object, never an exception, and the state stays restorable. */
final class MutatedRequestTest {
    private static final List<Json> ODD_VALUES = YamlText.parse("""
            [null, "", x, "a/b", ".", -1, 0, 1.5, 9223372036854775807, true, [], {}, [null], [{}], [[]], {a: null},
             {$patch: delete}, [{$patch: replace}], {$retainKeys: 1}, {"k:{": {}}, "2026-01-01T00:00:00Z"]""").asArray().items();

    private static final Map<String, String> SAMPLES = ImmutableMap.of(
            "/apis/apps/v1/namespaces/default/deployments", """
                    apiVersion: apps/v1
                    kind: Deployment
                    metadata:
                      name: a
                      finalizers: [a.io/b]
                      managedFields: [{manager: z, operation: Update, apiVersion: apps/v1, fieldsType: FieldsV1, fieldsV1: {"f:spec": {"f:replicas": {}}}}]
                    spec:
                      replicas: 1
                      selector: {matchLabels: {a: b}}
                      template:
                        metadata: {labels: {a: b}}
                        spec: {containers: [{name: a, image: a, ports: [{containerPort: 80}], resources: {limits: {cpu: 1}}}]}""",
            "/apis/autoscaling/v1/namespaces/default/horizontalpodautoscalers", """
                    apiVersion: autoscaling/v1
                    kind: HorizontalPodAutoscaler
                    metadata: {name: a, annotations: {autoscaling.alpha.kubernetes.io/metrics: "[]"}}
                    spec: {maxReplicas: 2, targetCPUUtilizationPercentage: 50, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}}""",
            "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", """
                    apiVersion: apiextensions.k8s.io/v1
                    kind: CustomResourceDefinition
                    metadata: {name: as.example.com}
                    spec:
                      group: example.com
                      scope: Cluster
                      names: {plural: as, kind: A}
                      versions:
                      - name: v1
                        served: true
                        storage: true
                        subresources: {status: {}, scale: {specReplicasPath: .spec.count, statusReplicasPath: .status.count}}
                        additionalPrinterColumns: [{name: Count, type: date, jsonPath: .spec.count}]
                        schema:
                          openAPIV3Schema:
                            type: object
                            properties:
                              spec:
                                type: object
                                properties:
                                  count: {type: integer, default: 1, anyOf: [{minimum: 0}]}
                                  tags: {type: array, x-kubernetes-list-type: set, items: {type: string, pattern: a, enum: [a]}}
                                  more: {type: object, additionalProperties: {type: object, x-kubernetes-embedded-resource: true, default: {metadata: {}, kind: a, apiVersion: a}}}""",
            "/apis/example.com/v1/as",
                    "{apiVersion: example.com/v1, kind: A, metadata: {name: a}, spec: {count: 2, tags: [a], more: {a: null}}}");

    private final RandomStream random = new RandomStream(Long.getLong("seed", 1));

    private Json mutated(Json value) {
        if (value instanceof JsonObject object && !object.isEmpty() && random.nextInt(12) > 0) {
            String key = random.pick(object.keys());
            return object.with(key, mutated(object.get(key)));
        } else if (value instanceof JsonArray items && !items.isEmpty() && random.nextInt(12) > 0) {
            int index = random.nextInt(items.size());
            return items.with(index, mutated(items.get(index)));
        }
        return random.pick(ODD_VALUES);
    }

    @Test
    void everyMutatedWriteIsAnswered() {
        ServerUnderTest cluster = new ServerUnderTest();
        SAMPLES.forEach((path, sample) -> cluster.ok("POST", path, sample));
        int accepted = 0;
        int rounds = Integer.getInteger("rounds", 1500);
        for (int round = 0; round < rounds; round++) {
            String collection = random.pick(List.copyOf(SAMPLES.keySet()));
            JsonObject sample = ServerUnderTest.yaml(SAMPLES.get(collection));
            String mediaType = random.pick(List.of(
                    "application/json", ApiResource.MERGE_PATCH, ApiResource.STRATEGIC_PATCH, ApiResource.APPLY_PATCH));
            String path = collection + "/" + new Resource(sample).name()
                    + random.pick(List.of("", "", "", "/status", "/scale"));
            Json body = mutated(
                    mediaType.equals(ApiResource.APPLY_PATCH)
                            ? sample.update("metadata", metadata -> metadata.without("managedFields"))
                            : sample);
            ApiResponse response = cluster.server.handle(ServerUnderTest.request(
                            mediaType.equals("application/json") ? "PUT" : "PATCH",
                            path + "?fieldManager=m" + round % 3)
                    .withHeader("content-type", mediaType)
                    .withBody(body));
            assertThat(response.body().string("kind").equals("Status"))
                    .as("%s", body)
                    .isNotEqualTo(response.isSuccess());
            accepted += response.isSuccess() ? 1 : 0;
            ApiRequest table =
                    ServerUnderTest.request("GET", collection).withHeader("accept", "application/json;as=Table;v=v1");
            assertThat(cluster.server.handle(table).code()).as("after %s", body).isIn(200, 404);
        }
        assertThat(accepted).isBetween(rounds / 50, rounds / 2);
        cluster.restore();
    }
}
