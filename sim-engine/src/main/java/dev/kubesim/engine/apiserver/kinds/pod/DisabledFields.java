package dev.kubesim.engine.apiserver.kinds.pod;

import dev.kubesim.engine.model.JsonObject;

/** Drops the fields of a Pod whose feature gates are off in Kubernetes 1.34, as its API server does. */
public final class DisabledFields {
    private DisabledFields() {}

    /** For a Pod or a template. */
    public static JsonObject dropFromTemplate(JsonObject template) {
        return template.updateIfPresent(
                "spec",
                spec -> PodDefaults.eachContainer(spec, DisabledFields::container)
                        .updateEach("ephemeralContainers", DisabledFields::container)
                        .updateEach("volumes", DisabledFields::volume)
                        .without("hostnameOverride"));
    }

    private static JsonObject container(JsonObject container) {
        return container
                .without("restartPolicyRules")
                .updateIfPresent("lifecycle", lifecycle -> lifecycle.without("stopSignal"))
                .updateEach(
                        "env",
                        variable -> variable.updateIfPresent("valueFrom", source -> source.without("fileKeyRef")));
    }

    private static JsonObject volume(JsonObject volume) {
        return volume.without("image")
                .updateIfPresent(
                        "projected",
                        projected -> projected.updateEach(
                                "sources",
                                source -> source.without("clusterTrustBundle").without("podCertificate")));
    }
}
