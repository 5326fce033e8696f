package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.text.Work;
import java.util.List;

/** How a describer reads related objects, with the rights of whoever asked. A refusal is an {@code ApiException}. */
public interface Lookup {
    long now();

    Work work();

    JsonObject get(Kind<?> kind, ObjectKey key);

    List<JsonObject> list(Kind<?> kind, String namespace, String labelSelector, String fieldSelector);

    /** What may not be read is left out of a description, as kubectl leaves it out. */
    default List<JsonObject> listIfAllowed(Kind<?> kind, String namespace, String labelSelector, String fieldSelector) {
        try {
            return list(kind, namespace, labelSelector, fieldSelector);
        } catch (ApiException refused) {
            return List.of();
        }
    }
}
