package dev.kubesim.engine.shell;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

final class SnippetTest {
    @ParameterizedTest
    @MethodSource("dev.kubesim.engine.shell.Snippet#all")
    void printsWhatBashDoes(Snippet snippet) {
        check(snippet, new Bench(false));
    }

    @ParameterizedTest
    @MethodSource("dev.kubesim.engine.shell.Snippet#all")
    void printsTheSameWhenRestoredAfterEveryStep(Snippet snippet) {
        check(snippet, new Bench(true));
    }

    private static void check(Snippet snippet, Bench bench) {
        bench.run("mkdir work; cd work");
        Bench.Result result = bench.run(snippet.script());
        assertThat(result.stdout() + "\nexit " + result.exitCode())
                .as("%s%nstderr: %s", snippet.script(), result.stderr())
                .isEqualTo(snippet.stdout() + "\nexit " + snippet.exitCode());
    }
}
