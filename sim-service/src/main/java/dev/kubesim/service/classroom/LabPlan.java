package dev.kubesim.service.classroom;

import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.service.storage.Assignment;
import dev.kubesim.service.storage.ClockSetting;
import dev.kubesim.service.storage.Standing;
import org.jspecify.annotations.Nullable;

/** What each of an assignment's labs is made from, apart from its starting state. */
@Stored("class-plan")
public record LabPlan(
        Assignment assignment,
        Settings settings,
        ClockSetting clock,
        @Nullable Long ttlSeconds,
        Standing standing) {}
