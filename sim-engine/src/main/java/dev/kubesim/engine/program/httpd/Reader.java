package dev.kubesim.engine.program.httpd;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.kubesim.engine.program.web.ConfigFiles;
import dev.kubesim.engine.program.web.Errno;
import dev.kubesim.engine.shell.files.FilePaths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** httpd's first pass: it follows includes and conditions, loads modules, and nests the sections. */
final class Reader {
    private static final int MAX_DEPTH = 32;
    private static final int MAX_CHARACTERS = 4 * ConfigFiles.MAX_CHARACTERS;
    static final java.util.regex.Pattern VARIABLE = java.util.regex.Pattern.compile("\\$\\{(\\w++)}");

    final Set<String> modules = new TreeSet<>();
    final List<String> warnings = new ArrayList<>();
    String root;
    long characters;

    private final ConfigFiles files;
    private final Set<String> defined;
    private final Map<String, String> variables = new TreeMap<>();
    private int depth;

    Reader(ConfigFiles files, Invocation invocation) {
        this.files = files;
        root = invocation.root();
        defined = new TreeSet<>(invocation.defined());
        invocation.variables().forEach((name, value) -> variables.put(name, value.asText()));
        modules.addAll(invocation.isStatic() ? Modules.USUAL : List.of());
    }

    List<Line> read(String path) {
        files.failure(path).ifPresent(errno -> {
            throw new Refusal("httpd: Could not open configuration file " + path + ": " + errno.text());
        });
        characters += files.text(path).length() + 100;
        return readUntil(null, Line.allOf(files.text(path), path).iterator(), true);
    }

    /** @param isInForce false within a condition that does not hold */
    private List<Line> readUntil(@Nullable Line opener, java.util.Iterator<Line> lines, boolean isInForce) {
        if (++depth > MAX_DEPTH || characters > MAX_CHARACTERS) {
            throw new Refusal("kubesim: with its includes, a configuration has at most 1 MiB, " + MAX_DEPTH + " deep");
        }
        List<Line> kept = new ArrayList<>();
        while (lines.hasNext()) {
            Line line = lines.next();
            if (line.name().startsWith("</")) {
                close(opener, line);
                depth--;
                return kept;
            }
            kept.addAll(take(
                    isInForce
                            ? line.with(
                                    line.arguments().stream().map(this::expand).toList(), List.of())
                            : line,
                    lines,
                    isInForce));
        }
        if (opener != null) {
            throw opener.unreadable(opener.file() + ":" + opener.number() + ": " + opener.name() + "> was not closed.");
        }
        depth--;
        return kept;
    }

    private static void close(@Nullable Line opener, Line closer) {
        String name = closer.name().substring(2);
        if (opener == null) {
            throw closer.unreadable("</" + name + "> without matching <" + name + "> section");
        } else if (!Ascii.equalsIgnoreCase(opener.name(), "<" + name)) {
            throw closer.unreadable("Expected </" + opener.name().substring(1) + "> but saw </" + name + ">");
        }
    }

    private List<Line> take(Line line, java.util.Iterator<Line> later, boolean isInForce) {
        if (line.key().equals("<ifmodule") || line.key().equals("<ifdefine")) {
            return readUntil(line, later, isInForce && holds(line));
        } else if (line.name().startsWith("<")) {
            List<Line> inner = readUntil(line, later, isInForce);
            return isInForce ? List.of(line.with(line.arguments(), inner)) : List.of();
        } else if (!isInForce) {
            return List.of();
        }
        switch (line.key()) {
            case "include", "includeoptional" -> {
                return include(line);
            }
            case "loadmodule" -> load(line);
            case "serverroot" -> root = FilePaths.absolute("/", line.argument(0));
            case "define" -> {
                defined.add(line.argument(0));
                variables.put(line.argument(0), line.argument(1));
            }
            default -> {}
        }
        return List.of(line);
    }

    private boolean holds(Line condition) {
        String name = CharMatcher.is('!').trimLeadingFrom(condition.argument(0));
        boolean exists =
                condition.key().equals("<ifdefine") ? defined.contains(name) : modules.contains(Modules.nameOf(name));
        return exists != condition.argument(0).startsWith("!");
    }

    private String expand(String word) {
        return VARIABLE.matcher(word).replaceAll(reference -> {
            String value = variables.get(reference.group(1));
            if (value == null) {
                warnings.add("AH00111: Config variable " + reference.group() + " is not defined");
            }
            characters += value == null ? 0 : value.length();
            return java.util.regex.Matcher.quoteReplacement(
                    value == null || characters > MAX_CHARACTERS ? reference.group() : value);
        });
    }

    private void load(Line line) {
        String path = FilePaths.absolute(root, line.argument(1));
        String module = Modules.nameOf(FilePaths.name(path));
        if (line.arguments().size() != 2) {
            throw line.unreadable(
                    "LoadModule takes two arguments, a module name and the name of a shared object file to load it from");
        } else if (!Modules.exists(module) || !FilePaths.parent(path).equals(Invocation.ROOT + "/modules")) {
            throw line.unreadable("Cannot load " + line.argument(1) + " into server: " + path
                    + ": cannot open shared object file: No such file or directory");
        }
        modules.add(module);
    }

    private List<Line> include(Line line) {
        String path = FilePaths.absolute(root, line.argument(0));
        boolean isFolder =
                files.failure(path).filter(Errno.IS_DIRECTORY::equals).isPresent();
        boolean isOptional = line.key().equals("includeoptional");
        List<String> matches = files.matches(isFolder ? path + "/*" : path);
        if (matches.isEmpty() && !isOptional && !isFolder) {
            throw line.unreadable("Include/IncludeOptional: No matches for the wildcard '" + FilePaths.name(path)
                    + "' in '" + FilePaths.parent(path) + "', failing");
        }
        List<Line> lines = new ArrayList<>();
        for (String match : matches) {
            Optional<Errno> failure = files.failure(match);
            if (failure.isEmpty()) {
                lines.addAll(read(match));
            } else if (!isOptional) {
                throw line.unreadable("Could not open configuration file " + match + ": "
                        + failure.get().text());
            }
        }
        return lines;
    }
}
