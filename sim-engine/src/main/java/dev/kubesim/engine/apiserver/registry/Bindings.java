package dev.kubesim.engine.apiserver.registry;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.rules.FieldErrors;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import java.util.List;

/** The {@code pods/binding} subresource, the only way to give an existing Pod a node. */
final class Bindings {
    private static final Kind<Resource> BINDING = Kind.of("v1", "Binding", "pods/binding", true);

    private Bindings() {}

    static JsonObject create(Registry registry, ObjectKey key, JsonObject binding, Caller caller) {
        registry.admit(Write.Operation.CREATE, Kinds.POD, key, "binding", binding, caller);
        validate(binding.object("target"));
        Resource request = new Resource(binding);
        Pod pod = new Pod(registry.get(registry.catalog().of(Kinds.POD), key));
        requireBindable(pod, request.uid());

        JsonObject annotations = pod.annotations().withAll(request.annotations());
        JsonObject status = Condition.of("PodScheduled", true, "", "")
                .setIn(pod.status(), registry.kernel().now());
        JsonObject bound = pod.json()
                .with("metadata", pod.metadata().withUnlessEmpty("annotations", annotations))
                .with(
                        "spec",
                        pod.spec().with("nodeName", binding.object("target").get("name")))
                .with("status", status);
        registry.commit(Kinds.POD, key, registry.catalog().of(Kinds.POD).normalize(bound, pod.json()), caller);
        return Statuses.success().with("code", 201);
    }

    private static void validate(JsonObject target) {
        FieldErrors errors = new FieldErrors();
        if (!target.string("kind", "Node").equals("Node")) {
            errors.unsupported("target.kind", target.string("kind"), List.of("Node", "<empty>"));
        }
        if (target.string("name").isEmpty()) {
            errors.required("target.name", "");
        }
        errors.throwIfAny(BINDING, "");
    }

    private static void requireBindable(Pod pod, String uid) {
        String name = pod.name();
        if (!uid.isEmpty() && !uid.equals(pod.uid())) {
            throw Statuses.replaced(Kinds.POD, pod, uid);
        } else if (pod.isTerminating()) {
            throw ApiException.conflict(
                    BINDING, name, "pod " + name + " is being deleted, cannot be assigned to a host");
        } else if (pod.isBound()) {
            throw ApiException.conflict(
                    BINDING, name, "pod " + name + " is already assigned to node \"" + pod.nodeName() + "\"");
        } else if (!pod.spec().array("schedulingGates").isEmpty()) {
            throw ApiException.conflict(BINDING, name, "pod " + name + " has non-empty .spec.schedulingGates");
        }
    }
}
