package dev.kubesim.engine.kernel;

import java.util.Locale;

/** The types of event that a simulation reports. */
public enum EventType {
    KUBERNETES,
    DECISION,
    SCHEDULING,
    AUTOSCALING,
    COMMAND,
    CHAOS,
    SCENARIO,
    MESSAGE;

    public String wireName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
