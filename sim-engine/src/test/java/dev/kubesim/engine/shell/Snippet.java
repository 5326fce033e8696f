package dev.kubesim.engine.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.text.Work;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A script, and what real bash made of it. {@code tools/record_shell_snippets.py} writes the files. */
record Snippet(String script, String stdout, int exitCode) {
    static List<Snippet> all() {
        return Stream.of("language", "utilities", "queries")
                .flatMap(name -> parse(resource(name)).stream())
                .toList();
    }

    @Override
    public String toString() {
        return script;
    }

    private static List<Snippet> parse(String text) {
        List<Snippet> snippets = new ArrayList<>();
        for (String line : Text.lines(text, Work.UNCOUNTED)) {
            if (line.startsWith("$ ")) {
                snippets.add(new Snippet(line.substring(2), "", 0));
            } else if (!line.startsWith("#")) {
                snippets.add(snippets.remove(snippets.size() - 1).with(line.charAt(0), line.substring(2)));
            }
        }
        return snippets;
    }

    private Snippet with(char mark, String text) {
        return switch (mark) {
            case '>' -> new Snippet(script + "\n" + text, stdout, exitCode);
            case '?' -> new Snippet(script, stdout, Integer.parseInt(text));
            default -> new Snippet(script, stdout + text + (mark == '|' ? "\n" : ""), exitCode);
        };
    }

    private static String resource(String name) {
        try {
            return Resources.toString(Resources.getResource("shell/" + name + ".txt"), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
