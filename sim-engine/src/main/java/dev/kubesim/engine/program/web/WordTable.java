package dev.kubesim.engine.program.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** A resource of entries, each a line of words that goes on in the indented lines after it. */
public final class WordTable {
    private WordTable() {}

    public static List<List<String>> read(Class<?> beside, String name) {
        try {
            String text = Resources.toString(Resources.getResource(beside, name), UTF_8);
            return text.replace("\n  ", " ")
                    .lines()
                    .filter(entry -> !entry.startsWith("#"))
                    .map(Splitter.on(' ')::splitToList)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
