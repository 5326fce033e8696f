package dev.kubesim.service.storage;

import dev.kubesim.engine.kernel.Stored;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The scenario that a lab runs.
 *
 * @param hash of the pinned file; "" in a copy that is held to what the scenario allows, and is not graded
 * @param allow which of "chaos", "diagnosis" and "export" its student may use
 */
@Stored("assignment")
public record Assignment(
        String scenario,
        String hash,
        List<String> allow,
        @Nullable String className) {
    public boolean isGraded() {
        return !hash.isEmpty();
    }

    public Assignment ungraded() {
        return new Assignment(scenario, "", allow, className);
    }

    public Assignment inClass(@Nullable String name) {
        return new Assignment(scenario, hash, allow, name);
    }
}
