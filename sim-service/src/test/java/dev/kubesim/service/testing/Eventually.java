package dev.kubesim.service.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Waits for what another process brings about, and gives no sign of. */
public final class Eventually {
    public interface Condition {
        boolean holds() throws IOException;
    }

    private Eventually() {}

    public static void await(String what, Condition condition) throws IOException {
        Instant deadline = Instant.now().plusSeconds(60);
        while (!condition.holds()) {
            assertThat(Instant.now()).as("waiting until " + what).isBefore(deadline);
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
        }
    }
}
