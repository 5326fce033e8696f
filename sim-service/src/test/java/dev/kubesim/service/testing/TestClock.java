package dev.kubesim.service.testing;

import dev.kubesim.service.KubeSimApplication;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.boot.SpringApplication;
import org.springframework.context.support.GenericApplicationContext;

/** The real time by which deadlines are kept, which a test can move on. */
public final class TestClock implements InstantSource {
    private final AtomicLong aheadMillis = new AtomicLong();

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli(System.currentTimeMillis() + aheadMillis.get());
    }

    /** The time after this long, as the API takes it. */
    public String in(Duration time) {
        return instant().plus(time).toString();
    }

    public void advance(Duration time) {
        aheadMillis.addAndGet(time.toMillis());
    }

    public void reset() {
        aheadMillis.set(0);
    }

    /** A service that keeps its deadlines by this clock. */
    SpringApplication application() {
        SpringApplication application = new SpringApplication(KubeSimApplication.class);
        application.addInitializers((GenericApplicationContext starting) ->
                starting.registerBean("testClock", InstantSource.class, () -> this));
        return application;
    }
}
