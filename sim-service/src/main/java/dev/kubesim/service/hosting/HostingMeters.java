package dev.kubesim.service.hosting;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import org.springframework.stereotype.Component;

/** What an operator sees of hosting. No meter has a label per simulation. */
@Component
final class HostingMeters {
    final Timer call;
    final Timer wake;
    final Timer checkpoint;
    final Timer clockLag;
    final Counter failures;

    HostingMeters(MeterRegistry meters) {
        call = timer(meters, "kubesim.call", "Time to answer a call that does not wait for news or for the clock");
        wake = timer(meters, "kubesim.wake", "Time to load a hibernated simulation");
        checkpoint = timer(meters, "kubesim.checkpoint", "Time to encode a checkpoint");
        clockLag = timer(meters, "kubesim.clock.lag", "How far a running clock was behind when it got its turn");
        failures = Counter.builder("kubesim.simulations.failures")
                .description("Simulations that were marked failed")
                .register(meters);
    }

    private static Timer timer(MeterRegistry meters, String name, String description) {
        return Timer.builder(name)
                .description(description)
                .publishPercentileHistogram()
                .register(meters);
    }
}
