package dev.kubesim.engine.chaos;

import java.util.ArrayList;
import java.util.List;

/** What one injection did, as its type reports it. One that reports nothing has changed something. */
final class Effect {
    private final List<String> warnings = new ArrayList<>();
    private boolean changed = true;
    private boolean possible = true;

    /** What the caller should know although it worked. */
    void warn(String warning) {
        warnings.add(warning);
    }

    /** Nothing has changed. The fault still lasts, and acts if the reason goes. */
    void noneYet(String reason) {
        changed = false;
        warn(reason);
    }

    /** Nothing has changed or ever could, so the fault is over at once. */
    void none(String reason) {
        possible = false;
        noneYet(reason);
    }

    boolean changed() {
        return changed;
    }

    boolean isPossible() {
        return possible;
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }
}
