package dev.kubesim.service;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.hosting.Hosting;
import dev.kubesim.service.http.Problems;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import dev.kubesim.service.threads.Errands;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import reactor.core.publisher.Mono;

/** Reactor passes no error of the JVM on, so each way off the event loop has to turn one into an answer. */
final class FatalErrorsTest {
    static Stream<Arguments> errors() {
        return Stream.of(
                Arguments.of(new OutOfMemoryError(), 503),
                Arguments.of(new StackOverflowError(), 500),
                Arguments.of(new NoClassDefFoundError("a class whose initialiser failed"), 500));
    }

    @ParameterizedTest
    @MethodSource("errors")
    void theCallerIsAnswered(Error error, int status) {
        TestLab lab = TestLab.create();
        Call.Query<Boolean> query = simulation -> {
            throw error;
        };

        assertThat(statusOf(Blocking.call(() -> {
                    throw error;
                })))
                .isEqualTo(status);
        assertThat(statusOf(TestService.bean(Errands.class).run(new Errands.Line("school", "line"), cancellation -> {
                    throw error;
                })))
                .isEqualTo(status);
        assertThat(statusOf(TestService.bean(Hosting.class).ask(TestService.keyOf(lab), query)))
                .isEqualTo(status);
        assertThat(lab.run("echo well")).isEqualTo("well\n");
    }

    private static int statusOf(Mono<?> call) {
        return call.thenReturn(200)
                .onErrorResume(failure -> Mono.just(Problems.of(failure).status()))
                .block(Duration.ofSeconds(45));
    }
}
