package dev.kubesim.engine.program.openssl;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.io.Resources;
import dev.kubesim.engine.program.web.Errno;
import dev.kubesim.engine.shell.files.FileException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;

/** The library's own lines under a command's message. */
final class ErrorStack {
    /** The real one prints its thread's address. */
    private static final String PREFIX = "40C7A1B2E67F0000:error:";

    private static final ImmutableListMultimap<String, String> STACKS = load();

    private ErrorStack() {}

    static String lines(String name, Object... values) {
        checkArgument(STACKS.containsKey(name), "no such stack: %s", name);
        return String.format(
                Locale.ROOT,
                STACKS.get(name).stream().map(line -> PREFIX + line).collect(joining("\n")),
                values);
    }

    static String ofOpening(String path, String mode, FileException failure) {
        Errno errno = Errno.of(failure);
        return lines("system", errno.number(), errno.text(), path, mode) + "\n"
                + lines(errno.equals(Errno.NOT_FOUND) ? "no-such-file" : "unopened");
    }

    static String ofReading(String path, FileException failure) {
        Errno errno = Errno.of(failure);
        return lines("unread", errno.number(), errno.text(), path);
    }

    private static ImmutableListMultimap<String, String> load() {
        ImmutableListMultimap.Builder<String, String> stacks = ImmutableListMultimap.builder();
        String name = "";
        for (String line : resource("errors.txt")) {
            if (line.startsWith("[")) {
                name = CharMatcher.anyOf("[]").trimFrom(line);
            } else {
                stacks.put(name, line);
            }
        }
        return stacks.build();
    }

    /** The lines of one of this package's tables, without its comments. */
    static List<String> resource(String name) {
        try {
            return Resources.readLines(Resources.getResource(ErrorStack.class, name), UTF_8).stream()
                    .filter(line -> !line.startsWith("#"))
                    .toList();
        } catch (IOException missing) {
            throw new UncheckedIOException(missing);
        }
    }
}
