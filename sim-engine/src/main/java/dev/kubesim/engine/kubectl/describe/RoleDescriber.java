package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Describes a Role or a ClusterRole, with a row for each resource. */
final class RoleDescriber implements Describer {
    private record Target(String group, String resource, List<String> names, List<String> urls) {
        String resourceText() {
            int slash = resource.indexOf('/');
            int end = slash < 0 ? resource.length() : slash;
            return resource.substring(0, end) + (group.isEmpty() ? "" : "." + group) + resource.substring(end);
        }
    }

    @Override
    public void describe(Resource role, Description out, Lookup lookup) {
        Map<Target, Set<String>> verbs = new LinkedHashMap<>();
        for (JsonObject rule : role.json().objects("rules")) {
            targets(rule)
                    .forEach(target -> verbs.computeIfAbsent(target, unused -> new LinkedHashSet<>())
                            .addAll(rule.strings("verbs")));
        }
        Description table = out.field("Name", role.name())
                .metadata(role)
                .section("PolicyRule")
                .header("Resources", "Non-Resource URLs", "Resource Names", "Verbs");
        verbs.entrySet().stream()
                .sorted(Comparator.comparing(RoleDescriber::sortKey))
                .forEach(row -> table.row(
                        row.getKey().resourceText(),
                        Description.slice(row.getKey().urls()),
                        Description.slice(row.getKey().names()),
                        Description.slice(List.copyOf(row.getValue()))));
    }

    private static List<Target> targets(JsonObject rule) {
        List<Target> targets = new ArrayList<>();
        for (String group : rule.strings("apiGroups")) {
            for (String resource : rule.strings("resources")) {
                if (!rule.has("resourceNames")) {
                    targets.add(new Target(group, resource, List.of(), List.of()));
                }
                rule.strings("resourceNames")
                        .forEach(name -> targets.add(new Target(group, resource, List.of(name), List.of())));
            }
        }
        rule.strings("nonResourceURLs").forEach(url -> targets.add(new Target("", "", List.of(), List.of(url))));
        return targets;
    }

    /** kubectl sorts by the text of a rule's Go value, which starts with its verbs. */
    private static String sortKey(Map.Entry<Target, Set<String>> row) {
        Target target = row.getKey();
        return Stream.of(
                        List.copyOf(row.getValue()),
                        target.urls().isEmpty() ? List.of(target.group()) : List.<String>of(),
                        List.of(target.resource()),
                        target.names(),
                        target.urls())
                .map(Description::slice)
                .collect(Collectors.joining(","));
    }

    @Override
    public boolean showsEvents() {
        return false;
    }
}
