package dev.kubesim.engine.verify.mutation;

import com.google.common.collect.Sets;
import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.cluster.Backstage;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.shell.terminal.HomeFiles;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a script left changed. Two scripts with equal effects are the same answer, however they are spelt.
 *
 * @param objects each as the student last wrote it, by {@link Target#nameOf}; empty for one that they deleted
 * @param files the hash of each in the student's home
 * @param hiddenSteps the steps whose effect cannot be seen in those, such as a command in a container
 */
public record Effect(
        SortedMap<String, JsonObject> objects, SortedMap<String, Integer> files, List<String> hiddenSteps) {
    static final String HOME = "./";

    /** In the place of a deleted file's hash. */
    static final int GONE = 0;

    private static final int MAX_FILES = 500;
    private static final List<String> BOOKKEEPING = List.of(
            "kubectl.kubernetes.io/last-applied-configuration",
            "kubernetes.io/change-cause",
            "deployment.kubernetes.io/revision");

    /** Follows one script's writes. */
    public static final class Recorder {
        private final Backstage lab;
        private final SortedMap<String, Integer> filesBefore;
        private final SortedMap<String, JsonObject> first = new TreeMap<>();
        private final SortedMap<String, JsonObject> last = new TreeMap<>();

        public Recorder(Backstage lab) {
            this.lab = lab;
            this.filesBefore = filesIn(lab.home());
            lab.onStudentsWrite(this::note);
        }

        private void note(Change change) {
            String name = Target.nameOf(change.kind(), change.key());
            first.putIfAbsent(name, essence(change.before(), false));
            boolean isForged = !change.isCreation() && change.changed(object -> object.get("status"));
            last.put(name, essence(change.after(), isForged));
        }

        public Effect finish(String script) {
            return new Effect(
                    changed(first, last, JsonObject.EMPTY),
                    changed(filesBefore, filesIn(lab.home()), GONE),
                    SolutionStep.allOf(script).stream()
                            .filter(SolutionStep::hasHiddenEffect)
                            .map(SolutionStep::wholeText)
                            .toList());
        }
    }

    public boolean isNone() {
        return objects.isEmpty() && files.isEmpty() && hiddenSteps.isEmpty();
    }

    private static <V> SortedMap<String, V> changed(SortedMap<String, V> before, SortedMap<String, V> after, V gone) {
        SortedMap<String, V> changed = new TreeMap<>();
        for (String key : Sets.union(before.keySet(), after.keySet())) {
            V now = after.getOrDefault(key, gone);
            if (!now.equals(before.getOrDefault(key, gone))) {
                changed.put(key, now);
            }
        }
        return changed;
    }

    /** Without what differs by the moment at which it was written. */
    private static JsonObject essence(@Nullable JsonObject json, boolean withStatus) {
        if (json == null || new Resource(json).isTerminating()) {
            return JsonObject.EMPTY;
        }
        Resource object = new Resource(json);
        JsonObject annotations = object.annotations();
        for (String key : BOOKKEEPING) {
            annotations = annotations.without(key);
        }
        return (withStatus ? json : json.without("status"))
                .updateIfPresent("spec", Effect::withoutClustersTaints)
                .with("metadata", JsonObject.of("labels", object.labels(), "annotations", annotations));
    }

    private static JsonObject withoutClustersTaints(JsonObject spec) {
        return spec.without("taints")
                .withUnlessEmpty(
                        "taints",
                        spec.objects("taints").stream()
                                .filter(taint -> !taint.string("key").startsWith("node.kubernetes.io/"))
                                .toList());
    }

    private static SortedMap<String, Integer> filesIn(HomeFiles home) {
        SortedMap<String, Integer> hashes = new TreeMap<>();
        Deque<String> paths = new ArrayDeque<>(List.of(HOME));
        for (int found = 0; !paths.isEmpty(); ) {
            String path = paths.removeFirst();
            try {
                if (!path.endsWith("/")) {
                    hashes.put(path, Arrays.hashCode(home.read(path).toArray()));
                    continue;
                }
                for (HomeFiles.Entry entry : home.list(path, "", MAX_FILES - found)) {
                    found++;
                    if (!entry.isLink() && !entry.name().equals(".bash_history")) {
                        paths.add(path + entry.name() + (entry.isFolder() ? "/" : ""));
                    }
                }
            } catch (BadInputException unreadable) {
                // The script has taken away the right to read it, which is an effect too.
                hashes.put(path, -1);
            }
        }
        return hashes;
    }
}
