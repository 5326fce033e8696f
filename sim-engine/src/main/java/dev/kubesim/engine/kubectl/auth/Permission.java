package dev.kubesim.engine.kubectl.auth;

import com.google.common.collect.Lists;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A rule narrowed to one resource and name, or to one path. The parts that do not apply are empty. */
record Permission(String group, String resource, String name, String url, List<String> verbs) {
    /** One for each verb of each thing that the rules name. */
    static List<Permission> of(Iterable<JsonObject> rules) {
        List<Permission> permissions = new ArrayList<>();
        for (JsonObject rule : rules) {
            List<String> names = rule.strings("resourceNames").isEmpty() ? List.of("") : rule.strings("resourceNames");
            for (List<String> parts : Lists.cartesianProduct(
                    rule.strings("apiGroups"), rule.strings("resources"), rule.strings("verbs"), names)) {
                permissions.add(new Permission(parts.get(0), parts.get(1), parts.get(3), "", List.of(parts.get(2))));
            }
            for (List<String> parts : Lists.cartesianProduct(rule.strings("nonResourceURLs"), rule.strings("verbs"))) {
                permissions.add(new Permission("", "", "", parts.get(0), List.of(parts.get(1))));
            }
        }
        return permissions;
    }

    /** Gathers the verbs of each resource, and sorts as kubectl does: by verbs, group, resource, name and path, each with its closing bracket. */
    static List<Permission> compact(List<Permission> permissions) {
        Map<Permission, Set<String>> verbs = new LinkedHashMap<>();
        List<Permission> compact = new ArrayList<>();
        for (Permission permission : permissions) {
            if (permission.url.isEmpty()) {
                verbs.computeIfAbsent(permission.withVerbs(List.of()), _key -> new LinkedHashSet<>())
                        .addAll(permission.verbs);
            } else {
                compact.add(permission);
            }
        }
        verbs.forEach((permission, all) -> compact.add(permission.withVerbs(List.copyOf(all))));
        compact.sort(Comparator.comparing((Permission permission) -> String.join(" ", permission.verbs) + "]")
                .thenComparing(permission ->
                        String.join("]", permission.group, permission.resource, permission.name, permission.url)
                                + "]"));
        return compact;
    }

    Permission withVerbs(List<String> others) {
        return new Permission(group, resource, name, url, others);
    }

    List<String> row() {
        Cut subresource = Cut.at('/', resource);
        String qualified = subresource.before()
                + (group.isEmpty() ? "" : "." + group)
                + (subresource.found() ? "/" + subresource.after() : "");
        return List.of(qualified, "[" + url + "]", "[" + name + "]", "[" + String.join(" ", verbs) + "]");
    }

    JsonObject toRule() {
        return url.isEmpty()
                ? JsonObject.of(
                        "verbs",
                        verbs,
                        "apiGroups",
                        List.of(group),
                        "resources",
                        List.of(resource),
                        "resourceNames",
                        name.isEmpty() ? null : List.of(name))
                : JsonObject.of("verbs", verbs, "nonResourceURLs", List.of(url));
    }

    @Override
    public String toString() {
        return "{Verbs:[" + String.join(" ", verbs) + "] APIGroups:[" + group + "] Resources:[" + resource
                + "] ResourceNames:[" + name + "] NonResourceURLs:[" + url + "]}";
    }
}
