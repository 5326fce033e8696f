package dev.kubesim.engine.apiserver.admission;

import dev.kubesim.engine.apiserver.rules.AdmissionPlugin;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Turns a Pod's PriorityClass into a number and a preemption policy, allows one default class, and keeps the system's. */
final class Priority implements AdmissionPlugin {
    private static final JsonObject NO_CLASS = JsonObject.of("value", 0, "preemptionPolicy", "PreemptLowerPriority");

    @Override
    public boolean handles(Write write) {
        return write.subresource().isEmpty()
                && (write.kind().equals(Kinds.PRIORITY_CLASS)
                        || (write.kind().equals(Kinds.POD) && write.operation() != Write.Operation.DELETE));
    }

    @Override
    public JsonObject mutate(JsonObject object, Write write) {
        if (!write.kind().equals(Kinds.POD)) {
            return object;
        }
        JsonObject old = write.old();
        return object.with(
                "spec", old == null ? resolved(object, write) : kept(object.object("spec"), old.object("spec")));
    }

    @Override
    public void validate(JsonObject object, Write write) {
        if (write.operation() == Write.Operation.DELETE) {
            if (write.key().name().startsWith("system-")) {
                throw Writes.forbidden(object, write, "this is a system priority class and cannot be deleted");
            }
        } else if (object.bool("globalDefault")) {
            Optional<Resource> other = defaultClass(write)
                    .filter(found -> write.old() == null || !found.key().equals(write.key()));
            if (other.isPresent()) {
                throw Writes.forbidden(
                        object,
                        write,
                        "PriorityClass " + other.get().name()
                                + " is already marked as default. Only one default can exist");
            }
        }
    }

    private static JsonObject kept(JsonObject spec, JsonObject old) {
        JsonObject kept = spec;
        for (String key : List.of("priority", "preemptionPolicy")) {
            kept = old.has(key) ? kept.withDefault(key, old.get(key)) : kept;
        }
        return kept;
    }

    private static JsonObject resolved(JsonObject pod, Write write) {
        JsonObject spec = pod.object("spec");
        String name = spec.string("priorityClassName");
        JsonObject chosen = name.isEmpty()
                ? defaultClass(write).map(Resource::json).orElse(NO_CLASS)
                : write.store()
                        .find(Kinds.PRIORITY_CLASS, ObjectKey.clusterScoped(name))
                        .orElseThrow(
                                () -> Writes.forbidden(pod, write, "no PriorityClass with name " + name + " was found"))
                        .json();
        int value = chosen.integer("value");
        if (spec.integer("priority", value) != value) {
            throw Writes.forbidden(
                    pod,
                    write,
                    "the integer value of priority (" + spec.integer("priority")
                            + ") must not be provided in pod spec; priority admission controller computed " + value
                            + " from the given PriorityClass name");
        }
        Json policy =
                chosen.has("preemptionPolicy") ? chosen.get("preemptionPolicy") : NO_CLASS.get("preemptionPolicy");
        if (spec.has("preemptionPolicy") && !spec.get("preemptionPolicy").equals(policy)) {
            throw Writes.forbidden(
                    pod,
                    write,
                    "the string value of PreemptionPolicy (" + spec.string("preemptionPolicy")
                            + ") must not be provided in pod spec; priority admission controller computed "
                            + policy.asText() + " from the given PriorityClass name");
        }
        return spec.with("priority", value)
                .with("preemptionPolicy", policy)
                .withUnlessEmpty("priorityClassName", new Resource(chosen).name());
    }

    private static Optional<Resource> defaultClass(Write write) {
        return write.store().list(Kinds.PRIORITY_CLASS).stream()
                .filter(found -> found.json().bool("globalDefault"))
                .min(Comparator.comparingInt(found -> found.json().integer("value")));
    }
}
