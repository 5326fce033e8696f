package dev.kubesim.service.classroom;

import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.service.storage.Assignment;
import dev.kubesim.service.storage.ClockSetting;
import dev.kubesim.service.storage.Standing;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A class, without its students. */
record ClassRecord(UUID id, String tenant, String name, long createdMillis, Plan plan) {
    /** What each student's lab is made from, apart from its starting state. */
    @Stored("class-plan")
    record Plan(
            Assignment assignment,
            Settings settings,
            ClockSetting clock,
            @Nullable Long ttlSeconds,
            Standing standing) {}
}
