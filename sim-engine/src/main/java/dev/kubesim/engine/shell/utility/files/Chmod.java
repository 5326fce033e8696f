package dev.kubesim.engine.shell.utility.files;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.List;
import java.util.stream.Stream;

final class Chmod extends Utility {
    Chmod() {
        super("chmod", "Change permissions", "R|recursive");
    }

    /** A mode such as {@code -x} looks like an option. */
    @Override
    protected List<String> normalize(List<String> arguments) {
        return arguments.stream()
                .flatMap(word -> word.length() > 1
                                && word.startsWith("-")
                                && CharMatcher.anyOf("rwx").matchesAllOf(word.substring(1))
                        ? Stream.of("--", word)
                        : Stream.of(word))
                .toList();
    }

    @Override
    protected Step run(Context context, Options options) {
        List<String> operands = options.operands(2);
        FileAccess files = context.files();
        return forEachBelow(
                context,
                operands.subList(1, operands.size()),
                options.has("R"),
                "changing permissions of",
                path -> files.changeMode(
                        path, Modes.apply(operands.get(0), files.stat(path), context.umask(), context)));
    }
}
