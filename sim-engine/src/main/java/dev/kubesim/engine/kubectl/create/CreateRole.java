package dev.kubesim.engine.kubectl.create;

import com.google.common.base.Ascii;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Failure;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Discovery;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Subjects;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** {@code kubectl create role} and {@code create clusterrole}. */
final class CreateRole extends Generator {
    private static final Flag VERB = Flag.list("verb", "What may be done: get, list, create, ... or *.");
    private static final Flag RESOURCE = Flag.list("resource", "To which resources: pods, deployments.apps, pods/log.");
    private static final Flag RESOURCE_NAME =
            Flag.repeated("resource-name", "Only to the object of this name. May be repeated.");
    private static final Flag URL = Flag.list("non-resource-url", "To which paths, such as /healthz.");
    private static final Flag AGGREGATION =
            Flag.text("aggregation-rule", "Gather the rules of the ClusterRoles with these labels.");

    static final CreateRole NAMESPACED = new CreateRole(Kinds.ROLE);
    static final CreateRole CLUSTER_WIDE = new CreateRole(Kinds.CLUSTER_ROLE, URL, AGGREGATION);

    private CreateRole(Kind<?> kind, Flag... flags) {
        super(
                kind,
                CommandUsage.of(
                                Ascii.toLowerCase(kind.name()),
                                "NAME --verb=VERB --resource=RESOURCE",
                                "Create a " + kind.name())
                        .withExamples("reader --verb=get,list,watch --resource=pods")
                        .with(VERB, RESOURCE, RESOURCE_NAME)
                        .with(flags));
    }

    @Override
    JsonObject generate(Invocation invocation, Resource blank) {
        if (invocation.has(AGGREGATION)) {
            if (Stream.of(VERB, RESOURCE, RESOURCE_NAME, URL).anyMatch(invocation::has)) {
                throw new BadInputException(
                        "aggregation rule must be specified without nonResourceURLs, verbs, resources or resourceNames");
            }
            JsonObject selector = JsonObject.of("matchLabels", Pairs.labels(invocation.text(AGGREGATION)));
            return blank.json().with("aggregationRule", JsonObject.of("clusterRoleSelectors", List.of(selector)));
        }
        List<String> verbs = verbs(invocation);
        if (invocation.list(RESOURCE).isEmpty() && invocation.list(URL).isEmpty()) {
            throw new BadInputException(
                    invocation.arguments().accepts(URL)
                            ? "one of resource or nonResourceURL must be specified"
                            : "at least one resource must be specified");
        }
        List<String> names = invocation.list(RESOURCE_NAME).stream().distinct().toList();
        List<JsonObject> rules = new ArrayList<>();
        resourcesByGroup(invocation)
                .forEach((group, resources) ->
                        rules.add(JsonObject.of("verbs", verbs, "apiGroups", List.of(group), "resources", resources)
                                .withUnlessEmpty("resourceNames", names)));
        if (invocation.has(URL)) {
            rules.add(JsonObject.of("verbs", verbs, "nonResourceURLs", invocation.list(URL)));
        }
        return blank.json().with("rules", rules);
    }

    private static List<String> verbs(Invocation invocation) {
        List<String> verbs = invocation.list(VERB).contains("*")
                ? List.of("*")
                : invocation.list(VERB).stream().distinct().toList();
        if (verbs.isEmpty()) {
            throw new BadInputException("at least one verb must be specified");
        }
        verbs.stream()
                .filter(verb -> invocation.has(RESOURCE) && !Subjects.RESOURCE_VERBS.contains(verb))
                .forEach(verb -> invocation.remark("Warning: '" + verb + "' is not a standard resource verb"));
        return verbs;
    }

    private static SortedMap<String, Set<String>> resourcesByGroup(Invocation invocation) {
        SortedMap<String, Set<String>> groups = new TreeMap<>();
        for (String word : invocation.list(RESOURCE)) {
            Cut subresource = Cut.at('/', word);
            Cut spelled = Cut.at('.', subresource.before());
            // Impersonation is granted on these, though the server has no such objects.
            boolean isNotServed = List.of("*", "users", "groups", "userextras", "uids", "signers")
                    .contains(spelled.before());
            Optional<Kind<?>> kind = isNotServed
                    ? Optional.empty()
                    : Optional.of(invocation
                            .discovery()
                            .find(subresource.before())
                            .orElseThrow(() -> new Failure(Discovery.noSuchTypeInGroup(subresource.before()), 1))
                            .kind());
            groups.computeIfAbsent(kind.map(Kind::group).orElse(spelled.after()), _group -> new LinkedHashSet<>())
                    .add(kind.map(Kind::plural).orElse(spelled.before())
                            + (subresource.found() ? "/" + subresource.after() : ""));
        }
        return groups;
    }

    @Override
    String refusalPrefix() {
        return "";
    }
}
