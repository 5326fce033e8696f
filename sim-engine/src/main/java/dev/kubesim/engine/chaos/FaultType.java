package dev.kubesim.engine.chaos;

import dev.kubesim.engine.kernel.ObjectRef;
import java.util.List;

/** One type of fault. One instance serves every simulation. */
interface FaultType {
    Definition definition();

    /** Breaks something and says what. It checks all that it needs before it changes anything. */
    List<ObjectRef> inject(Injection injection);

    /** Undoes what the nodes, the network and the outages do not already hold under the fault's id. */
    default void heal(Fault fault, Breakables parts) {}

    /** Whether it sets a switch, so that a later fault on the same thing takes an earlier one's place. */
    default boolean isSwitch() {
        return false;
    }

    /** While it lasts, it acts again this often; 0 for never. */
    default long repeatMillis(FaultRequest request) {
        return 0;
    }

    /** Whether it has nothing left to act on once the last of the Pods that it struck is gone. */
    default boolean endsWithItsPods() {
        return false;
    }

    /** The active faults that this one ends. */
    default boolean ends(Fault other, List<ObjectRef> affected) {
        return false;
    }
}
