package dev.kubesim.engine.apiserver.fields;

import com.google.common.collect.Lists;
import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.WellKnown;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Merges a manager's configuration into an object, and settles who owns what afterwards. */
public record ServerSideApply(FieldManager manager, boolean force) {
    private static final String KUBECTL = "kubectl";

    /** Nobody owns an object's name, yet its metadata stay when their last owned field goes. */
    private static final JsonObject IDENTITY = JsonObject.of("f:metadata", JsonObject.of("f:name", FieldSet.MEMBER));

    /**
     * The object after the apply, not yet decoded or defaulted.
     *
     * @param live the empty object if there is none yet
     * @throws ApiException if it would change a field of another manager's, unless forced
     */
    public JsonObject apply(JsonObject live, JsonObject configuration) {
        Schema schema = manager.schema();
        Ownership mine = Ownership.begin(
                manager.name(), Ownership.APPLY, configuration.string("apiVersion"), manager.subresource());
        JsonObject claimed = claimedBy(configuration);
        List<JsonObject> owned = Lists.newArrayList(IDENTITY);
        Optional.ofNullable(claimed).ifPresent(owned::add);
        List<Ownership> others = new ArrayList<>();
        for (Ownership owner : ownersOf(live)) {
            if (owner.is(manager.name(), Ownership.APPLY, manager.subresource())) {
                mine = owner;
            } else {
                others.add(owner);
                Optional.ofNullable(owner.fields()).ifPresent(owned::add);
            }
        }
        JsonObject merged = Configuration.prune(
                        schema,
                        Configuration.merge(schema, live, configuration),
                        mine.fields(),
                        FieldSet.unionOf(owned))
                .asObject();
        Difference difference = Difference.ofObjects(schema, live, merged);
        if (!force) {
            Conflicts.refuseAny(others, FieldSet.minus(difference.written(), appliedClientSide(live)));
        }
        others.replaceAll(owner -> owner.withFields(
                FieldSet.minus(FieldSet.minus(owner.fields(), difference.written()), difference.removed())));
        others.add((difference.isEmpty() && !live.isEmpty() ? mine : mine.at(manager.nowMillis())).withFields(claimed));
        return FieldManager.withOwners(withLastApplied(merged, configuration), others);
    }

    private @Nullable JsonObject claimedBy(JsonObject configuration) {
        return Configuration.fieldsOf(manager.schema(), Difference.withoutUnowned(configuration), false);
    }

    private List<Ownership> ownersOf(JsonObject live) {
        List<Ownership> owners = Ownership.of(live);
        return owners.isEmpty() && !live.isEmpty()
                ? Ownership.of(new FieldManager(manager.schema(), "before-first-apply", "", manager.nowMillis())
                        .recordUpdate(JsonObject.EMPTY, live))
                : owners;
    }

    /** kubectl may take over, without a conflict, what its own client-side apply set and nobody has changed since. */
    private @Nullable JsonObject appliedClientSide(JsonObject live) {
        String text = new Resource(live).annotations().string(WellKnown.LAST_APPLIED);
        if (!manager.name().equals(KUBECTL) || text.isEmpty()) {
            return null;
        }
        try {
            JsonObject last = JsonText.parse(text).asObject();
            Difference since = Difference.ofObjects(manager.schema(), last, live);
            return FieldSet.minus(FieldSet.minus(claimedBy(last), since.written()), since.removed());
        } catch (BadInputException e) {
            // Anyone can write that annotation. One that is not JSON excuses no conflict.
            return null;
        }
    }

    /** Keeping the annotation current lets a user go back to client-side apply. */
    private JsonObject withLastApplied(JsonObject merged, JsonObject configuration) {
        if (!manager.name().equals(KUBECTL)
                || !new Resource(merged).annotations().has(WellKnown.LAST_APPLIED)) {
            return merged;
        }
        JsonObject applied = configuration.update(
                "metadata",
                metadata -> metadata.updateIfPresent(
                        "annotations", annotations -> annotations.without(WellKnown.LAST_APPLIED)));
        return merged.update(
                "metadata",
                metadata -> metadata.update(
                        "annotations", annotations -> annotations.with(WellKnown.LAST_APPLIED, applied + "\n")));
    }
}
