package dev.kubesim.engine.stored;

import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.SortedSetMultimap;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.stream.Stream;

/**
 * Stored shapes, as lines of a path and one thing that may be there: {@code object}, {@code list}, {@code map}, {@code
 * tree}, {@code bytes}, a scalar's type, {@code null}, {@code =CONSTANT}, or {@code like PATH}. No line names a class.
 */
public final class Listing {
    /** What is inside something comes right after it. */
    private static final Comparator<String> BY_SEGMENT = Comparator.comparing(path -> path.replace('/', '\0'));

    private final SortedSetMultimap<String, String> facts =
            MultimapBuilder.linkedHashKeys().treeSetValues().build();

    private final SortedSetMultimap<String, String> children =
            MultimapBuilder.linkedHashKeys().treeSetValues().build();

    public static Listing parse(Collection<String> lines) {
        Listing listing = new Listing();
        lines.forEach(line -> listing.add(pathOf(line), line.substring(line.indexOf(' ') + 1)));
        return listing;
    }

    public void add(String path, String fact) {
        facts.put(path, fact);
        children.put(parentOf(path), path.substring(path.lastIndexOf('/') + 1));
    }

    SortedSet<String> at(String path) {
        return facts.get(path);
    }

    List<String> fieldsOf(String path) {
        return List.copyOf(children.get(path));
    }

    public List<String> lines() {
        return facts.entries().stream()
                .sorted(Map.Entry.comparingByKey(BY_SEGMENT))
                .map(entry -> entry.getKey() + " " + entry.getValue())
                .toList();
    }

    /**
     * What would keep state of this listing from being read with the later one: each line that has gone, and each new
     * field of an object that was there. A new section, timer, program, case or constant is harmless.
     */
    public List<String> breakingChangesIn(Listing later) {
        Stream<String> gone = lines().stream().filter(line -> !later.has(line)).map(line -> "- " + line);
        Stream<String> newFields = later.facts.keySet().stream()
                .sorted(BY_SEGMENT)
                .filter(path -> at(path).isEmpty() && at(parentOf(path)).contains("object"))
                .map(path -> "+ " + path);
        return Stream.concat(gone, newFields).toList();
    }

    private boolean has(String line) {
        return facts.containsEntry(pathOf(line), line.substring(line.indexOf(' ') + 1));
    }

    private static String parentOf(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    private static String pathOf(String line) {
        return line.substring(0, line.indexOf(' '));
    }
}
