package dev.kubesim.engine.program.web;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.node.image.Image;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.text.Glob;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Memo;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * A configuration's files as they were when a server read them, which it keeps until it reads them again. By its path, a file has
 * its text, or the number of an {@link Errno} if it could not be read. A pattern has the list of what it matched.
 */
public record ConfigFiles(JsonObject entries) {
    public static final int MAX_CHARACTERS = 256 * 1024;
    private static final int MAX_FILES = 256;
    private static final int MAX_SHARED_CHARACTERS = 32 * 1024;
    private static final CharMatcher WILDCARDS = CharMatcher.anyOf("*?[");

    /** Replicas hold one copy. */
    private static final Memo<JsonObject, JsonObject> SHARED =
            new Memo<>(61, kept -> kept, (kept, same) -> new ConfigFiles(kept).characters() <= MAX_SHARED_CHARACTERS);

    /**
     * Reads a file, and all that it includes.
     *
     * @param includes gives the absolute paths and patterns that a text includes
     * @throws BadInputException if they are too many or too long
     */
    public static ConfigFiles read(ProgramContext context, String main, Function<String, List<String>> includes) {
        Context process = context.process();
        SortedMap<String, Object> entries = new TreeMap<>();
        Deque<String> due = new ArrayDeque<>(List.of(main));
        long characters = 0;
        while (!due.isEmpty()) {
            String path = due.removeFirst();
            process.charge(200);
            if (entries.containsKey(path)) {
                continue;
            }
            Object entry = isPattern(path) ? glob(process, path) : contentOf(context, path);
            entries.put(path, entry);
            characters += entry instanceof String text ? text.length() : 0;
            if (characters > MAX_CHARACTERS || entries.size() > MAX_FILES) {
                throw new BadInputException("kubesim: a configuration holds at most " + MAX_FILES + " files and "
                        + MAX_CHARACTERS / 1024 + " KiB");
            } else if (entry instanceof String text) {
                process.charge(20L * text.length());
                due.addAll(includes.apply(text));
            } else if (entry instanceof JsonArray matches) {
                matches.forEach(match -> due.add(match.asText()));
            }
        }
        return new ConfigFiles(JsonObject.copyOf(entries));
    }

    /** The reverse of {@link #toKeep}. */
    public static ConfigFiles ofKept(JsonObject kept, Image image) {
        return new ConfigFiles(kept.mapValues((path, entry) -> entry instanceof JsonBoolean
                ? Json.of(image.entry().originalText(path).orElse(""))
                : entry));
    }

    /** For a process's state, in which a file that is still the image's own is only {@code true}. */
    public JsonObject toKeep(Image image) {
        return SHARED.apply(entries.mapValues((path, entry) -> entry instanceof JsonString text
                        && image.entry()
                                .originalText(path)
                                .filter(text.value()::equals)
                                .isPresent()
                ? Json.of(true)
                : entry));
    }

    public static boolean isPattern(String path) {
        return WILDCARDS.matchesAnyOf(path);
    }

    /** The files that a path or a pattern stands for, in order. */
    public List<String> matches(String path) {
        return entries.get(path) instanceof JsonArray ? entries.strings(path) : List.of(path);
    }

    /** Why the file could not be read. */
    public Optional<Errno> failure(String path) {
        return entries.get(path) instanceof JsonString
                ? Optional.empty()
                : Optional.of(Errno.numbered(entries.integer(path, Errno.NOT_FOUND.number())));
    }

    public String text(String path) {
        return entries.string(path);
    }

    public long characters() {
        return entries.toMap().values().stream()
                .mapToLong(
                        entry -> entry instanceof JsonString text ? text.value().length() : 0)
                .sum();
    }

    private static Object contentOf(ProgramContext context, String path) {
        try {
            Bytes content = context.process().files().read(path);
            String text = content.slice(0, Math.min(content.size(), 4 * MAX_CHARACTERS + 4))
                    .text();
            // The image's own string has its hash already.
            return context.image()
                    .entry()
                    .originalText(path)
                    .filter(text::equals)
                    .orElse(text);
        } catch (FileException failure) {
            return Errno.of(failure).number();
        }
    }

    private static JsonArray glob(Context process, String pattern) {
        FileAccess files = process.files();
        List<String> paths = List.of("/");
        for (String part : FilePaths.components(pattern)) {
            List<String> deeper = new ArrayList<>();
            for (String folder : paths) {
                namesIn(process, files, folder, part).forEach(name -> deeper.add(FilePaths.join(folder, name)));
            }
            paths = deeper;
        }
        return JsonArray.copyOf(paths.stream()
                .filter(path -> !isPattern(path) && files.findLink(path).isPresent())
                .toList());
    }

    private static List<String> namesIn(Context process, FileAccess files, String folder, String part) {
        if (!isPattern(part)) {
            return List.of(part);
        } else if (!files.isDirectory(folder) || !files.permits(folder, Inode.READ)) {
            return List.of();
        }
        Glob glob = new Glob(part, process);
        return files.list(folder).stream()
                .filter(name -> (part.startsWith(".") || !name.startsWith(".")) && glob.matches(name))
                .toList();
    }
}
