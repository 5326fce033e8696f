package dev.kubesim.engine.apiserver.kinds.pod;

import com.google.common.collect.Maps;
import dev.kubesim.engine.apiserver.validation.Defaults;
import dev.kubesim.engine.apiserver.validation.ResourceNames;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Quantity;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** The defaults of a Pod's spec. */
public final class PodDefaults {
    private static final int FILE_MODE = 420;
    private static final Json DEFAULT_SCHEDULER = Json.of("default-scheduler");

    private PodDefaults() {}

    /** For {@code {metadata, spec}}. */
    public static JsonObject template(JsonObject template) {
        return template.update("spec", PodDefaults::spec);
    }

    /** A Pod gets more than a template does. */
    static JsonObject pod(JsonObject given) {
        JsonObject spec = spec(given).withDefault("enableServiceLinks", true);
        spec = eachContainer(
                spec, container -> container.updateIfPresent("resources", PodDefaults::requestsFromLimits));
        if (spec.integer("terminationGracePeriodSeconds") < 0) {
            spec = spec.with("terminationGracePeriodSeconds", 1);
        }
        if (spec.bool("hostNetwork")) {
            spec = eachContainer(
                    spec,
                    container -> container.updateEach(
                            "ports",
                            port -> port.withUnlessEmpty(
                                    "hostPort",
                                    port.integer("hostPort") == 0 ? port.get("containerPort") : port.get("hostPort"))));
        }
        spec = spec.object("resources").isEmpty() ? spec : withPodLevelHugePages(spec);
        return spec.at("resources", "limits").isEmpty() ? spec : withPodLevelRequests(spec);
    }

    /** Changes the init containers and the ordinary ones. */
    public static JsonObject eachContainer(JsonObject spec, UnaryOperator<JsonObject> change) {
        return spec.updateEach("initContainers", change).updateEach("containers", change);
    }

    /** For the spec of a PersistentVolumeClaim, which a volume or a StatefulSet may hold. */
    public static JsonObject claimSpec(JsonObject spec) {
        return spec.withDefault("volumeMode", "Filesystem").updateIfPresent("resources", Defaults::requirements);
    }

    /** For a volume or the spec of a PersistentVolume, which hold their source in the same way. */
    public static JsonObject storageSource(JsonObject holder) {
        return holder.updateIfPresent("hostPath", source -> source.withDefault("type", ""))
                .updateIfPresent("iscsi", source -> Defaults.text(source, "iscsiInterface", "default"))
                .updateIfPresent(
                        "rbd",
                        source -> Defaults.text(
                                Defaults.text(Defaults.text(source, "pool", "rbd"), "user", "admin"),
                                "keyring",
                                "/etc/ceph/keyring"))
                .updateIfPresent(
                        "scaleIO",
                        source ->
                                Defaults.text(Defaults.text(source, "storageMode", "ThinProvisioned"), "fsType", "xfs"))
                .updateIfPresent(
                        "azureDisk",
                        source -> source.withDefault("cachingMode", "ReadWrite")
                                .withDefault("fsType", "ext4")
                                .withDefault("readOnly", false)
                                .withDefault("kind", "Shared"));
    }

    private static JsonObject spec(JsonObject given) {
        JsonObject spec = Defaults.text(Defaults.text(given, "dnsPolicy", "ClusterFirst"), "restartPolicy", "Always");
        if (spec.string("schedulerName").isEmpty()) {
            spec = spec.with("schedulerName", DEFAULT_SCHEDULER);
        }
        String account = spec.string("serviceAccountName").isEmpty()
                ? spec.string("serviceAccount")
                : spec.string("serviceAccountName");
        return eachContainer(spec, PodDefaults::container)
                .updateEach("ephemeralContainers", PodDefaults::container)
                .updateEach("volumes", PodDefaults::volume)
                .withUnlessEmpty("serviceAccountName", account)
                .withUnlessEmpty("serviceAccount", account)
                .withDefault("securityContext", JsonObject.EMPTY)
                .withDefault("terminationGracePeriodSeconds", 30)
                .updateIfPresent("overhead", Defaults::roundedUp)
                .updateIfPresent("resources", Defaults::requirements);
    }

    private static JsonObject container(JsonObject given) {
        JsonObject container = withPullPolicy(given, "imagePullPolicy", given.string("image"));
        container = Defaults.text(container, "terminationMessagePath", "/dev/termination-log");
        return Defaults.text(container, "terminationMessagePolicy", "File")
                .update("resources", Defaults::requirements)
                .updateEach("ports", Defaults::protocol)
                .updateEach("env", variable -> variable.updateIfPresent("valueFrom", PodDefaults::fieldReference))
                .updateIfPresent("livenessProbe", PodDefaults::probe)
                .updateIfPresent("readinessProbe", PodDefaults::probe)
                .updateIfPresent("startupProbe", PodDefaults::probe)
                .updateIfPresent(
                        "lifecycle",
                        lifecycle -> lifecycle
                                .updateIfPresent("postStart", PodDefaults::handler)
                                .updateIfPresent("preStop", PodDefaults::handler));
    }

    private static JsonObject withPullPolicy(JsonObject holder, String key, String image) {
        return holder.string(key).isEmpty()
                ? holder.with(key, ImageReferences.meansLatest(image) ? "Always" : "IfNotPresent")
                : holder;
    }

    private static JsonObject probe(JsonObject given) {
        JsonObject probe = Defaults.number(Defaults.number(given, "timeoutSeconds", 1), "periodSeconds", 10);
        return handler(Defaults.number(Defaults.number(probe, "successThreshold", 1), "failureThreshold", 3));
    }

    private static JsonObject handler(JsonObject handler) {
        return handler.updateIfPresent(
                        "httpGet", get -> Defaults.text(Defaults.text(get, "path", "/"), "scheme", "HTTP"))
                .updateIfPresent("grpc", grpc -> grpc.withDefault("service", ""));
    }

    private static JsonObject fieldReference(JsonObject holder) {
        return holder.updateIfPresent("fieldRef", reference -> Defaults.text(reference, "apiVersion", "v1"))
                .updateIfPresent("resourceFieldRef", reference -> reference.withDefault("divisor", "0"));
    }

    private static JsonObject volume(JsonObject volume) {
        if (volume.without("name").isEmpty()) {
            return volume.with("emptyDir", JsonObject.EMPTY);
        }
        return storageSource(volume)
                .updateIfPresent("secret", PodDefaults::withFileMode)
                .updateIfPresent("configMap", PodDefaults::withFileMode)
                .updateIfPresent("downwardAPI", source -> withFileMode(downwardApi(source)))
                .updateIfPresent(
                        "projected", source -> withFileMode(source).updateEach("sources", PodDefaults::projection))
                .updateIfPresent(
                        "ephemeral",
                        source -> source.updateIfPresent(
                                "volumeClaimTemplate", claim -> claim.update("spec", PodDefaults::claimSpec)));
    }

    private static JsonObject withFileMode(JsonObject source) {
        return source.withDefault("defaultMode", FILE_MODE);
    }

    private static JsonObject downwardApi(JsonObject source) {
        return source.updateEach("items", PodDefaults::fieldReference);
    }

    private static JsonObject projection(JsonObject source) {
        return source.updateIfPresent("downwardAPI", PodDefaults::downwardApi)
                .updateIfPresent("serviceAccountToken", token -> token.withDefault("expirationSeconds", 3600));
    }

    private static JsonObject requestsFromLimits(JsonObject resources) {
        return resources.withUnlessEmpty("requests", resources.object("limits").withAll(resources.object("requests")));
    }

    /** With limits for the whole Pod, its requests are what its containers ask for, or else those limits. */
    private static JsonObject withPodLevelRequests(JsonObject spec) {
        SortedMap<String, Json> requests = new TreeMap<>();
        spec.at("resources", "limits").forEach((name, limit) -> {
            if (ResourceRules.isAllowedAtPodLevel(name)) {
                requests.put(name, limit);
            }
        });
        ResourceRules.containerRequests(spec).forEach((name, amount) -> {
            if (name.equals("cpu") || name.equals("memory")) {
                requests.put(name, Json.of(amount.toString()));
            }
        });
        return spec.update(
                "resources",
                resources -> resources.withUnlessEmpty(
                        "requests", JsonObject.copyOf(requests).withAll(resources.object("requests"))));
    }

    /** A Pod that has resources of its own is limited to the huge pages of its containers, unless it says otherwise. */
    private static JsonObject withPodLevelHugePages(JsonObject spec) {
        JsonObject resources = spec.object("resources");
        Map<String, Quantity> pages = Maps.filterKeys(
                ResourceRules.containerRequests(spec),
                name -> name.startsWith(ResourceNames.HUGE_PAGES)
                        && !resources.object("requests").has(name));
        return spec.with(
                "resources",
                resources.withUnlessEmpty(
                        "limits",
                        JsonObject.copyOf(Maps.transformValues(pages, String::valueOf))
                                .withAll(resources.object("limits"))));
    }
}
