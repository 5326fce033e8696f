package dev.kubesim.engine.controller.workload;

import com.google.common.collect.Streams;
import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Metadata;
import dev.kubesim.engine.model.ControllerRevision;
import dev.kubesim.engine.model.JsonObject;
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

    private static final int MAX_NAME_PREFIX = 223;

    private final Workload owner;
    private final Api api;
    private final List<ControllerRevision> history;
    private final ControllerRevision latest;
    private int collisions;

    /** Makes the present template the latest revision, by creating or by renumbering one. */
    public Revisions(Workload owner, String hashLabel, Api api) {
        this.owner = owner;
        this.api = api;
        this.collisions = owner.status().integer("collisionCount");
        this.history = new ArrayList<>(Ownership.claim(owner, ControllerRevision.KIND, api));
        history.sort(Comparator.comparingLong(ControllerRevision::number));
        Optional<ControllerRevision> known =
                Streams.findLast(history.stream().filter(old -> old.template().equals(owner.template())));
        known.ifPresent(history::remove);
        long next = history.stream().mapToLong(ControllerRevision::number).max().orElse(0) + 1;
        this.latest = known.map(old -> old.number() >= next
                        ? old
                        : api.update(ControllerRevision.KIND, old.json().with("revision", next)))
                .orElseGet(() -> create(hashLabel, next));
        if (known.filter(latest::equals).isEmpty()) {
            api.decide(
                    owner,
                    "Recorded its template as revision " + next + ", in " + latest.name(),
                    JsonObject.of("revision", next, "controllerRevision", latest.name()));
        }
    }

    public ControllerRevision latest() {
        return latest;
    }

    public int collisions() {
        return collisions;
    }

    public ControllerRevision namedOrLatest(String name) {
        return history.stream()
                .filter(old -> old.name().equals(name))
                .findFirst()
                .orElse(latest);
    }

    /** Keeps those that are in use, and the newest revisionHistoryLimit of the others. */
    public void trim(Predicate<ControllerRevision> inUse) {
        List<ControllerRevision> unused =
                history.stream().filter(inUse.negate()).toList();
        int excess = unused.size() - Math.max(0, owner.spec().integer("revisionHistoryLimit", Integer.MAX_VALUE));
        unused.stream().limit(Math.max(0, excess)).forEach(old -> api.delete(ControllerRevision.KIND, old));
    }

    private ControllerRevision create(String hashLabel, long number) {
        String prefix = Texts.truncate(owner.name(), MAX_NAME_PREFIX, "") + "-";
        while (api.find(ControllerRevision.KIND, new ObjectKey(owner.namespace(), prefix + hash()))
                .isPresent()) {
            collisions++;
        }
        JsonObject metadata = Metadata.controlledBy(owner)
                .with("name", prefix + hash())
                .with("labels", owner.template().at("metadata", "labels").with(hashLabel, hash()))
                .withUnlessEmpty("annotations", owner.annotations());
        // The data is a patch, which `kubectl rollout undo` applies as it is.
        JsonObject patch =
                JsonObject.of("spec", JsonObject.of("template", owner.template().with("$patch", "replace")));
        return api.create(
                ControllerRevision.KIND,
                ControllerRevision.KIND.newObject(metadata).with("data", patch).with("revision", number));
    }

    private String hash() {
        return TemplateHash.of(owner.template(), collisions);
    }
}
