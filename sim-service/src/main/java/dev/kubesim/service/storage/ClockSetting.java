package dev.kubesim.service.storage;

import dev.kubesim.service.contract.ClockMode;
import org.jspecify.annotations.Nullable;

/** @param speed simulated seconds per real second, while the mode is running */
public record ClockSetting(ClockMode mode, double speed) {
    public static final double MIN_SPEED = 0.01;
    public static final double MAX_SPEED = 10_000;
    public static final ClockSetting DEFAULT = new ClockSetting(ClockMode.RUNNING, 1);

    /** Each argument that is null leaves its part as it is. */
    public ClockSetting changed(@Nullable ClockMode newMode, @Nullable Double newSpeed) {
        return new ClockSetting(newMode == null ? mode : newMode, newSpeed == null ? speed : newSpeed);
    }
}
