package dev.kubesim.engine.controller.workload;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.controller.Metadata;
import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;

/** Makes and deletes a workload's Pods, with the Events that Kubernetes records for each. */
public final class PodControl {
    private static final int MAX_NAME_PREFIX = 253;

    private PodControl() {}

    /** A Pod that is yet to be created, whose name the API server will generate from the owner's. */
    public static JsonObject fromTemplate(KubeObject owner, JsonObject template) {
        JsonObject given = template.object("metadata");
        String prefix = owner.name().length() < MAX_NAME_PREFIX ? owner.name() + "-" : owner.name();
        return Kinds.POD
                .newObject(Metadata.controlledBy(owner)
                        .with("generateName", prefix)
                        .withUnlessEmpty("labels", given.get("labels"))
                        .withUnlessEmpty("annotations", given.get("annotations"))
                        .withUnlessEmpty("finalizers", given.get("finalizers")))
                .with("spec", template.object("spec"));
    }

    /** A Pod or a template, with more labels. */
    public static JsonObject labelled(JsonObject object, JsonObject labels) {
        return object.update("metadata", metadata -> metadata.update("labels", old -> old.withAll(labels)));
    }

    public static Pod create(KubeObject owner, JsonObject pod, Api api) {
        try {
            Pod created = api.create(Kinds.POD, pod);
            api.recordNormal(owner, "SuccessfulCreate", "Created pod: " + created.name());
            return created;
        } catch (ApiException refusal) {
            if (!isNamespaceEnding(owner, api)) {
                api.recordWarning(owner, "FailedCreate", "Error creating: " + refusal.getMessage());
            }
            throw refusal;
        }
    }

    public static void delete(KubeObject owner, Pod pod, Api api) {
        try {
            api.delete(Kinds.POD, pod);
            api.recordNormal(owner, "SuccessfulDelete", "Deleted pod: " + pod.name());
        } catch (ApiException refusal) {
            api.recordWarning(owner, "FailedDelete", "Error deleting: " + refusal.getMessage());
            throw refusal;
        }
    }

    /** Says on the Pod that the cluster, not its own failure, is ending it. Jobs' failure policies read this. */
    public static Pod markDisrupted(Pod pod, String reason, String message, Api api) {
        JsonObject condition = Condition.of("DisruptionTarget", true, reason, message)
                .json()
                .withUnlessEmpty("observedGeneration", pod.generation());
        return api.updateStatus(Kinds.POD, pod, new Condition(condition).setIn(pod.status(), api.now()));
    }

    /** "1 Pod", "3 Pods". */
    public static String count(int pods) {
        return pods + (pods == 1 ? " Pod" : " Pods");
    }

    private static boolean isNamespaceEnding(KubeObject owner, Api api) {
        return api.find(Kinds.NAMESPACE, ObjectKey.clusterScoped(owner.namespace()))
                .filter(KubeObject::isTerminating)
                .isPresent();
    }
}
