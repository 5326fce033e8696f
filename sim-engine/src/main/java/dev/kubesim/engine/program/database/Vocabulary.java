package dev.kubesim.engine.program.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Reads the lists of names that were taken from the real programs. They tell a mistake from what is only not simulated. */
public final class Vocabulary {
    private Vocabulary() {}

    /** A resource of words between blanks. */
    public static ImmutableSet<String> words(Class<?> neighbour, String name) {
        return of(String.join(" ", lines(neighbour, name)));
    }

    /** A resource of lines "name=value". */
    public static ImmutableSortedMap<String, String> table(Class<?> neighbour, String name) {
        return ImmutableSortedMap.copyOf(Splitter.on('\n')
                .withKeyValueSeparator(Splitter.on('=').limit(2))
                .split(String.join("\n", lines(neighbour, name))));
    }

    public static ImmutableSet<String> of(String words) {
        return ImmutableSet.copyOf(
                Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().split(words));
    }

    private static List<String> lines(Class<?> neighbour, String name) {
        try {
            return Resources.readLines(Resources.getResource(neighbour, name), UTF_8).stream()
                    .filter(line -> !line.startsWith("#"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
