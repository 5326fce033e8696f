package dev.kubesim.engine.apiserver.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.YamlText;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class BuiltInApiTest {
    @Test
    void noTwoFieldsOfAStructShareAProtobufNumber() {
        for (Struct struct : BuiltInApi.structs()) {
            assertThat(struct.fields().stream().map(Field::protobufPath).filter(path -> !path.isEmpty()))
                    .as(struct.name())
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void decodingAnyKindTwiceChangesNothing() {
        for (BuiltInApi.GroupVersion groupVersion : BuiltInApi.groupVersions()) {
            for (ApiResource resource : groupVersion.resources()) {
                JsonObject decoded =
                        Decoder.decode(resource.schema(), resource.kind().newObject(ObjectKey.clusterScoped("a")));
                assertThat(Decoder.decode(resource.schema(), JsonText.parse(Encoder.compact(decoded))))
                        .isEqualTo(decoded);
            }
        }
    }

    @Test
    void anObjectComesOutAsGoWritesIt() {
        JsonObject pod = YamlText.parse("""
                        apiVersion: v1
                        kind: Pod
                        metadata: {name: a, labels: {}, creationTimestamp: null}
                        spec:
                          hostNetwork: false
                          priority: 0
                          containers: [{image: i, resources: {limits: {cpu: 0.5}}, readinessProbe: {tcpSocket: {}}}]
                        status: {conditions: [{lastTransitionTime: "2026-01-01T01:00:00.5+01:00"}]}""").asObject();
        assertThat(Encoder.compact(Decoder.decode(BuiltInApi.schemaOf(pod).orElseThrow(), pod)))
                .isEqualTo("""
                        {"kind":"Pod","apiVersion":"v1","metadata":{"name":"a"},"spec":{"containers":[{"name":"","image":"i",\
                        "resources":{"limits":{"cpu":"500m"}},"readinessProbe":{"tcpSocket":{"port":0}}}],"priority":0},\
                        "status":{"conditions":[{"type":"","status":"","lastProbeTime":null,\
                        "lastTransitionTime":"2026-01-01T00:00:00Z"}]}}""");
    }

    @ParameterizedTest
    @CsvSource({"YQ, 0", "YQ=, 3", "Y===, 1", "YQ==YQ==, 4", "a b, 1"})
    void badBase64IsRefusedAtItsFirstFault(String text, int position) {
        assertThatThrownBy(() -> Scalars.base64(new JsonString(text)))
                .hasMessage("illegal base64 data at input byte " + position);
    }
}
