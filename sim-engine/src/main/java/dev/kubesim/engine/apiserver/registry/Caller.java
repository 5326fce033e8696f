package dev.kubesim.engine.apiserver.registry;

import dev.kubesim.engine.apiserver.UserInfo;
import java.util.List;
import java.util.function.Consumer;

/**
 * Who asks for a write, and how.
 *
 * @param isComponent a simulated component, as against a user or a user's program
 * @param warnings takes the texts of Warning headers
 */
public record Caller(
        UserInfo user, String fieldManager, boolean isComponent, boolean dryRun, Consumer<String> warnings) {
    /** The API server acting on its own. */
    public static final Caller SERVER =
            component(new UserInfo("system:apiserver", List.of("system:masters")), "kube-apiserver");

    public static Caller component(UserInfo user, String fieldManager) {
        return new Caller(user, fieldManager, true, false, warning -> {});
    }

    public Caller asDryRun() {
        return new Caller(user, fieldManager, isComponent, true, warnings);
    }
}
