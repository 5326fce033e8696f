package dev.kubesim.engine.node.kubelet;

import com.google.common.base.Splitter;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.node.runtime.Sandbox;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.Timestamps;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.Collectors;

/** What a Pod may know of itself (pkg/fieldpath and pkg/api/v1/resource). */
final class DownwardApi {
    private DownwardApi() {}

    static String field(PodPass pass, String path) {
        Pod pod = pass.pod;
        int bracket = path.indexOf("['");
        if (bracket > 0 && path.endsWith("']")) {
            JsonObject map = path.startsWith("metadata.labels") ? pod.labels() : annotations(pass);
            return map.string(path.substring(bracket + 2, Math.max(bracket + 2, path.length() - 2)));
        }
        return switch (path) {
            case "metadata.name" -> pod.name();
            case "metadata.namespace" -> pod.namespace();
            case "metadata.uid" -> pod.uid();
            case "metadata.labels" -> lines(pod.labels());
            case "metadata.annotations" -> lines(annotations(pass));
            case "spec.nodeName" -> pod.nodeName();
            case "spec.serviceAccountName" -> pod.spec().string("serviceAccountName");
            case "status.hostIP", "status.hostIPs" -> pass.kubelet.machine().address();
            case "status.podIP", "status.podIPs" ->
                pass.sandbox().map(Sandbox::ip).orElse("");
            default -> "";
        };
    }

    /** The kubelet adds two of its own to its copy of the Pod. */
    private static JsonObject annotations(PodPass pass) {
        return pass.pod
                .annotations()
                .with(
                        "kubernetes.io/config.seen",
                        Timestamps.formatMicro(pass.worker.admittedAtMillis()).replace("Z", "000Z"))
                .with("kubernetes.io/config.source", pass.worker.source());
    }

    private static String lines(JsonObject map) {
        return map.keys().stream()
                .map(key -> key + "=" + GoStrings.quote(map.string(key)))
                .collect(Collectors.joining("\n"));
    }

    /** In units of the divisor, rounded up. A limit that is not set is the Pod's, or all that the node has. */
    static String resource(PodPass pass, JsonObject reference) throws Blocked {
        String name = reference.string("containerName");
        PodContainer container = pass.containers().stream()
                .filter(other -> other.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Blocked.configuration("container " + name + " not found"));
        List<String> parts = Splitter.on('.').limit(2).splitToList(reference.string("resource"));
        JsonObject amounts = container.worker().allocated().object(parts.get(0));
        Json amount = (parts.get(0).equals("limits")
                        ? pass.kubelet
                                .config()
                                .capacity()
                                .withAll(pass.pod.spec().at("resources", "limits"))
                                .withAll(amounts)
                        : amounts)
                .get(parts.get(parts.size() - 1));
        Quantity divisor = reference.has("divisor") ? Quantity.from(reference.get("divisor")) : Quantity.ZERO;
        return amount.isNull()
                ? "0"
                : Quantity.from(amount)
                        .amount()
                        .divide(divisor.signum() == 0 ? BigDecimal.ONE : divisor.amount(), 0, RoundingMode.CEILING)
                        .toPlainString();
    }
}
