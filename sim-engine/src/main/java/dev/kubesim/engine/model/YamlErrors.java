package dev.kubesim.engine.model;

import com.google.common.collect.ImmutableMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.scanner.ScannerException;

/** Puts SnakeYAML's syntax errors in kubectl's words, which are the ones that learners search for. */
final class YamlErrors {
    private static final String NO_TOKEN = "found character that cannot start any token";

    private static final ImmutableMap<String, String> BY_FRAGMENT = ImmutableMap.<String, String>builder()
            .put("cannot start any token", NO_TOKEN)
            .put("mapping values are not allowed", "mapping values are not allowed in this context")
            .put("mapping keys are not allowed", "mapping keys are not allowed in this context")
            .put("sequence entries are not allowed", "block sequence entries are not allowed in this context")
            .put("block mapping: expected <block end>", "did not find expected key")
            .put("block collection: expected <block end>", "did not find expected '-' indicator")
            .put("expected ',' or ']'", "did not find expected ',' or ']'")
            .put("expected ',' or '}'", "did not find expected ',' or '}'")
            .put("expected the node content", "did not find expected node content")
            .put("expected '<document start>'", "did not find expected <document start>")
            .put("unknown escape character", "found unknown escape character")
            .put("expected escape sequence", "did not find expected hexdecimal number")
            .put("unexpected document separator", "found unexpected document indicator")
            .put("scanning an alias", "did not find expected alphabetic or numeric character")
            .put("scanning an anchor", "did not find expected alphabetic or numeric character")
            .put("block scalar: expected", "did not find expected comment or line break")
            .buildOrThrow();

    private YamlErrors() {}

    static String describe(MarkedYAMLException error, String text) {
        String reported = error.getContext() + ": " + error.getProblem();
        String problem = BY_FRAGMENT.entrySet().stream()
                .filter(wording -> reported.contains(wording.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(error.getProblem());
        int line = lineOf(error.getProblemMark());
        if (problem.equals(NO_TOKEN) && reported.contains("TAB") && followsPlainScalar(text, line)) {
            problem = "found a tab character that violates indentation";
        }
        // kubectl counts from one for the scanner's errors only, and names no line when it is the first.
        if (line == 0) {
            line = lineOf(error.getContextMark());
        } else if (error instanceof ScannerException) {
            line++;
        }
        return line == 0 ? problem : "line " + line + ": " + problem;
    }

    private static int lineOf(@Nullable Mark mark) {
        return mark == null ? 0 : mark.getLine();
    }

    private static boolean followsPlainScalar(String text, int line) {
        String before = text.lines()
                .limit(line)
                .filter(earlier -> !earlier.isBlank())
                .reduce("", (_first, last) -> last)
                .strip();
        return !before.isEmpty() && !before.contains("#") && ":\"']}-".indexOf(before.charAt(before.length() - 1)) < 0;
    }
}
