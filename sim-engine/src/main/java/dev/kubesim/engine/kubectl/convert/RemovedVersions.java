package dev.kubesim.engine.kubectl.convert;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.apiserver.registry.AutoscalerConversion;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Rewrites an object of an earlier API version in today's, with the defaults that its own version gave it. */
final class RemovedVersions {
    private static final String ROLES = "Role ClusterRole RoleBinding ClusterRoleBinding";

    /** @param kinds set apart by spaces */
    private record Step(String from, String kinds, String to, UnaryOperator<JsonObject> change) {
        Step(String from, String kinds, String to) {
            this(from, kinds, to, object -> object);
        }
    }

    private static final ImmutableList<Step> STEPS = ImmutableList.of(
            new Step("extensions/v1beta1", "Deployment", "apps/v1", RemovedVersions::firstDeployment),
            new Step("extensions/v1beta1", "DaemonSet", "apps/v1", RemovedVersions::firstDaemonSet),
            new Step("extensions/v1beta1", "ReplicaSet", "apps/v1", RemovedVersions::labelledByTemplate),
            new Step("extensions/v1beta1", "Ingress", "networking.k8s.io/v1", RemovedVersions::ingress),
            new Step("apps/v1beta1", "Deployment", "apps/v1", object -> deployment(object, 2)),
            new Step("apps/v1beta1", "StatefulSet", "apps/v1", object -> updatedOnDelete(labelledByTemplate(object))),
            new Step("apps/v1beta2", "Deployment DaemonSet ReplicaSet StatefulSet", "apps/v1"),
            new Step("networking.k8s.io/v1beta1", "Ingress", "networking.k8s.io/v1", RemovedVersions::ingress),
            new Step("networking.k8s.io/v1beta1", "IngressClass", "networking.k8s.io/v1"),
            new Step("batch/v1beta1", "CronJob", "batch/v1"),
            new Step("policy/v1beta1", "PodDisruptionBudget", "policy/v1", RemovedVersions::budget),
            new Step("rbac.authorization.k8s.io/v1beta1", ROLES, "rbac.authorization.k8s.io/v1"),
            new Step("storage.k8s.io/v1beta1", "StorageClass", "storage.k8s.io/v1"),
            new Step("scheduling.k8s.io/v1beta1", "PriorityClass", "scheduling.k8s.io/v1"),
            new Step("coordination.k8s.io/v1beta1", "Lease", "coordination.k8s.io/v1"),
            new Step(
                    "autoscaling/v1",
                    "HorizontalPodAutoscaler",
                    "autoscaling/v2",
                    new AutoscalerConversion()::toStored),
            new Step("autoscaling/v2beta1", "HorizontalPodAutoscaler", "autoscaling/v2", RemovedVersions::autoscaler),
            new Step("autoscaling/v2beta2", "HorizontalPodAutoscaler", "autoscaling/v2"));

    private RemovedVersions() {}

    static boolean has(String apiVersion, String kind) {
        return find(apiVersion, kind).isPresent();
    }

    /** Whether the table has all the kinds that people wrote in this version. */
    static boolean isCovered(String apiVersion) {
        return apiVersion.startsWith("apps/") || apiVersion.startsWith("batch/");
    }

    /** One of any other version stays as it is. */
    static JsonObject upgrade(JsonObject object) {
        return find(object.string("apiVersion"), object.string("kind"))
                .map(step -> step.change().apply(object).with("apiVersion", step.to()))
                .orElse(object);
    }

    private static Optional<Step> find(String apiVersion, String kind) {
        return STEPS.stream()
                .filter(step -> step.from().equals(apiVersion)
                        && Splitter.on(' ').splitToList(step.kinds()).contains(kind))
                .findFirst();
    }

    private static JsonObject labelledByTemplate(JsonObject workload) {
        JsonObject labels = workload.at("spec", "template", "metadata", "labels");
        if (labels.isEmpty()) {
            return workload;
        }
        return workload.update("spec", spec -> spec.withDefault("selector", JsonObject.of("matchLabels", labels)))
                .update(
                        "metadata",
                        metadata -> metadata.object("labels").isEmpty() ? metadata.with("labels", labels) : metadata);
    }

    private static JsonObject deployment(JsonObject old, int revisionHistoryLimit) {
        JsonObject spec = old.object("spec");
        JsonObject deployment = labelledByTemplate(old)
                .update(
                        "spec",
                        same -> same.without("rollbackTo").withDefault("revisionHistoryLimit", revisionHistoryLimit));
        return spec.has("rollbackTo")
                ? annotated(
                        deployment,
                        "deprecated.deployment.rollback.to",
                        spec.object("rollbackTo").integer("revision"))
                : deployment;
    }

    private static JsonObject firstDeployment(JsonObject old) {
        UnaryOperator<JsonObject> byOne =
                strategy -> strategy.string("type", "RollingUpdate").equals("RollingUpdate")
                        ? strategy.update(
                                "rollingUpdate",
                                rolling -> rolling.withDefault("maxSurge", 1).withDefault("maxUnavailable", 1))
                        : strategy;
        return deployment(old, Integer.MAX_VALUE)
                .update(
                        "spec",
                        spec -> spec.withDefault("progressDeadlineSeconds", Integer.MAX_VALUE)
                                .update("strategy", byOne));
    }

    private static JsonObject firstDaemonSet(JsonObject old) {
        return annotated(
                        updatedOnDelete(labelledByTemplate(old)),
                        Convert.TEMPLATE_GENERATION,
                        old.object("spec").integer("templateGeneration"))
                .update("spec", spec -> spec.without("templateGeneration"));
    }

    private static JsonObject updatedOnDelete(JsonObject workload) {
        return workload.update(
                "spec", spec -> spec.update("updateStrategy", strategy -> strategy.withDefault("type", "OnDelete")));
    }

    private static JsonObject annotated(JsonObject object, String key, int value) {
        return object.update(
                "metadata", metadata -> metadata.update("annotations", all -> all.with(key, Integer.toString(value))));
    }

    private static JsonObject ingress(JsonObject old) {
        UnaryOperator<JsonObject> path = each -> each.withDefault("pathType", "ImplementationSpecific")
                .updateIfPresent("backend", RemovedVersions::backend);
        return old.update(
                "spec",
                spec -> spec.without("backend")
                        .with("defaultBackend", spec.has("backend") ? backend(spec.object("backend")) : null)
                        .updateEach(
                                "rules", rule -> rule.updateIfPresent("http", http -> http.updateEach("paths", path))));
    }

    private static JsonObject backend(JsonObject old) {
        Json port = old.get("servicePort");
        JsonObject service = JsonObject.of(
                "name",
                old.get("serviceName"),
                "port",
                JsonObject.of(port instanceof JsonNumber ? "number" : "name", port));
        return JsonObject.of(
                "resource", old.get("resource"), "service", old.has("serviceName") || !port.isNull() ? service : null);
    }

    /** An empty selector used to match no Pod, and now matches all. */
    private static JsonObject budget(JsonObject old) {
        JsonObject nothing =
                JsonObject.of("key", "pdb.kubernetes.io/deprecated-v1beta1-empty-selector-match", "operator", "Exists");
        return old.update(
                "spec",
                spec -> spec.updateIfPresent(
                        "selector",
                        selector -> selector.object("matchLabels").isEmpty()
                                        && selector.array("matchExpressions").isEmpty()
                                ? JsonObject.of("matchExpressions", List.of(nothing))
                                : selector));
    }

    private static JsonObject autoscaler(JsonObject old) {
        return old.without("status")
                .update(
                        "spec",
                        spec -> spec.updateEach("metrics", metric -> {
                            String type = metric.string("type", "Resource");
                            String field = Ascii.toLowerCase(type.substring(0, 1)) + type.substring(1);
                            return metric.updateIfPresent(field, RemovedVersions::metricSource);
                        }));
    }

    /** The five kinds of source share their fields' names, but for an object's "target". */
    private static JsonObject metricSource(JsonObject old) {
        Json average = old.has("averageValue") ? old.get("averageValue") : old.get("targetAverageValue");
        boolean isValue = old.has("targetValue") && (average.isNull() || !old.has("target"));
        JsonObject target = JsonObject.of(
                "type",
                old.has("targetAverageUtilization") ? "Utilization" : isValue ? "Value" : "AverageValue",
                "averageUtilization",
                old.get("targetAverageUtilization"),
                "averageValue",
                average,
                "value",
                old.get("targetValue"));
        Json selector = old.has("selector") ? old.get("selector") : old.get("metricSelector");
        return JsonObject.of("name", old.get("name"), "container", old.get("container"), "target", target)
                .with("describedObject", old.get("target"))
                .withUnlessEmpty("metric", JsonObject.of("name", old.get("metricName"), "selector", selector));
    }
}
