package dev.kubesim.engine.shell.syntax;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Where the parser finds a script's steps, words and here-documents, for whoever wants to edit its text. */
public final class ScriptOutline {
    /** From the first character to just after the last. */
    public record Span(int start, int end) {
        public String in(String script) {
            return script.substring(start, end);
        }

        boolean holds(Span other) {
            return start <= other.start && other.end <= end;
        }
    }

    /** @param whole the body and the line that ends it */
    public record Document(Span body, Span whole) {}

    /**
     * A simple command or a pipeline of them, wherever it stands in lists, loops and functions. One within a word is
     * part of that word.
     *
     * @param commands the words of each of its stages, assignments included
     */
    public record Step(Span span, List<List<Span>> commands, List<Document> documents) {}

    // By where each starts, since the parser may read a place twice.
    private final NavigableMap<Integer, Span> pipelines = new TreeMap<>();
    private final NavigableMap<Integer, List<Span>> commands = new TreeMap<>();
    private final NavigableMap<Integer, Document> documents = new TreeMap<>();

    private ScriptOutline() {}

    /** As bash reads it, up to its first syntax error. */
    public static List<Step> stepsOf(String script) {
        ScriptOutline outline = new ScriptOutline();
        try {
            new Parser(script, 0, 1, ImmutableMap.of(), Dialect.BASH, Work.UNCOUNTED)
                    .outlining(outline)
                    .all();
        } catch (SyntaxException | NotSimulatedException stop) {
            // The shell runs what comes before it.
        }
        return outline.steps();
    }

    /** An inner one ends first, and so stays where a compound command starts with it. */
    void addPipeline(int start, int end) {
        pipelines.putIfAbsent(start, new Span(start, end));
    }

    void addCommand(List<Span> words) {
        if (!words.isEmpty()) {
            words.forEach(word -> {
                pipelines.subMap(word.start(), word.end()).clear();
                commands.subMap(word.start(), word.end()).clear();
            });
            commands.put(words.get(0).start(), List.copyOf(words));
        }
    }

    void addDocument(int operatorAt, Document document) {
        documents.put(operatorAt, document);
    }

    private List<Step> steps() {
        List<Step> steps = new ArrayList<>();
        for (Span span : pipelines.values()) {
            Integer next = pipelines.higherKey(span.start());
            List<List<Span>> own =
                    List.copyOf(commands.subMap(span.start(), span.end()).values());
            if (!own.isEmpty() && (next == null || next >= span.end())) {
                steps.add(new Step(
                        span,
                        own,
                        documents.subMap(span.start(), span.end()).values().stream()
                                .filter(document -> !span.holds(document.whole()))
                                .toList()));
            }
        }
        return steps;
    }
}
