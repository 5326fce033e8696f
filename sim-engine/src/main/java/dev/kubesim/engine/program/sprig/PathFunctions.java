package dev.kubesim.engine.program.sprig;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.ArrayDeque;
import java.util.Deque;

/** Go's package {@code path}. */
public final class PathFunctions {
    private PathFunctions() {}

    static void addTo(FunctionTable table) {
        table.add("base osBase", "string", 5, call -> base(call.string(0)));
        table.add(
                "dir osDir",
                "string",
                30,
                call -> clean(call.string(0).substring(0, call.string(0).lastIndexOf('/') + 1)));
        table.add("clean osClean", "string", 30, call -> clean(call.string(0)));
        table.add("ext osExt", "string", call -> extension(call.string(0)));
        table.add("isAbs osIsAbs", "string", call -> call.string(0).startsWith("/"));
    }

    public static String base(String path) {
        String trimmed = CharMatcher.is('/').trimTrailingFrom(path);
        return path.isEmpty() ? "." : trimmed.isEmpty() ? "/" : trimmed.substring(trimmed.lastIndexOf('/') + 1);
    }

    /** With its dot. */
    public static String extension(String path) {
        int dot = path.lastIndexOf('.');
        return dot > path.lastIndexOf('/') ? path.substring(dot) : "";
    }

    public static String clean(String path) {
        boolean isRooted = path.startsWith("/");
        Deque<String> parts = new ArrayDeque<>();
        for (String part : Splitter.on('/').omitEmptyStrings().split(path)) {
            if (part.equals("..") && !parts.isEmpty() && !parts.getLast().equals("..")) {
                parts.removeLast();
            } else if (!part.equals(".") && !(part.equals("..") && isRooted)) {
                parts.add(part);
            }
        }
        return isRooted ? "/" + String.join("/", parts) : parts.isEmpty() ? "." : String.join("/", parts);
    }
}
