package dev.kubesim.engine.apiserver.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.ApiResponse;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.apiserver.schema.ApiResource;
import dev.kubesim.engine.apiserver.schema.ProtobufReader;
import dev.kubesim.engine.kernel.Outages;
import dev.kubesim.engine.kernel.SystemComponent;
import dev.kubesim.engine.text.Bytes;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each refusal names its cause and leaves the simulation as it was. */
final class RefusalTest {
    private static final String MAPS = "/api/v1/namespaces/default/configmaps";
    private static final String DEFINITIONS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

    private final ServerUnderTest cluster = new ServerUnderTest();

    private void assertRefused(String method, String path, String mediaType, String body, int code, String cause) {
        String digest = cluster.kernel.digest();
        ApiResponse response = cluster.server.handle(new ApiRequest(
                method,
                path,
                ImmutableMap.of(),
                ImmutableMap.of("content-type", mediaType),
                null,
                Bytes.utf8(body),
                UserInfo.ADMIN));
        assertThat(response.body().string("message")).contains(cause);
        assertThat(response.code()).isEqualTo(code);
        assertThat(cluster.kernel.digest()).isEqualTo(digest);
    }

    private void assertNotCreated(String body, int code, String cause) {
        assertRefused("POST", MAPS, "application/yaml", body, code, cause);
    }

    private static String definition(String property) {
        return """
                metadata: {name: as.example.com}
                spec:
                  group: example.com
                  scope: Cluster
                  names: {plural: as, kind: A}
                  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: PROPERTY}}}}]
                """.replace("PROPERTY", property);
    }

    @Test
    void bodiesPastTheLimits() {
        assertNotCreated("a".repeat((3 << 20) + 1), 413, "limit is 3145728");
        assertRefused("POST", MAPS, "application/json", "[".repeat(100_000), 400, "200");
        assertRefused("POST", MAPS, "text/html", "<p>", 415, "application/json");
        assertRefused("POST", MAPS, ProtobufReader.MEDIA_TYPE, "k8s\0\n\u007f", 400, "malformed");
        String bomb = IntStream.range(1, 30)
                .mapToObj(level -> "a" + level + ": &a" + level + " [*a" + (level - 1) + ", *a" + (level - 1) + "]\n")
                .collect(Collectors.joining("", "a0: &a0 x\n", ""));
        assertNotCreated(bomb, 400, "alias");
    }

    @Test
    void patchesThatWouldGrowWithoutBound() {
        cluster.ok("POST", MAPS, "metadata: {name: a}");
        String copies = IntStream.range(0, 40)
                .mapToObj(number -> "{\"op\":\"copy\",\"from\":\"/metadata\",\"path\":\"/metadata/x" + number + "\"}")
                .collect(Collectors.joining(",", "[", "]"));
        assertRefused("PATCH", MAPS + "/a", ApiResource.JSON_PATCH, copies, 422, "limit of 3145728 bytes");
        assertRefused("PATCH", MAPS + "/a", ApiResource.JSON_PATCH, "[{}" + ",{}".repeat(10_000) + "]", 413, "10000");
    }

    @Test
    void schemasThatWouldExhaustTheServer() {
        String pattern = definition("{type: string, pattern: '((a{1000}){1000}){1000}'}");
        assertRefused("POST", DEFINITIONS, "application/yaml", pattern, 422, "expression too large");

        String big = "x".repeat(100_000);
        cluster.ok(
                "POST",
                DEFINITIONS,
                definition(
                        "{type: array, items: {type: object, properties: {b: {type: string, default: " + big + "}}}}"));
        String items = "{metadata: {name: a}, a: [{}" + ",{}".repeat(1000) + "]}";
        assertRefused(
                "POST", "/apis/example.com/v1/as", "application/yaml", items, 400, "defaults add more than the limit");
        String fewer = "{metadata: {name: a}, a: [{}" + ",{}".repeat(20) + "]}";
        assertRefused("POST", "/apis/example.com/v1/as", "application/yaml", fewer, 500, "request is too large");
    }

    @Test
    void theQuotaOfObjectsIsFreedByADeletion() {
        cluster.ok("POST", MAPS, "metadata: {name: a}");
        cluster.server.setQuota(9, 1 << 20);
        cluster.restore();
        assertNotCreated("metadata: {generateName: b-}", 403, "quota of 9 objects");
        cluster.ok("DELETE", MAPS + "/a", "");
        cluster.ok("POST", MAPS, "metadata: {name: b}");
    }

    @Test
    void theQuotaOfBytesIsFreedByShrinking() {
        String data = ", data: {k: " + "x".repeat(60_000) + "}}";
        cluster.server.setQuota(100, 100_000);
        cluster.ok("POST", MAPS, "{metadata: {name: a}" + data);
        assertNotCreated("{metadata: {name: b}" + data, 403, "quota of 100000 stored bytes");
        cluster.ok("PUT", MAPS + "/a", "metadata: {name: a}");
        cluster.ok("POST", MAPS, "{metadata: {name: b}" + data);
    }

    @Test
    void aStoppedServerAnswersNothing() {
        cluster.kernel.outages().add(SystemComponent.Server.API_SERVER, new Outages.Cause.Fault("1"));
        assertRefused("GET", "/readyz", "", "", 503, "unable to handle");
    }

    @Test
    void aDryRunChangesNothing() {
        String digest = cluster.kernel.digest();
        assertThat(cluster.ok("POST", MAPS + "?dryRun=All", "metadata: {generateName: a-}")
                        .name())
                .hasSize(7);
        cluster.ok("DELETE", "/api/v1/namespaces/default/services/kubernetes?dryRun=All", "");
        assertThat(cluster.kernel.digest()).isEqualTo(digest);
    }

    @Test
    void aTokenEndsWithItsTimeOrItsAccount() {
        String accounts = "/api/v1/namespaces/default/serviceaccounts";
        Supplier<String> issue = () -> cluster.ok("POST", accounts + "/default/token", "spec: {}")
                .status()
                .string("token");
        String token = issue.get();
        assertThat(cluster.server.authenticate(token)).contains(UserInfo.serviceAccount("default", "default"));
        assertThat(cluster.server.authenticate(token + "x")).isEmpty();
        cluster.advance(3600);
        assertThat(cluster.server.authenticate(token)).isEmpty();
        String fresh = issue.get();
        cluster.ok("DELETE", accounts + "/default", "");
        cluster.ok("POST", accounts, "metadata: {name: default}");
        assertThat(cluster.server.authenticate(fresh)).isEmpty();
    }

    @Test
    void aFieldNamedTwiceFailsStrictValidation() {
        Bytes body = Bytes.utf8("{\"metadata\":{\"name\":\"a\",\"name\":\"b\"}}");
        ApiResponse response = cluster.server.handle(new ApiRequest(
                "POST",
                MAPS,
                ImmutableMap.of("fieldValidation", "Strict"),
                ImmutableMap.of("content-type", "application/json"),
                null,
                body,
                UserInfo.ADMIN));
        assertThat(response.body().string("message"))
                .endsWith("strict decoding error: duplicate field \"metadata.name\"");
    }

    @Test
    void anAppliedScaleConflictsWithTheOwnerOfTheReplicas() {
        String path = "/api/v1/namespaces/default/replicationcontrollers";
        cluster.ok(
                "POST",
                path + "?fieldManager=first",
                "{metadata: {name: a}, spec: {replicas: 1, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}}");
        ApiRequest apply = ServerUnderTest.request("PATCH", path + "/a/scale?fieldManager=second")
                .withHeader("content-type", ApiResource.APPLY_PATCH)
                .withBody(ServerUnderTest.yaml("{apiVersion: autoscaling/v1, kind: Scale, spec: {replicas: 2}}"));
        assertThat(cluster.server.handle(apply).body().string("message"))
                .contains("conflict with \"first\"", ".spec.replicas");
        assertThat(cluster.server
                        .handle(apply.withQuery("force", "true"))
                        .body()
                        .object("spec")
                        .integer("replicas"))
                .isEqualTo(2);
    }
}
