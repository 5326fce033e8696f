package dev.kubesim.engine.apiserver.rules;

import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.ObjectKey;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A write on its way through the pipeline.
 *
 * @param subresource "" for the object itself
 * @param old the stored object; null on creation
 * @param warnings takes the texts of Warning headers
 */
public record Write(
        Operation operation,
        Kind<?> kind,
        String subresource,
        ObjectKey key,
        @Nullable JsonObject old,
        UserInfo user,
        boolean dryRun,
        StoreReader store,
        Kernel kernel,
        Consumer<String> warnings) {
    /** As admission names them. */
    public enum Operation {
        CREATE,
        UPDATE,
        DELETE,
        CONNECT
    }
}
