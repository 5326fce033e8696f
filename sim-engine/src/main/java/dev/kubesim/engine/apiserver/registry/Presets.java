package dev.kubesim.engine.apiserver.registry;

import dev.kubesim.engine.apiserver.rbac.DefaultRoles;
import dev.kubesim.engine.apiserver.schema.BuiltInApi;
import dev.kubesim.engine.apiserver.store.ObjectStore;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.text.Timestamps;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The objects that every cluster starts with and that no controller acts on. They exist once for the JVM; a simulation
 * stamps its own metadata on a resource's presets when it first reads them, and no snapshot holds them.
 */
final class Presets {
    private static final String OBJECTS = """
            apiVersion: storage.k8s.io/v1
            kind: StorageClass
            metadata:
              name: standard
              annotations: {storageclass.kubernetes.io/is-default-class: "true"}
            provisioner: kubesim.dev/local
            reclaimPolicy: Delete
            volumeBindingMode: Immediate
            ---
            apiVersion: networking.k8s.io/v1
            kind: IngressClass
            metadata: {name: nginx, generation: 1}
            spec: {controller: k8s.io/ingress-nginx}
            ---
            apiVersion: scheduling.k8s.io/v1
            kind: PriorityClass
            metadata: {name: system-cluster-critical, generation: 1}
            value: 2000000000
            description: Used for system critical pods that must run in the cluster, but can be moved to another node if necessary.
            preemptionPolicy: PreemptLowerPriority
            ---
            apiVersion: scheduling.k8s.io/v1
            kind: PriorityClass
            metadata: {name: system-node-critical, generation: 1}
            value: 2000001000
            description: Used for system critical pods that must not be moved from their current node.
            preemptionPolicy: PreemptLowerPriority
            ---
            apiVersion: networking.k8s.io/v1
            kind: ServiceCIDR
            metadata: {name: kubernetes}
            spec: {cidrs: [10.96.0.0/12]}
            status:
              conditions: [{type: Ready, status: "True", message: Kubernetes Service CIDR is ready}]
            ---
            apiVersion: apiregistration.k8s.io/v1
            kind: APIService
            metadata: {name: v1beta1.metrics.k8s.io}
            spec:
              group: metrics.k8s.io
              version: v1beta1
              groupPriorityMinimum: 100
              versionPriority: 100
              service: {namespace: kube-system, name: metrics-server, port: 443}
            status:
              conditions: [{type: Available, status: "True", reason: Passed, message: all checks passed}]
            """;

    private static final Map<String, List<JsonObject>> BY_RESOURCE = byResource();

    private Presets() {}

    static List<JsonObject> of(String resource, Settings settings) {
        String created = Timestamps.format(settings.startMillis());
        List<JsonObject> stamped = new ArrayList<>();
        for (JsonObject preset : BY_RESOURCE.getOrDefault(resource, List.of())) {
            String uid = SystemMetadata.identityStream(settings, resource, -1L - stamped.size())
                    .nextUid();
            stamped.add(ObjectStore.atRevision(preset, ObjectStore.PRESET_REVISION)
                    .update("metadata", metadata -> metadata.with("uid", uid).with("creationTimestamp", created))
                    .updateIfPresent(
                            "status",
                            status -> status.updateEach(
                                    "conditions", condition -> condition.with("lastTransitionTime", created))));
        }
        return stamped;
    }

    private static Map<String, List<JsonObject>> byResource() {
        List<JsonObject> objects = new ArrayList<>(DefaultRoles.objects());
        YamlText.parseAll(OBJECTS).forEach(document -> objects.add(document.asObject()));
        BuiltInApi.groupVersions().stream()
                .filter(groupVersion -> groupVersion.groupPriority() > 0)
                .forEach(groupVersion -> objects.add(apiService(groupVersion)));

        Map<String, List<JsonObject>> byResource = new LinkedHashMap<>();
        for (ResourceType type : Catalog.builtIn()) {
            byResource.put(
                    type.kind().resource(),
                    objects.stream()
                            .filter(object ->
                                    object.string("kind").equals(type.kind().name()))
                            .map(object -> type.decode(object, JsonNull.NULL, path -> {}))
                            .toList());
        }
        return byResource;
    }

    private static JsonObject apiService(BuiltInApi.GroupVersion groupVersion) {
        Kind<Resource> member = groupVersion.resources().get(0).kind();
        JsonObject metadata = JsonObject.of("name", member.version() + "." + member.group())
                .with("labels", JsonObject.of("kube-aggregator.kubernetes.io/automanaged", "onstart"));
        JsonObject spec = JsonObject.of("group", member.group(), "version", member.version())
                .with("groupPriorityMinimum", groupVersion.groupPriority())
                .with("versionPriority", groupVersion.versionPriority());
        Condition available = Condition.of("Available", true, "Local", "Local APIServices are always available");
        return JsonObject.of("apiVersion", "apiregistration.k8s.io/v1", "kind", "APIService", "metadata", metadata)
                .with("spec", spec)
                .with("status", JsonObject.of("conditions", List.of(available)));
    }
}
