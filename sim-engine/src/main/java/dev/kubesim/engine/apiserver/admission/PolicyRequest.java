package dev.kubesim.engine.apiserver.admission;

import com.google.common.base.Splitter;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.ObjectKey;
import java.util.List;
import java.util.stream.Stream;

/** A write as an admission policy sees it. */
record PolicyRequest(JsonObject object, Write write) {
    /** For a policy's constraints or a binding's match. With no rules, every resource matches. */
    boolean matches(JsonObject match) {
        List<JsonObject> rules = match.objects("resourceRules");
        return (rules.isEmpty() || rules.stream().anyMatch(this::matchesRule))
                && match.objects("excludeResourceRules").stream().noneMatch(this::matchesRule)
                && matchesNamespace(LabelSelector.from(match.object("namespaceSelector")))
                && Stream.of(newObject(), oldObject())
                        .anyMatch(version -> !version.isNull()
                                && LabelSelector.from(match.object("objectSelector"))
                                        .matches(version.asObject().at("metadata", "labels")));
    }

    Json newObject() {
        return write.operation() == Write.Operation.DELETE ? JsonNull.NULL : object;
    }

    Json oldObject() {
        return write.operation() == Write.Operation.DELETE ? object : Json.of(write.old());
    }

    Json namespaceObject() {
        return Json.of(write.store()
                .find(Kinds.NAMESPACE, ObjectKey.clusterScoped(write.key().namespace()))
                .orElse(null));
    }

    /** The variable {@code request}. */
    JsonObject attributes() {
        Kind<?> kind = write.kind();
        JsonObject version = JsonObject.of("group", kind.group(), "version", kind.version());
        return JsonObject.of(
                        "kind", version.with("kind", kind.name()), "requestKind", version.with("kind", kind.name()))
                .with("resource", version.with("resource", kind.plural()))
                .with("requestResource", version.with("resource", kind.plural()))
                .with("operation", write.operation().name())
                .with(
                        "userInfo",
                        JsonObject.of(
                                "username",
                                write.user().name(),
                                "groups",
                                write.user().groups()))
                .with("dryRun", write.dryRun())
                .withUnlessEmpty("subResource", write.subresource())
                .withUnlessEmpty("name", write.key().name())
                .withUnlessEmpty("namespace", write.key().namespace());
    }

    private boolean matchesNamespace(LabelSelector selector) {
        if (write.kind().equals(Kinds.NAMESPACE)) {
            return selector.matches(object.at("metadata", "labels"));
        }
        return !write.kind().isNamespaced()
                || selector.matches(namespaceObject().asObject().at("metadata", "labels"));
    }

    /** Versions are not compared: an object is held in one, and Kubernetes by default matches all that are equivalent. */
    private boolean matchesRule(JsonObject rule) {
        return lists(rule.strings("operations"), write.operation().name())
                && lists(rule.strings("apiGroups"), write.kind().group())
                && lists(List.of(rule.string("scope", "*")), write.kind().isNamespaced() ? "Namespaced" : "Cluster")
                && rule.strings("resources").stream().anyMatch(this::matchesResource)
                && (rule.array("resourceNames").isEmpty()
                        || rule.strings("resourceNames").contains(write.key().name()));
    }

    private boolean matchesResource(String pattern) {
        List<String> parts = Splitter.on('/').limit(2).splitToList(pattern);
        return lists(parts.subList(0, 1), write.kind().plural())
                && (parts.size() == 1
                        ? write.subresource().isEmpty()
                        : lists(parts.subList(1, 2), write.subresource()));
    }

    private static boolean lists(List<String> allowed, String value) {
        return allowed.contains("*") || allowed.contains(value);
    }
}
