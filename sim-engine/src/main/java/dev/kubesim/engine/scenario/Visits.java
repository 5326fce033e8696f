package dev.kubesim.engine.scenario;

import dev.kubesim.engine.kernel.Kernel;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells what may follow from a visiting instructor's doing, for which the student is not to pay. It is part of the lab's
 * state, as that doing is, so it lasts through hibernation and goes with a snapshot.
 */
public final class Visits {
    /** A dead node's Pods are evicted after nearly six minutes. */
    private static final long AFTERMATH_MILLIS = 600_000;

    /** What follows a student's own change so soon is theirs all the same. */
    private static final long OWN_AFTERMATH_MILLIS = 5_000;

    private static final class State {
        @Nullable
        Long excusedUntilMillis;

        @Nullable
        Long ownUntilMillis;
    }

    private final Kernel kernel;
    private final State state;
    private BooleanSupplier isVisitorActing = () -> false;

    Visits(Kernel kernel) {
        this.kernel = kernel;
        this.state = kernel.stateOutsideDigest("scenario-visits", State.class, State::new);
    }

    public void attributeWith(BooleanSupplier visitorActs) {
        isVisitorActing = visitorActs;
    }

    void noteChange(String topic) {
        boolean isByHand = topic.equals(Expression.WRITE_BY_HAND);
        if ((isByHand || topic.equals(Expression.INTERVENTION)) && isVisitorActing.getAsBoolean()) {
            noteVisitorsChange();
        } else if (isByHand && state.excusedUntilMillis != null) {
            state.ownUntilMillis = kernel.now() + OWN_AFTERMATH_MILLIS;
        }
    }

    public void noteVisitorsChange() {
        state.excusedUntilMillis = kernel.now() + AFTERMATH_MILLIS;
        state.ownUntilMillis = null;
    }

    public boolean excuseThePresent() {
        return lasts(state.excusedUntilMillis) && !lasts(state.ownUntilMillis);
    }

    private boolean lasts(@Nullable Long untilMillis) {
        return untilMillis != null && kernel.now() <= untilMillis;
    }
}
