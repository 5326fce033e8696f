package dev.kubesim.engine.apiserver.rbac;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Function;

/** The roles and bindings that every cluster starts with. They are read once, and all simulations share them. */
public final class DefaultRoles {
    private static final List<JsonObject> OBJECTS = load();

    private DefaultRoles() {}

    /** With their names, labels and annotations, but none of the metadata that the server assigns. */
    public static List<JsonObject> objects() {
        return OBJECTS;
    }

    private static List<JsonObject> load() {
        try (InputStream in = requireNonNull(DefaultRoles.class.getResourceAsStream("default-roles.json"))) {
            return JsonText.parse(new String(in.readAllBytes(), UTF_8))
                    .asArray()
                    .view(Function.identity());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
