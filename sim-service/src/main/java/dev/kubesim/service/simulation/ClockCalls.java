package dev.kubesim.service.simulation;

import dev.kubesim.service.contract.ClockMode;
import dev.kubesim.service.hosting.Answer;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.hosting.Lab;
import dev.kubesim.service.storage.Head;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The calls that change a simulation's clock. Each answers where the simulation then is. */
public final class ClockCalls {
    private ClockCalls() {}

    /** A part that is null stays as it is. */
    public record Change(@Nullable ClockMode mode, @Nullable Double speed) implements Call<Head> {
        @Override
        public Answer<Head> serve(Lab lab) {
            lab.changeClock(lab.head().clock().changed(mode, speed));
            return Answer.of(lab.head());
        }
    }

    public record Advance(long millis) implements Call<Head> {
        @Override
        public Answer<Head> serve(Lab lab) {
            long target = lab.advance(millis);
            return overdue ->
                    Optional.of(lab.head()).filter(head -> head.moment().nowMillis() >= target);
        }
    }
}
