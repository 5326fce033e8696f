package dev.kubesim.engine.apiserver.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The bytes are what kubectl 1.34 sent for these commands. */
final class ProtobufReaderTest {
    private static JsonObject decode(String hex) {
        JsonObject read = ProtobufReader.read(Bytes.copyOf(HexFormat.of().parseHex(hex.replace("\n", ""))));
        List<String> unknown = new ArrayList<>();
        JsonObject decoded = Decoder.decode(BuiltInApi.schemaOf(read).orElseThrow(), read, JsonNull.NULL, unknown::add);
        assertThat(unknown).isEmpty();
        return decoded;
    }

    /** {@code kubectl create service nodeport pb --tcp=80:http}. */
    @Test
    void explicitZeroValuesAreDropped() {
        assertThat(decode("""
                        6b3873000a0d0a02763112075365727669636512680a1d0a02706212001a0022
                        002a003200380042005a090a036170701202706212430a1e0a0738302d687474
                        7012035443501850220a080110001a0468747470280012090a03617070120270
                        621a0022084e6f6465506f72743a00420052005a00600068001a020a001a0022
                        00""")).isEqualTo(YamlText.parse("""
                        apiVersion: v1
                        kind: Service
                        metadata: {name: pb, labels: {app: pb}}
                        spec:
                          type: NodePort
                          selector: {app: pb}
                          ports: [{name: 80-http, protocol: TCP, port: 80, targetPort: http}]
                        status: {loadBalancer: {}}"""));
    }

    /** {@code kubectl create quota pb --hard=cpu=1500m}. */
    @Test
    void aQuantityIsAMessage() {
        JsonObject quota = decode("""
                6b3873000a130a027631120d5265736f7572636551756f746112280a120a0270
                6212001a0022002a0032003800420012100a0e0a0363707512070a0531353030
                6d1a001a002200""");
        assertThat(quota.object("spec")).isEqualTo(YamlText.parse("hard: {cpu: 1500m}"));
    }
}
