package dev.kubesim.service.threads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.kubesim.service.problem.Problem;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;

@org.junit.jupiter.api.Timeout(30)
final class ErrandsTest {
    private static final Errands.Line LINE = new Errands.Line("school", "lab");

    private final Workers workers = new Workers();
    private final Errands errands = new Errands(workers);
    private final AtomicInteger begun = new AtomicInteger();
    private final CompletableFuture<Void> firstHasBegun = new CompletableFuture<>();

    @AfterEach
    void stop() {
        workers.destroy();
    }

    @Test
    void abandonedErrandsStopOrNeverBeginAndKeepNobodyWaiting() {
        List<Disposable> callers =
                Stream.generate(() -> endless().subscribe()).limit(40).toList();
        firstHasBegun.join();

        assertThat(errands.run(new Errands.Line("school", "other"), cancellation -> "neighbour")
                        .block())
                .isEqualTo("neighbour");
        Lists.reverse(callers).forEach(Disposable::dispose);

        assertThat(errands.run(LINE, cancellation -> "next").block()).isEqualTo("next");
        assertThat(begun).hasValue(1);
    }

    @Test
    void aFullLineRefusesAtOnce() {
        List<Disposable> callers =
                Stream.generate(() -> endless().subscribe()).limit(1000).toList();

        assertThatThrownBy(() -> endless().block())
                .isInstanceOfSatisfying(
                        Problem.class, problem -> assertThat(problem.status()).isEqualTo(429));
        callers.forEach(Disposable::dispose);
    }

    private Mono<String> endless() {
        return errands.run(LINE, cancellation -> {
            begun.incrementAndGet();
            firstHasBegun.complete(null);
            while (true) {
                cancellation.check();
                Thread.onSpinWait();
            }
        });
    }
}
