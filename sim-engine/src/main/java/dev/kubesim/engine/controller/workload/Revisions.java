package dev.kubesim.engine.controller.workload;

import com.google.common.collect.Streams;
import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Metadata;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Workload;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The ControllerRevisions of a StatefulSet or a DaemonSet: one for each template that it has had. */
public final class Revisions {
    /** One template in a history. */
    public record Revision(JsonObject json) implements KubeObject {
        public long number() {
            return json.longInteger("revision", 0);
        }

        public JsonObject template() {
            return json.at("data", "spec", "template").without("$patch");
        }
    }

    public static final Kind<Revision> KIND = Kinds.CONTROLLER_REVISION.as(Revision::new);

    private static final int MAX_NAME_PREFIX = 223;

    private final Workload owner;
    private final Api api;
    private final List<Revision> history;
    private final Revision latest;
    private int collisions;

    /** Makes the present template the latest revision, by creating or by renumbering one. */
    public Revisions(Workload owner, String hashLabel, Api api) {
        this.owner = owner;
        this.api = api;
        this.collisions = owner.status().integer("collisionCount");
        this.history = new ArrayList<>(Ownership.claim(owner, KIND, api));
        history.sort(Comparator.comparingLong(Revision::number));
        Optional<Revision> known =
                Streams.findLast(history.stream().filter(old -> old.template().equals(owner.template())));
        known.ifPresent(history::remove);
        long next = history.stream().mapToLong(Revision::number).max().orElse(0) + 1;
        this.latest = known.map(old ->
                        old.number() >= next ? old : api.update(KIND, old.json().with("revision", next)))
                .orElseGet(() -> create(hashLabel, next));
        if (known.filter(latest::equals).isEmpty()) {
            api.decide(
                    owner,
                    "Recorded its template as revision " + next + ", in " + latest.name(),
                    JsonObject.of("revision", next, "controllerRevision", latest.name()));
        }
    }

    public Revision latest() {
        return latest;
    }

    public int collisions() {
        return collisions;
    }

    public Revision namedOrLatest(String name) {
        return history.stream()
                .filter(old -> old.name().equals(name))
                .findFirst()
                .orElse(latest);
    }

    /** Keeps those that are in use, and the newest revisionHistoryLimit of the others. */
    public void trim(Predicate<Revision> inUse) {
        List<Revision> unused = history.stream().filter(inUse.negate()).toList();
        int excess = unused.size() - Math.max(0, owner.spec().integer("revisionHistoryLimit", Integer.MAX_VALUE));
        unused.stream().limit(Math.max(0, excess)).forEach(old -> api.delete(KIND, old));
    }

    private Revision create(String hashLabel, long number) {
        String prefix = Texts.truncate(owner.name(), MAX_NAME_PREFIX, "") + "-";
        while (api.find(KIND, new ObjectKey(owner.namespace(), prefix + hash())).isPresent()) {
            collisions++;
        }
        JsonObject metadata = Metadata.controlledBy(owner)
                .with("name", prefix + hash())
                .with("labels", owner.template().at("metadata", "labels").with(hashLabel, hash()))
                .withUnlessEmpty("annotations", owner.annotations());
        // The data is a patch, which `kubectl rollout undo` applies as it is.
        JsonObject patch =
                JsonObject.of("spec", JsonObject.of("template", owner.template().with("$patch", "replace")));
        return api.create(KIND, KIND.newObject(metadata).with("data", patch).with("revision", number));
    }

    private String hash() {
        return TemplateHash.of(owner.template(), collisions);
    }
}
