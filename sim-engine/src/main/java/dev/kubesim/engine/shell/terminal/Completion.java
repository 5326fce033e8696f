package dev.kubesim.engine.shell.terminal;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.interpreter.ShellState;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.Processes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What the Tab key offers: commands, variables, a program's own words, or files. It changes nothing. */
final class Completion {
    private static final int MAX_CANDIDATES = 1000;
    private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();
    private static final List<String> BEFORE_A_COMMAND =
            List.of("!", "{", "do", "elif", "else", "if", "sudo", "then", "time", "until", "watch", "while", "xargs");

    private final UnaryOperator<Launch> asUser;
    private final ShellState shell;
    private final FileAccess files;
    private final Processes processes;

    /** @param asUser puts a program where the shell is, as its user */
    Completion(ShellState shell, FileAccess files, UnaryOperator<Launch> asUser, Processes processes) {
        this.asUser = asUser;
        this.shell = shell;
        this.files = files;
        this.processes = processes;
    }

    List<String> of(String line) {
        int quote = openQuoteIn(line);
        if (quote < 0 || (quote > 0 && !Character.isWhitespace(line.charAt(quote - 1)))) {
            return ofUnquoted(line);
        }
        String mark = line.substring(quote, quote + 1);
        return ofUnquoted(line.substring(0, quote) + line.substring(quote + 1).replace(" ", "\\ ")).stream()
                .map(word -> mark + word.replace("\\ ", " ") + (word.endsWith("/") || word.startsWith("$") ? "" : mark))
                .toList();
    }

    /** Where the quote that is still open at the line's end began, or -1. One with a command in it does not count. */
    private static int openQuoteIn(String line) {
        int open = -1;
        for (int index = 0; index < line.length(); index++) {
            char next = line.charAt(index);
            if (next == '\\' && (open < 0 || line.charAt(open) == '"')) {
                index++;
            } else if (open < 0 ? next == '"' || next == '\'' : next == line.charAt(open)) {
                open = open < 0 ? index : -1;
            }
        }
        return open >= 0 && CharMatcher.anyOf("|;&(`<>\n").indexIn(line, open) >= 0 ? -1 : open;
    }

    private List<String> ofUnquoted(String line) {
        String command = line.substring(CharMatcher.anyOf("|;&(`\n").lastIndexIn(line) + 1);
        int start = CharMatcher.anyOf(" \t<>").lastIndexIn(command.replace("\\ ", "__")) + 1;
        String prefix = command.substring(start);
        List<String> before = WORDS.splitToStream(command.substring(0, start))
                .dropWhile(word -> BEFORE_A_COMMAND.contains(word) || word.contains("="))
                .toList();
        return candidates(before, prefix)
                .filter(word -> word.startsWith(prefix))
                .distinct()
                .sorted()
                .limit(MAX_CANDIDATES)
                .toList();
    }

    private Stream<String> candidates(List<String> before, String prefix) {
        if (prefix.startsWith("$")) {
            return shell.variableNames().stream().map(name -> "$" + name);
        } else if (before.isEmpty()) {
            return prefix.contains("/") ? paths(prefix) : commands();
        } else if (CharMatcher.anyOf("<>").matchesAnyOf(before.get(before.size() - 1))) {
            return paths(prefix);
        }
        List<String> words =
                new ArrayList<>(WORDS.splitToList(shell.aliases().getOrDefault(before.get(0), before.get(0))));
        words.addAll(before.subList(1, before.size()));
        words.add(prefix);
        List<String> own = processes.complete(
                asUser.apply(Launch.of(words)).inDirectory(shell.directory()).withEnvironment(shell.environment()));
        return own.isEmpty()
                ? paths(prefix).filter(path -> !before.get(0).equals("cd") || path.endsWith("/"))
                : own.stream();
    }

    private Stream<String> commands() {
        Stream<String> programs = Splitter.on(':')
                .splitToStream(shell.environment().getOrDefault("PATH", ""))
                .flatMap(this::names);
        return Stream.concat(
                programs,
                Stream.of(shell.builtinNames(), shell.aliases().keySet(), shell.functionNames())
                        .flatMap(Set::stream));
    }

    /** After an equals sign too, as in --from-file=notes. */
    private Stream<String> paths(String prefix) {
        String option = prefix.substring(0, prefix.lastIndexOf('=') + 1);
        return option.isEmpty()
                ? pathsOf(prefix)
                : Stream.concat(
                        pathsOf(prefix),
                        pathsOf(prefix.substring(option.length())).map(path -> option + path));
    }

    private Stream<String> pathsOf(String prefix) {
        String written = prefix.substring(0, prefix.lastIndexOf('/') + 1);
        String plain = written.replace("\\ ", " ");
        String directory = plain.startsWith("~/")
                ? shell.environment().getOrDefault("HOME", "") + plain.substring(1)
                : plain.isEmpty() ? "./" : plain;
        return names(directory)
                .filter(name -> !name.startsWith(".") || prefix.startsWith(written + "."))
                .map(name -> written + name.replace(" ", "\\ ") + (files.isDirectory(directory + name) ? "/" : ""));
    }

    private Stream<String> names(String directory) {
        return files.isDirectory(directory) && files.permits(directory, Inode.READ)
                ? files.list(directory).stream()
                : Stream.empty();
    }
}
