package dev.kubesim.engine.apiserver.kinds.pod;

import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;

/** Drops the fields of a Pod whose feature gates are off in Kubernetes 1.34, as its API server does. */
public final class DisabledFields {
    private DisabledFields() {}

    /** For a Pod or a template. */
    public static JsonObject dropFromTemplate(JsonObject template) {
        return template.updateIfPresent("spec", DisabledFields::spec);
    }

    private static JsonObject spec(JsonObject given) {
        return withoutImageVolumes(given)
                .updateEach(
                        "initContainers",
                        container -> container(
                                new Container(container).isSidecar() ? container : container.without("restartPolicy")))
                .updateEach("containers", container -> container(container.without("restartPolicy")))
                .updateEach("ephemeralContainers", container -> container(container.without("restartPolicy")))
                .updateEach("volumes", DisabledFields::volume)
                .without("hostnameOverride");
    }

    /** Their mounts go with them. */
    private static JsonObject withoutImageVolumes(JsonObject spec) {
        List<String> names = spec.objects("volumes").stream()
                .filter(volume -> volume.has("image"))
                .map(volume -> volume.string("name"))
                .toList();
        if (names.isEmpty()) {
            return spec;
        }
        List<JsonObject> others = spec.objects("volumes").stream()
                .filter(volume -> !volume.has("image"))
                .toList();
        return PodDefaults.eachContainer(
                spec.withUnlessEmpty("volumes", others),
                container -> container.withUnlessEmpty(
                        "volumeMounts",
                        container.objects("volumeMounts").stream()
                                .filter(mount -> !names.contains(mount.string("name")))
                                .toList()));
    }

    private static JsonObject container(JsonObject container) {
        JsonObject lifecycle = container.object("lifecycle");
        return (lifecycle.has("stopSignal")
                        ? container.withUnlessEmpty("lifecycle", lifecycle.without("stopSignal"))
                        : container)
                .without("restartPolicyRules")
                .updateEach(
                        "env",
                        variable -> variable.updateIfPresent("valueFrom", source -> source.without("fileKeyRef")));
    }

    private static JsonObject volume(JsonObject volume) {
        return volume.updateIfPresent(
                "projected",
                projected -> projected.updateEach(
                        "sources",
                        source -> source.without("clusterTrustBundle").without("podCertificate")));
    }
}
