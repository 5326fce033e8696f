package dev.kubesim.engine.apiserver;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.ObjectKey;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A component's client of the API server. Every write goes through the same defaults, admission and validation as
 * kubectl's, and a refusal is an {@link ApiException}. A write that changes nothing makes no revision.
 */
public interface Api extends StoreReader {
    <T extends KubeObject> T create(Kind<T> kind, JsonObject object);

    /** Conflicts if the object carries a resourceVersion that is no longer the latest. */
    <T extends KubeObject> T update(Kind<T> kind, JsonObject object);

    /** Writes the whole object through a subresource: "status", "finalize", "approval", ... */
    <T extends KubeObject> T updateSubresource(Kind<T> kind, String subresource, JsonObject object);

    /** Replaces the status of the latest version of the object. */
    <T extends KubeObject> T updateStatus(Kind<T> kind, KubeObject object, JsonObject status);

    /** Deletes this very object, by its UID, with default options. One that is already gone is no error. */
    void delete(Kind<?> kind, KubeObject object);

    /** The same with DeleteOptions, such as gracePeriodSeconds or propagationPolicy. */
    void delete(Kind<?> kind, KubeObject object, JsonObject options);

    /** Posts to a subresource: "binding", "eviction", "token". */
    JsonObject createSubresource(Kind<?> kind, ObjectKey key, String subresource, JsonObject body);

    /** The Scale of an object whose kind has that subresource. */
    JsonObject scaleOf(Kind<?> kind, ObjectKey key);

    void scale(Kind<?> kind, ObjectKey key, int replicas);

    /** Records a Normal Event. A repeat raises the count of the earlier one, as client-go's recorder does. */
    void recordNormal(KubeObject about, String reason, String message);

    void recordWarning(KubeObject about, String reason, String message);

    /** Records an Event about a part of an object, such as "spec.containers{web}". */
    void record(KubeObject about, String fieldPath, String type, String reason, String message);

    /** Emits a {@code decision} event from this component: what it did and why, with the numbers in the data. */
    void decide(KubeObject about, String message, JsonObject data);

    /**
     * Runs a controller's pass, and abandons it before a write once the step has written something and grown long. The
     * result is then empty, and the next pass finds what is left to do, as it would after a refusal.
     */
    <T> Optional<T> unlessLong(Supplier<T> pass);
}
