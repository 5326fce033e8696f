package dev.kubesim.engine.program.nginx;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.program.nginx.config.Invocation;
import dev.kubesim.engine.program.nginx.config.LogTarget;
import dev.kubesim.engine.program.web.Wording;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** nginx's options, which it reads in its own way: several may share a dash, and nothing else may follow. */
final class CommandLine {
    private static final ImmutableMap<Character, String> VALUED = ImmutableMap.of(
            'p', "directory name", 'e', "file name", 'c', "file name", 'g', "parameter", 's', "parameter");
    private static final ImmutableMap<String, Signal> SIGNALS =
            ImmutableMap.of("stop", Signal.TERM, "quit", Signal.QUIT, "reopen", Signal.USR1, "reload", Signal.HUP);

    private final Context process;
    private final Map<Character, String> given = new TreeMap<>();

    /** @throws BadInputException in nginx's words */
    CommandLine(Context process) {
        this.process = process;
        Deque<String> words = new ArrayDeque<>(process.arguments());
        while (!words.isEmpty()) {
            read(words.removeFirst(), words);
        }
        if (has('s') && signal().isEmpty()) {
            throw new BadInputException(Wording.of("invalid option: '-s %s'", given.getOrDefault('s', "")));
        }
    }

    boolean has(char letter) {
        return given.containsKey(letter);
    }

    boolean isTest() {
        return has('t') || has('T');
    }

    Optional<Signal> signal() {
        return Optional.ofNullable(SIGNALS.get(given.getOrDefault('s', "")));
    }

    /** The log that is used until the configuration names others. */
    String firstLog() {
        String path = given.getOrDefault('e', LogTarget.ERROR_LOG);
        return path.equals(LogTarget.STANDARD_ERROR) ? path : invocation().underPrefix(path);
    }

    Invocation invocation() {
        String prefix = has('p')
                ? FilePaths.join(FilePaths.absolute(process.directory(), given.getOrDefault('p', "")), "")
                : Invocation.PREFIX;
        String file = given.getOrDefault('c', Invocation.FILE);
        return new Invocation(
                file.startsWith("/") ? file : prefix + file,
                prefix,
                given.getOrDefault('g', ""),
                process.user().isRoot());
    }

    private void read(String word, Deque<String> later) {
        if (!word.startsWith("-")) {
            throw new BadInputException(Wording.of("invalid option: '%s'", word));
        }
        for (int index = 1; index < word.length(); index++) {
            char letter = word.charAt(index);
            if (VALUED.containsKey(letter)) {
                if (index + 1 == word.length() && later.isEmpty()) {
                    throw new BadInputException(
                            Wording.of("option '-%s' requires %s", letter, requireNonNull(VALUED.get(letter))));
                }
                given.put(letter, index + 1 < word.length() ? word.substring(index + 1) : later.removeFirst());
                return;
            } else if ("?hvVtTq".indexOf(letter) < 0) {
                throw new BadInputException(
                        Wording.of("invalid option: '%s'", Texts.wellFormed(String.valueOf(letter))));
            }
            given.put(letter == '?' ? 'h' : letter, "");
        }
    }
}
