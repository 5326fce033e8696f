package dev.kubesim.engine.program.mysql;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.kubesim.engine.program.database.Failure;
import dev.kubesim.engine.program.sql.Dialect;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the option files, which are so many long options before those of the command line. */
final class OptionFiles {
    private static final int MAX_FILES = 64;
    private static final int MAX_OPTIONS = 1000;

    /**
     * @param name with underscores
     * @param value empty for one that was given without any
     */
    record Option(String name, Optional<String> value) {
        static Option parse(String text) {
            List<String> parts = Splitter.on('=').limit(2).splitToList(text);
            return new Option(
                    parts.get(0).strip().replace('-', '_'),
                    parts.stream().skip(1).findFirst());
        }

        /** As its errors show it. */
        String asUnknown() {
            String spelling = name.replace('_', '-');
            return value.map(text -> "unknown variable '" + spelling + "=" + text + "'")
                    .orElse("unknown option '--" + spelling + "'");
        }
    }

    private final Context process;
    private final Dialect dialect;
    private final Pattern groups;
    private final List<Option> options = new ArrayList<>();
    private int files;

    private OptionFiles(Context process, Dialect dialect, Pattern groups) {
        this.process = process;
        this.dialect = dialect;
        this.groups = groups;
    }

    static boolean choosesFiles(String argument) {
        return argument.matches("--no-defaults|--defaults-(extra-)?file=.*");
    }

    static List<Option> read(Context process, Dialect dialect, List<String> arguments, Pattern groups) {
        OptionFiles reader = new OptionFiles(process, dialect, groups);
        List<String> paths = new ArrayList<>(List.of(
                "/etc/my.cnf", "/etc/mysql/my.cnf", process.environment().getOrDefault("HOME", "") + "/.my.cnf"));
        for (Option choice : arguments.stream()
                .takeWhile(OptionFiles::choosesFiles)
                .map(argument -> Option.parse(argument.substring(2)))
                .toList()) {
            if (!choice.name().contains("extra")) {
                paths.clear();
            }
            choice.value().ifPresent(path -> {
                if (!process.files().exists(path)) {
                    throw new Failure(reader.complaint("Could not open required defaults file: " + path) + "\n"
                            + reader.complaint("Fatal error in defaults handling. Program aborted!"));
                }
                paths.add(Math.max(0, paths.size() - 1), path);
            });
        }
        paths.forEach(reader::readFile);
        return reader.options;
    }

    /** Returns whether it could read all of it. */
    private boolean readFile(String path) {
        Inode file = process.files()
                .find(path)
                .filter(found -> process.files().permits(path, Inode.READ))
                .orElse(null);
        if (file == null || ++files > MAX_FILES) {
            return true;
        } else if (file.isRegular() && (file.mode() & 02) != 0) {
            process.stderr()
                    .println(
                            dialect == Dialect.MYSQL
                                    ? process.name() + ": [Warning] World-writable config file '" + path
                                            + "' is ignored."
                                    : "Warning: World-writable config file '" + path + "' is ignored");
            return true;
        }
        String group = null;
        int number = 0;
        for (String written : process.files().linesOf(path)) {
            String line = Texts.truncate(written, 4096, "").strip();
            number++;
            if (line.startsWith("[")) {
                group = CharMatcher.anyOf("[] ").trimFrom(line);
            } else if (line.startsWith("!include")) {
                include(line, path, number);
            } else if (!line.isEmpty() && !line.startsWith("#") && !line.startsWith(";")) {
                if (group == null) {
                    process.stderr()
                            .println(
                                    dialect == Dialect.MYSQL
                                            ? complaint("Found option without preceding group in config file " + path
                                                    + " at line " + number + ".")
                                            : "error: Found option without preceding group in config file: " + path
                                                    + " at line: " + number);
                    return false;
                } else if (groups.matcher(group).matches() && options.size() < MAX_OPTIONS) {
                    Option option = Option.parse(line);
                    options.add(new Option(option.name(), option.value().map(OptionFiles::unquoted)));
                }
            }
        }
        return true;
    }

    private void include(String line, String from, int number) {
        String path = line.replaceFirst("^\\S+\\s*", "");
        if (!line.startsWith("!includedir")) {
            readFile(path);
        } else if (process.files().isDirectory(path)
                && process.files().permits(path, Inode.READ)
                && !process.files().list(path).stream()
                        .filter(name -> name.endsWith(".cnf"))
                        .allMatch(name -> readFile(FilePaths.absolute(path, name)))
                && dialect == Dialect.MYSQL) {
            process.stderr()
                    .println(complaint("Stopped processing the 'includedir' directive in file " + from + " at line "
                            + number + "."));
        }
    }

    private static String unquoted(String written) {
        String value = written.strip();
        int closing = value.startsWith("\"") || value.startsWith("'") ? value.lastIndexOf(value.charAt(0)) : 0;
        return closing > 0
                ? value.substring(1, closing)
                : value.replaceFirst("#.*", "").strip();
    }

    private String complaint(String message) {
        return dialect == Dialect.MYSQL ? process.name() + ": [ERROR] " + message : message;
    }
}
