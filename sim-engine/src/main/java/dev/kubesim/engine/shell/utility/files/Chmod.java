package dev.kubesim.engine.shell.utility.files;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.shell.utility.Walk;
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
        return forEach(
                context,
                operands.subList(1, operands.size()),
                "cannot access",
                root -> Walk.from(root, options.has("R") ? Integer.MAX_VALUE : 0, context)
                        .forEach(path -> context.files()
                                .changeMode(
                                        path,
                                        Modes.apply(
                                                operands.get(0),
                                                context.files().stat(path),
                                                context.umask(),
                                                context))));
    }
}
