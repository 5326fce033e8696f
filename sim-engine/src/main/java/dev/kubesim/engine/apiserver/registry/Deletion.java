package dev.kubesim.engine.apiserver.registry;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.custom.Definition;
import dev.kubesim.engine.apiserver.rules.FieldErrors;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.Durations;
import dev.kubesim.engine.text.Timestamps;
import java.util.ArrayList;
import java.util.List;

/** The deletion of one object: at once, or by marking it for a grace period and its finalizers. */
public final class Deletion {
    private static final String ORPHAN = "orphan";
    private static final String FOREGROUND = "foregroundDeletion";
    private static final String GRACE = "deletionGracePeriodSeconds";

    /** @param isGone false while the object is still terminating */
    public record Result(JsonObject object, boolean isGone) {}

    private final Registry registry;
    private final ResourceType type;
    private final Kind<Resource> kind;
    private final JsonObject options;
    private final Caller caller;

    Deletion(Registry registry, ResourceType type, JsonObject options, Caller caller) {
        this.registry = registry;
        this.type = type;
        this.kind = type.kind();
        this.options = options;
        this.caller = options.array("dryRun").isEmpty() ? caller : caller.asDryRun();
    }

    /** Whether nothing holds a terminating object any more. */
    static boolean isComplete(Kind<?> kind, KubeObject object) {
        return object.isTerminating() && object.metadata().longInteger(GRACE, 0) == 0 && !isHeld(kind, object);
    }

    private static boolean isHeld(Kind<?> kind, KubeObject object) {
        return !object.finalizers().isEmpty()
                || (kind.equals(Kinds.NAMESPACE)
                        && !object.spec().array("finalizers").isEmpty());
    }

    Result run(JsonObject stored) {
        Resource old = new Resource(stored);
        checkOptions();
        checkPreconditions(old);
        Write write = registry.describe(Write.Operation.DELETE, kind, "", old.key(), stored, caller);
        registry.admission().validate(registry.admission().mutate(stored, write), write);

        Resource held = new Resource(
                stored.update("metadata", metadata -> metadata.withUnlessEmpty("finalizers", finalizers(old))));
        if (!kind.equals(Kinds.POD) && !isHeld(kind, held)) {
            return new Result(registry.commitRemoval(type, stored, caller), true);
        }
        JsonObject marked = marked(held);
        JsonObject current = marked.equals(stored) ? stored : registry.commit(kind, old.key(), marked, caller);
        return isComplete(kind, new Resource(current))
                ? new Result(registry.commitRemoval(type, current, caller), true)
                : new Result(current, false);
    }

    private void checkOptions() {
        FieldErrors errors = new FieldErrors();
        String policy = options.string("propagationPolicy");
        if (options.has("orphanDependents") && options.has("propagationPolicy")) {
            errors.invalid("propagationPolicy", policy, "orphanDependents and deletionPropagation cannot be both set");
        }
        if (options.has("propagationPolicy")
                && !List.of("Foreground", "Background", "Orphan").contains(policy)) {
            errors.unsupported("propagationPolicy", policy, List.of("Foreground", "Background", "Orphan", "nil"));
        }
        if (!errors.isEmpty()) {
            errors.throwIfAny(Kind.of("meta.k8s.io/v1", "DeleteOptions", "deleteoptions", false), "");
        }
    }

    private void checkPreconditions(Resource old) {
        JsonObject preconditions = options.object("preconditions");
        String uid = preconditions.string("uid", old.uid());
        String version = preconditions.string("resourceVersion", old.resourceVersion());
        if (!uid.equals(old.uid())) {
            throw failedPrecondition(old, "UID", uid, old.uid(), "deleted and then recreated");
        } else if (!version.equals(old.resourceVersion())) {
            throw failedPrecondition(old, "ResourceVersion", version, old.resourceVersion(), "modified");
        }
    }

    private ApiException failedPrecondition(Resource old, String field, String wanted, String found, String guess) {
        // Kubernetes names the kind here, where it names the resource everywhere else.
        return ApiException.conflict(
                Kind.of(kind.apiVersion(), kind.name(), kind.name(), kind.isNamespaced()),
                old.name(),
                "the " + field + " in the precondition (" + wanted + ") does not match the " + field + " in record ("
                        + found + "). The object might have been " + guess);
    }

    /** The object's finalizers, with the one by which the garbage collector carries out the cascade. */
    private List<String> finalizers(Resource old) {
        if (old.metadata().longInteger(GRACE, 0) > 0 && !options.has("gracePeriodSeconds")) {
            return old.finalizers();
        }
        String cascade = cascadeFinalizer(old);
        List<String> finalizers = new ArrayList<>(old.finalizers());
        finalizers.removeIf(name -> (name.equals(ORPHAN) || name.equals(FOREGROUND)) && !name.equals(cascade));
        if (!cascade.isEmpty() && !finalizers.contains(cascade)) {
            finalizers.add(cascade);
        }
        if (kind.equals(Kinds.CUSTOM_RESOURCE_DEFINITION)
                && !old.isTerminating()
                && !finalizers.contains(Definition.FINALIZER)) {
            finalizers.add(Definition.FINALIZER);
        }
        return finalizers;
    }

    private String cascadeFinalizer(Resource old) {
        if (kind.equals(Kinds.EVENT)) {
            return "";
        } else if (options.has("orphanDependents")) {
            return options.bool("orphanDependents") ? ORPHAN : "";
        }
        return switch (options.string("propagationPolicy")) {
            case "Orphan" -> ORPHAN;
            case "Foreground" -> FOREGROUND;
            case "Background" -> "";
            default ->
                old.finalizers().stream()
                        .filter(name -> name.equals(ORPHAN) || name.equals(FOREGROUND))
                        .findFirst()
                        .orElseGet(this::defaultCascadeFinalizer);
        };
    }

    /** The two oldest workloads keep their Pods unless the client says otherwise. */
    private String defaultCascadeFinalizer() {
        if (kind.equals(Kinds.JOB)) {
            caller.warnings()
                    .accept("child pods are preserved by default when jobs are deleted; set"
                            + " propagationPolicy=Background to remove them or set propagationPolicy=Orphan to"
                            + " suppress this warning");
        }
        return kind.equals(Kinds.JOB) || kind.equals(Kinds.REPLICATION_CONTROLLER) ? ORPHAN : "";
    }

    private JsonObject marked(Resource object) {
        if (object.isTerminating()) {
            return object.json().update("metadata", this::withShorterGrace);
        }
        long now = registry.kernel().now();
        long grace = kind.equals(Kinds.POD) ? graceOf(new Pod(object.json())) : 0;
        JsonObject metadata =
                object.metadata().with("deletionTimestamp", Timestamps.format(now + Durations.millisOfSeconds(grace)));
        if (kind.equals(Kinds.NAMESPACE)) {
            return object.json()
                    .with("metadata", metadata)
                    .update("status", status -> status.with("phase", "Terminating"));
        } else if (kind.equals(Kinds.CUSTOM_RESOURCE_DEFINITION)) {
            return new Definition(object.json().with("metadata", metadata)).markedTerminating(now);
        }
        return object.json().with("metadata", SystemMetadata.withNextGeneration(metadata.with(GRACE, grace)));
    }

    /** No kubelet has anything to stop for a Pod that is unscheduled or finished. */
    private long graceOf(Pod pod) {
        return pod.isBound() && !pod.isFinished()
                ? requestedGrace(pod.spec().longInteger("terminationGracePeriodSeconds", 0))
                : 0;
    }

    private long requestedGrace(long absent) {
        long seconds = options.longInteger("gracePeriodSeconds", absent);
        return seconds < 0 ? 1 : seconds;
    }

    /** A second deletion may shorten the grace period, which still counts from the first. */
    private JsonObject withShorterGrace(JsonObject metadata) {
        long current = metadata.longInteger(GRACE, 0);
        long grace = requestedGrace(current);
        if (grace >= current) {
            return metadata;
        }
        long now = registry.kernel().now();
        long deadline = metadata.time("deletionTimestamp").orElse(now)
                - Durations.millisOfSeconds(current)
                + Durations.millisOfSeconds(grace);
        return metadata.with("deletionTimestamp", Timestamps.format(Math.max(deadline, now)))
                .with(GRACE, deadline < now && grace != 0 ? 1 : grace);
    }
}
