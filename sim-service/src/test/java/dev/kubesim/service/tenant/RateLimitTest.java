package dev.kubesim.service.tenant;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class RateLimitTest {
    private static final long SECOND = TimeUnit.SECONDS.toNanos(1);

    private final RateLimit limit = new RateLimit(0);

    private long admittedOf100At(long nanos) {
        return IntStream.range(0, 100)
                .filter(request -> limit.tryAcquire(5, nanos))
                .count();
    }

    @Test
    void aBurstIsFollowedByTheRateAndRestSavesUpNoMoreThanABurst() {
        assertThat(admittedOf100At(0)).isEqualTo(50);
        assertThat(admittedOf100At(SECOND)).isEqualTo(5);
        assertThat(admittedOf100At(3600 * SECOND)).isEqualTo(50);
    }
}
