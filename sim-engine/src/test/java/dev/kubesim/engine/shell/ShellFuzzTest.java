package dev.kubesim.engine.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.shell.terminal.CommandRequest;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Damages the recorded snippets at random. Whatever comes of it, the command must end and nothing may be thrown. */
final class ShellFuzzTest {
    private static final int SEEDS = Integer.getInteger("shell.fuzz.seeds", 400);
    private static final int FIRST_SEED = Integer.getInteger("shell.fuzz.first", 0);
    private static final List<String> PIECES = List.of(
            "'",
            "\"",
            "`",
            "\\",
            "$",
            "${",
            "$(",
            "$((",
            "(",
            ")",
            "{",
            "}",
            "[",
            "]",
            "[[",
            "|",
            "&",
            ";",
            "<",
            ">",
            "<<",
            "\n",
            "#",
            "*",
            "-",
            "=",
            "/",
            "%",
            ":",
            ",",
            ".",
            "!",
            "@",
            " ",
            " '' ",
            " -- ",
            "0",
            "-1",
            "99999999999999999999",
            "2147483648",
            "é",
            "\0");

    @Test
    void noScriptThrowsOrHangs() {
        List<Snippet> snippets = Snippet.all();
        List<String> failures = new ArrayList<>();
        for (int seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
            String script = damage(snippets, new RandomStream(seed));
            try {
                Bench bench = new Bench(false);
                bench.finish(bench.terminals().start(new CommandRequest("default", script, Bytes.EMPTY, false, 2000)));
                bench.terminals().shells().complete("default", script);
            } catch (RuntimeException | StackOverflowError e) {
                failures.add("seed " + seed + ": " + script + "\n" + e + " at "
                        + Arrays.stream(e.getStackTrace())
                                .limit(8)
                                .filter(frame -> frame.getClassName().contains("kubesim"))
                                .findFirst());
            }
        }
        assertThat(failures).isEmpty();
    }

    private static String damage(List<Snippet> snippets, RandomStream random) {
        StringBuilder script = new StringBuilder(random.pick(snippets).script());
        for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
            int start = random.nextInt(script.length() + 1);
            String other = random.pick(snippets).script();
            int from = random.nextInt(other.length());
            String inserted = switch (random.nextInt(3)) {
                case 0 -> "";
                case 1 -> random.pick(PIECES);
                default -> other.substring(from, Math.min(other.length(), from + random.nextInt(12)));
            };
            script.replace(start, Math.min(script.length(), start + random.nextInt(4)), inserted);
        }
        return script.toString();
    }
}
