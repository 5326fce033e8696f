package dev.kubesim.engine.apiserver.admission;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.rules.AdmissionPlugin;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import java.util.List;

/** Nothing is created in a namespace that is missing or being deleted, and the system's namespaces stay. */
final class NamespaceLifecycle implements AdmissionPlugin {
    private static final List<String> IMMORTAL = List.of("default", "kube-system", "kube-public");

    @Override
    public boolean handles(Write write) {
        return switch (write.operation()) {
            case CREATE -> write.kind().isNamespaced();
            case DELETE -> write.kind().equals(Kinds.NAMESPACE);
            case UPDATE, CONNECT -> false;
        };
    }

    @Override
    public JsonObject mutate(JsonObject object, Write write) {
        if (write.operation() == Write.Operation.DELETE) {
            if (IMMORTAL.contains(write.key().name())) {
                throw Writes.forbidden(object, write, "this namespace may not be deleted");
            }
            return object;
        }
        String name = write.key().namespace();
        Resource namespace = write.store()
                .find(Kinds.NAMESPACE, ObjectKey.clusterScoped(name))
                .orElseThrow(() -> ApiException.notFound(Kinds.NAMESPACE, name));
        if (namespace.isTerminating()) {
            JsonObject cause = JsonObject.of(
                    "reason",
                    "NamespaceTerminating",
                    "message",
                    "namespace " + name + " is being terminated",
                    "field",
                    "metadata.namespace");
            throw new ApiException(Writes.forbidden(
                            object,
                            write,
                            "unable to create new content in namespace " + name + " because it is being terminated")
                    .status()
                    .update("details", details -> details.with("causes", List.of(cause))));
        }
        return object;
    }
}
