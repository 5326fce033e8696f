package dev.kubesim.engine.apiserver.rest;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import java.util.List;

/** What the API server writes into a new cluster, for controllers to act on. */
final class Bootstrap {
    static final String SERVICE_ADDRESS = "10.96.0.1";

    /** The control plane is outside the cluster, as on a managed one. This address is reserved for documentation. */
    private static final String SERVER_ADDRESS = "192.0.2.1";

    private static final List<String> NAMESPACES = List.of("default", "kube-system", "kube-public", "kube-node-lease");
    private static final ObjectKey KUBERNETES = new ObjectKey("default", "kubernetes");
    private static final JsonObject PORT = JsonObject.of("name", "https", "protocol", "TCP", "port", 6443);

    private static final JsonObject SERVICE = labelled(
                    Kinds.SERVICE, "component", "apiserver", "provider", "kubernetes")
            .with(
                    "spec",
                    JsonObject.of(
                            "clusterIP",
                            SERVICE_ADDRESS,
                            "ports",
                            List.of(PORT.with("port", 443).with("targetPort", 6443))));

    private static final JsonObject ENDPOINTS = labelled(
                    Kinds.ENDPOINTS, "endpointslice.kubernetes.io/skip-mirror", "true")
            .with(
                    "subsets",
                    List.of(JsonObject.of(
                            "addresses", List.of(JsonObject.of("ip", SERVER_ADDRESS)), "ports", List.of(PORT))));

    private static final JsonObject ENDPOINT_SLICE = labelled(
                    Kinds.ENDPOINT_SLICE, "kubernetes.io/service-name", "kubernetes")
            .with("addressType", "IPv4")
            .with("ports", List.of(PORT))
            .with(
                    "endpoints",
                    List.of(JsonObject.of(
                            "addresses", List.of(SERVER_ADDRESS), "conditions", JsonObject.of("ready", true))));

    private Bootstrap() {}

    static void write(Api api) {
        for (String name : NAMESPACES) {
            api.create(Kinds.NAMESPACE, Kinds.NAMESPACE.newObject(ObjectKey.clusterScoped(name)));
        }
        api.create(Kinds.SERVICE, SERVICE);
        api.create(Kinds.ENDPOINTS, ENDPOINTS);
        api.create(Kinds.ENDPOINT_SLICE, ENDPOINT_SLICE);
    }

    private static JsonObject labelled(Kind<?> kind, Object... labels) {
        return kind.newObject(KUBERNETES)
                .update("metadata", metadata -> metadata.with("labels", JsonObject.of(labels)));
    }
}
