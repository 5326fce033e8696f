package dev.kubesim.engine.shell.files;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.BiConsumer;

/** Arithmetic on path names, without looking at any file. */
public final class FilePaths {

    private FilePaths() {}

    public static List<String> components(String path) {
        List<String> names = new ArrayList<>();
        int from = 0;
        while (from < path.length()) {
            int slash = path.indexOf('/', from);
            int to = slash < 0 ? path.length() : slash;
            if (to > from) {
                names.add(path.substring(from, to));
            }
            from = to + 1;
        }
        return names;
    }

    public static String join(String directory, String name) {
        return directory.endsWith("/") ? directory + name : directory + "/" + name;
    }

    /** The absolute path, without {@code .}, {@code ..} or repeated slashes. */
    public static String absolute(String directory, String path) {
        Deque<String> kept = new ArrayDeque<>();
        for (String name : components(path.startsWith("/") ? path : join(directory, path))) {
            if (name.equals("..")) {
                kept.pollLast();
            } else if (!name.equals(".")) {
                kept.addLast(name);
            }
        }
        return "/" + String.join("/", kept);
    }

    /** As {@code dirname}. */
    public static String parent(String path) {
        String trimmed = withoutTrailingSlashes(path);
        int slash = trimmed.lastIndexOf('/');
        return slash < 0 ? "." : withoutTrailingSlashes(trimmed.substring(0, slash + 1));
    }

    /** As {@code basename}. */
    public static String name(String path) {
        String trimmed = withoutTrailingSlashes(path);
        return trimmed.equals("/") ? trimmed : trimmed.substring(trimmed.lastIndexOf('/') + 1);
    }

    /** Whether the path is the directory or lies below it. Both are absolute and normal. */
    public static boolean isWithin(String path, String directory) {
        return path.startsWith(directory)
                && (path.length() == directory.length()
                        || directory.equals("/")
                        || path.charAt(directory.length()) == '/');
    }

    /** Visits a directory's own entries in a map keyed by absolute path, jumping over what lies deeper. */
    static void forEachChild(NavigableMap<String, Inode> entries, String directory, BiConsumer<String, Inode> action) {
        String prefix = join(directory, "");
        Map.Entry<String, Inode> entry = entries.higherEntry(prefix);
        while (entry != null && entry.getKey().startsWith(prefix)) {
            String path = entry.getKey();
            int slash = path.indexOf('/', prefix.length());
            if (slash < 0) {
                action.accept(path.substring(prefix.length()), entry.getValue());
                entry = entries.higherEntry(path);
            } else {
                entry = entries.ceilingEntry(path.substring(0, slash) + (char) ('/' + 1));
            }
        }
    }

    private static String withoutTrailingSlashes(String path) {
        int end = path.length();
        while (end > 1 && path.charAt(end - 1) == '/') {
            end--;
        }
        return path.substring(0, end);
    }
}
