package dev.kubesim.engine.model;

import java.util.List;

/** An EndpointSlice. */
public record EndpointSlice(JsonObject json) implements KubeObject {
    public static final Kind<EndpointSlice> KIND = Kinds.ENDPOINT_SLICE.as(EndpointSlice::new);
    public static final String SERVICE_NAME = "kubernetes.io/service-name";
    public static final String MANAGED_BY = "endpointslice.kubernetes.io/managed-by";

    /** One backend. A condition that is not stated counts as healthy. */
    public record Endpoint(JsonObject json) implements View {
        public String address() {
            JsonArray addresses = json.array("addresses");
            return addresses.isEmpty() ? "" : addresses.get(0).asText();
        }

        public boolean isReady() {
            return json.object("conditions").bool("ready", true);
        }

        public boolean isServing() {
            return json.object("conditions").bool("serving", true);
        }

        public boolean isTerminating() {
            return json.object("conditions").bool("terminating");
        }

        public String hostname() {
            return json.string("hostname");
        }

        public String nodeName() {
            return json.string("nodeName");
        }

        /** The name of the Pod behind it, or "". */
        public String targetName() {
            return json.object("targetRef").string("name");
        }
    }

    /** Finds the slices of a Service. */
    public static LabelSelector ofService(String name) {
        return LabelSelector.fromLabels(JsonObject.of(SERVICE_NAME, name));
    }

    public ObjectKey serviceKey() {
        return new ObjectKey(namespace(), labels().string(SERVICE_NAME));
    }

    public List<Endpoint> endpoints() {
        return json.array("endpoints").view(Endpoint::new);
    }

    public List<JsonObject> ports() {
        return json.objects("ports");
    }
}
