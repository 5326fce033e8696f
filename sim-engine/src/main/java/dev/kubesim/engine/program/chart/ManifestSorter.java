package dev.kubesim.engine.program.chart;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.template.GoMap;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Cuts what templates printed into manifests and hooks, and puts them in helm's order of kinds. */
public final class ManifestSorter {
    private static final List<String> INSTALL_ORDER = words("""
            PriorityClass Namespace NetworkPolicy ResourceQuota LimitRange PodSecurityPolicy PodDisruptionBudget
            ServiceAccount Secret SecretList ConfigMap StorageClass PersistentVolume PersistentVolumeClaim
            CustomResourceDefinition ClusterRole ClusterRoleList ClusterRoleBinding ClusterRoleBindingList Role RoleList
            RoleBinding RoleBindingList Service DaemonSet Pod ReplicationController ReplicaSet Deployment
            HorizontalPodAutoscaler StatefulSet Job CronJob IngressClass Ingress APIService MutatingWebhookConfiguration
            ValidatingWebhookConfiguration""");
    private static final List<String> EVENTS = words(
            "pre-install post-install pre-delete post-delete pre-upgrade post-upgrade pre-rollback post-rollback test");
    private static final StructType HEAD = new StructType(
            "util.SimpleHead",
            ImmutableMap.of(
                    "apiVersion",
                    "string",
                    "kind",
                    "string",
                    "metadata",
                    new StructType(
                            "struct { Name string \"json:\\\"name\\\"\"; Annotations map[string]string \"json:\\\"annotations\\\"\" }",
                            ImmutableMap.of("name", "string", "annotations", GoMap.OF_STRINGS))));
    private static final CharMatcher SPACE = CharMatcher.whitespace();

    static final Comparator<Manifest> INSTALLING = Comparator.comparing(Manifest::kind, byKind(INSTALL_ORDER));

    private ManifestSorter() {}

    /** The documents that are not empty. Helm cuts at every line that starts with "---", and drops the space around it. */
    public static List<String> split(String text) {
        List<String> pieces = Splitter.on("\n---").splitToList("\n" + SPACE.trimLeadingFrom(text));
        List<String> documents = new ArrayList<>();
        boolean followsSeparator = false;
        for (int index = 1 - Math.min(1, pieces.get(0).length()); index < pieces.size(); index++) {
            String piece = pieces.get(index);
            boolean isLast = index == pieces.size() - 1;
            // The space after one separator takes the newline that the next would need, so that one stays as text.
            String document = followsSeparator ? "---" + piece : SPACE.trimLeadingFrom(piece);
            followsSeparator = document.isEmpty();
            if (!followsSeparator) {
                documents.add(isLast ? document : SPACE.trimTrailingFrom(document));
            }
        }
        return documents;
    }

    /** The order of kinds in which a release's objects are deleted. */
    public static Comparator<String> uninstalling() {
        List<String> order = new ArrayList<>(Lists.reverse(INSTALL_ORDER));
        order.remove("Service");
        order.add(order.indexOf("CronJob"), "Service");
        return byKind(order);
    }

    /** Adds a document to the one list or the other. A hook for an event that helm does not know is dropped. */
    static void read(
            String path, String document, List<Manifest> manifests, List<ChartHook> hooks, ChartHost host, Work work) {
        JsonObject head = head(path, document, work);
        Manifest manifest = manifest(path, document, head);
        JsonObject annotations = head.at("metadata", "annotations");
        if (!annotations.has("helm.sh/hook")) {
            manifests.add(manifest);
            return;
        }
        List<String> events = listed(annotations, "helm.sh/hook").stream()
                .map(event -> event.equals("test-success") ? "test" : event)
                .toList();
        if (!EVENTS.containsAll(events)) {
            HelmLog.log(host, "INFO", "skipping unknown hooks", "hookTypes", annotations.string("helm.sh/hook"));
            return;
        }
        Integer weight = Ints.tryParse(annotations.string("helm.sh/hook-weight").replaceFirst("^\\+", ""));
        hooks.add(new ChartHook(
                manifest,
                events,
                weight == null ? 0 : weight,
                listed(annotations, "helm.sh/hook-delete-policy"),
                listed(annotations, "helm.sh/hook-output-log-policy")));
    }

    private static JsonObject head(String path, String document, Work work) {
        try {
            return HEAD.parse(document, false, work);
        } catch (BadInputException e) {
            throw new BadInputException("YAML parse error on " + path + ": " + e.getMessage(), e);
        }
    }

    private static Manifest manifest(String path, String document, JsonObject head) {
        return new Manifest(
                path,
                document,
                head.string("apiVersion"),
                head.string("kind"),
                head.object("metadata").string("name"));
    }

    private static List<String> listed(JsonObject annotations, String key) {
        return annotations.has(key)
                ? Splitter.on(',').trimResults().splitToList(Ascii.toLowerCase(annotations.string(key)))
                : List.of();
    }

    /** Kinds that are not listed come last, by name. */
    private static Comparator<String> byKind(List<String> order) {
        Map<String, Integer> ranks = new TreeMap<>();
        order.forEach(kind -> ranks.put(kind, ranks.size()));
        return Comparator.<String>comparingInt(kind -> ranks.getOrDefault(kind, ranks.size()))
                .thenComparing(Comparator.naturalOrder());
    }

    private static List<String> words(String text) {
        return Splitter.on(CharMatcher.whitespace()).splitToList(text);
    }
}
