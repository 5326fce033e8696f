package dev.kubesim.engine.scheduler.plugins;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.NodeAffinity;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.scheduler.framework.Changes;
import dev.kubesim.engine.scheduler.framework.ClusterView;
import dev.kubesim.engine.scheduler.framework.FilterPlugin;
import dev.kubesim.engine.scheduler.framework.NodeFilter;
import dev.kubesim.engine.scheduler.framework.NodeInfo;
import dev.kubesim.engine.scheduler.framework.NodeScorer;
import dev.kubesim.engine.scheduler.framework.Normalization;
import dev.kubesim.engine.scheduler.framework.PodInfo;
import dev.kubesim.engine.scheduler.framework.ScorePlugin;
import dev.kubesim.engine.scheduler.framework.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** The nodeSelector and required node affinity exclude nodes; preferred node affinity ranks them. */
final class NodeAffinityPlugin implements FilterPlugin, ScorePlugin {
    private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";

    @Override
    public String name() {
        return "NodeAffinity";
    }

    @Override
    public NodeFilter filterFor(PodInfo pod, ClusterView cluster) {
        JsonObject spec = pod.pod().spec();
        if (!restrictsNodes(spec)) {
            return NodeFilter.SKIP;
        }
        Optional<SortedSet<String>> named = namedNodes(spec);
        if (named.filter(Set::isEmpty).isPresent()) {
            return new NodeFilter.Rejection("pod affinity terms conflict");
        }
        return new NodeFilter() {
            @Override
            public Verdict check(NodeInfo node) {
                return NodeAffinity.allows(spec, node.node())
                        ? Verdict.FITS
                        : Verdict.unresolvable(
                                "node(s) didn't match Pod's node affinity/selector", () -> mismatch(spec, node.node()));
            }

            @Override
            public Optional<SortedSet<String>> onlyNodes() {
                return named;
            }
        };
    }

    static boolean restrictsNodes(JsonObject spec) {
        return !spec.object("nodeSelector").isEmpty()
                || spec.at("affinity", "nodeAffinity").has(REQUIRED);
    }

    /** A DaemonSet pins each Pod by name, and checking every node for each would be quadratic. */
    private static Optional<SortedSet<String>> namedNodes(JsonObject spec) {
        List<JsonObject> terms = spec.at("affinity", "nodeAffinity", REQUIRED).objects("nodeSelectorTerms");
        SortedSet<String> names = new TreeSet<>();
        for (JsonObject term : terms) {
            Optional<Set<String>> ofTerm = term.objects("matchFields").stream()
                    .filter(field -> field.string("key").equals("metadata.name")
                            && field.string("operator").equals("In"))
                    .<Set<String>>map(field -> new TreeSet<>(field.strings("values")))
                    .reduce(Sets::intersection);
            if (ofTerm.isEmpty()) {
                return Optional.empty();
            }
            names.addAll(ofTerm.get());
        }
        return terms.isEmpty() ? Optional.empty() : Optional.of(names);
    }

    private static String mismatch(JsonObject spec, Node node) {
        List<LabelSelector.Requirement> unmet =
                LabelSelector.fromLabels(spec.object("nodeSelector")).requirements().stream()
                        .filter(requirement -> !requirement.matches(node.labels()))
                        .toList();
        if (!unmet.isEmpty()) {
            return "the node lacks the labels " + unmet + " of the Pod's nodeSelector";
        }
        return "the node matches no required term of "
                + spec.at("affinity", "nodeAffinity", REQUIRED).objects("nodeSelectorTerms").stream()
                        .map(NodeAffinityPlugin::describe)
                        .toList();
    }

    private static String describe(JsonObject term) {
        Iterable<Json> expressions = Iterables.concat(term.array("matchExpressions"), term.array("matchFields"));
        return "{" + LabelSelector.from(JsonObject.of("matchExpressions", expressions)) + "}";
    }

    @Override
    public boolean isRelevant(Change change) {
        return Changes.ofNode(change, Node::labels);
    }

    @Override
    public boolean mayHelp(Change change, Pod pod) {
        return Changes.nodeNowPasses(change, node -> NodeAffinity.allows(pod.spec(), node));
    }

    @Override
    public int weight() {
        return 2;
    }

    @Override
    public Optional<NodeScorer> scorerFor(PodInfo pod, List<NodeInfo> feasible, ClusterView cluster) {
        List<JsonObject> preferences = pod.pod()
                .spec()
                .at("affinity", "nodeAffinity")
                .objects("preferredDuringSchedulingIgnoredDuringExecution");
        if (preferences.isEmpty()) {
            return Optional.empty();
        }
        Function<NodeInfo, Stream<JsonObject>> met = node -> preferences.stream()
                .filter(preference -> NodeAffinity.matchesTerm(preference.object("preference"), node.node()));
        return Optional.of(new NodeScorer(
                node -> met.apply(node)
                        .mapToLong(preference -> preference.integer("weight"))
                        .sum(),
                node -> "preferences met: "
                        + met.apply(node)
                                .map(preference ->
                                        describe(preference.object("preference")) + " +" + preference.integer("weight"))
                                .toList()));
    }

    @Override
    public Normalization normalization() {
        return Normalization.HIGHER_IS_BETTER;
    }
}
