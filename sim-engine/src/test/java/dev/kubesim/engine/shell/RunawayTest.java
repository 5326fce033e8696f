package dev.kubesim.engine.shell;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class RunawayTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            while true; do :; done => 3 million instructions
            yes > /dev/null => 3 million instructions
            awk 'BEGIN { while (1) x++ }' => 3 million instructions
            echo | sed ':a;ba' => 250 million units of work
            jq -n 'range(1e18) | empty' => 250 million units of work
            f() { f; }; f => maximum function nesting level exceeded (200)
            f() { echo $(f); }; f => maximum function nesting level exceeded (200)
            e='eval $e'; eval $e => nested deeper than the limit of 2000
            echo '. ./s' > s; . ./s => maximum function nesting level exceeded (200)
            :() { : | : & }; :; wait; sleep 1 => at most 512 processes
            a=a; echo $((a)) => expression recursion level exceeded
            awk 'function f() { f() } BEGIN { f() }' => limit of 600 levels
            jq -n 'def f: [f]; f' => limit of 600 levels
            yes => 16 MiB of output
            x=$(yes) => a pipe holds at most 16 MiB
            yes | sort => a pipe holds at most 16 MiB
            yes > f => File too large
            yes | head -c 15M > f; for i in 1 2 3 4; do cp f $i; done => No space left on device
            x=a; while :; do x=$x$x; done => limit of 16 MiB
            (x=$(yes | head -c 8M); for i in {1..40}; do (sleep 9; :) & done; wait) => hold at most 128 MiB
            for i in {1..40}; do (x=a; for j in {1..23}; do x=$x$x; done; sleep 99; :) & sleep 1; done => hold at most 128 MiB
            echo {1..999}{1..999} => limit of 200000 words
            printf %999999999s => wider than the limit
            echo | grep -E '((a{99}){99}){99}' => expression too large
            cat /dev/zero | tail => a pipe holds at most 16 MiB
            """)
    void endsWithAMessageAndTheTerminalStillWorks(String script, String message) {
        Bench bench = new Bench(false);
        assertThat(bench.run(script).stderr()).contains(message);
        assertThat(bench.run("echo ok; ps | wc -l")).isEqualTo(new Bench.Result("ok\n4\n", "", 0));
    }

    @Test
    void theDeepestScriptThatParsesSurvivesASnapshot() {
        String script = "sleep 1";
        String deepest = script;
        Bench plain = new Bench(false);
        for (;
                plain.run("f() { " + script + "\n}").exitCode() == 0;
                script = ":; : && : | g() { :; } > $(" + script + "\n) |& : &") {
            deepest = script;
        }
        assertThat(plain.run("f() { " + script + "\n}").stderr()).contains("commands nest at most");
        assertThat(new Bench(true)
                        .run("f() { " + deepest + "\n}; sleep 1; echo ok")
                        .stdout())
                .isEqualTo("ok\n");
    }
}
