package dev.kubesim.engine.kernel.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.BaseEncoding;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.pki.ClusterAuthority;
import dev.kubesim.engine.text.Bytes;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.POJONode;
import tools.jackson.databind.node.StringNode;

/** The cluster's authority was a sentence in the outline of a certificate, and no server presented one. */
final class RealCertificates {
    private static final String OUTLINE = "-----BEGIN CERTIFICATE-----\n"
            + encoded("The root certificate of a simulated cluster.") + "\n-----END CERTIFICATE-----\n";

    private static final Json AUTHORITY = Json.of(ClusterAuthority.CERTIFICATE);
    private static final String FILE = "ca.crt";
    private static final String ENTRY = "- cluster:\n";
    private static final String SERVER = "    server: https://";
    private static final int MAX_KUBECONFIG_BYTES = 64 * 1024;

    private RealCertificates() {}

    static void upgrade(StoredTree stored) {
        stored.add("section/**/transfer", "handshake", NullNode.getInstance());
        stored.add("program/kubectl-proxy", "certificate", StringNode.valueOf(""));
        stored.add("program/nginx", "certificates", new POJONode(JsonObject.EMPTY));
        stored.replace("section/shell.files/volumes/*/*/content", RealCertificates::renewedContent);
        for (String path : List.of(
                "section/store/shelves/configmaps/objects/*",
                "section/store/shelves/secrets/objects/*",
                "section/kubelet-projections/current/*",
                "section/kubelet-projections/frozen/*/*")) {
            stored.replace(
                    path,
                    leaf -> leaf instanceof POJONode tree && tree.getPojo() instanceof JsonObject object
                            ? new POJONode(renewedTree(object))
                            : leaf);
        }
    }

    /** The first format of snapshots is JSON, which has bytes in base64. */
    private static JsonNode renewedContent(JsonNode leaf) {
        if (leaf.isString() && leaf.stringValue().length() <= MAX_KUBECONFIG_BYTES) {
            Optional<Bytes> content = Optional.of(leaf.stringValue())
                    .filter(BaseEncoding.base64()::canDecode)
                    .map(text -> Bytes.copyOf(BaseEncoding.base64().decode(text)));
            return content.isPresent() ? new POJONode(renewed(content.get())) : leaf;
        }
        return leaf instanceof POJONode file && file.getPojo() instanceof Bytes content
                ? new POJONode(renewed(content))
                : leaf;
    }

    /** An object has the text under "data", and a Pod's volume among a file's fields. */
    private static JsonObject renewedTree(JsonObject tree) {
        return tree.mapValues((name, entries) -> entries.asObject().has(FILE)
                ? entries.asObject().with(FILE, renewed(entries.asObject().get(FILE)))
                : entries);
    }

    private static Json renewed(Json value) {
        if (value instanceof JsonArray fields) {
            return Json.of(
                    fields.items().stream().map(RealCertificates::renewed).toList());
        } else if (value.equals(Json.of(OUTLINE))) {
            return AUTHORITY;
        }
        return value.equals(Json.of(encoded(OUTLINE))) ? Json.of(encoded(ClusterAuthority.CERTIFICATE)) : value;
    }

    /** A kubeconfig as kubectl wrote it named no authority, and none was asked for. */
    private static Bytes renewed(Bytes file) {
        String text = file.size() > MAX_KUBECONFIG_BYTES ? "" : file.text();
        if (text.startsWith("apiVersion: v1\nclusters:\n") && text.contains(ENTRY + SERVER)) {
            return Bytes.utf8(text.replace(
                    ENTRY + SERVER,
                    ENTRY + "    certificate-authority-data: " + encoded(ClusterAuthority.CERTIFICATE) + "\n"
                            + SERVER));
        }
        return text.equals(OUTLINE) ? Bytes.utf8(ClusterAuthority.CERTIFICATE) : file;
    }

    private static String encoded(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }
}
