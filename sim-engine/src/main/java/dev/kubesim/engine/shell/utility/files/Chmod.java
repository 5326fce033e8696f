package dev.kubesim.engine.shell.utility.files;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.List;
import java.util.stream.Stream;

final class Chmod extends Utility {
    Chmod() {
        super("chmod", "Change permissions", "c|changes R|recursive v|verbose");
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
                context, operands.subList(1, operands.size()), options.has("R"), "changing permissions of", path -> {
                    Inode before = files.stat(path);
                    Inode after = before.withMode(Modes.apply(operands.get(0), before, context.umask(), context));
                    files.changeMode(path, after.mode());
                    if (options.has("v") || (options.has("c") && !after.equals(before))) {
                        String change = context.isApplet()
                                ? "changed to "
                                : after.equals(before) ? "retained as " : "changed from " + spelled(before) + " to ";
                        context.stdout().println("mode of '" + path + "' " + change + spelled(after));
                    }
                });
    }

    private static String spelled(Inode inode) {
        return Strings.padStart(Integer.toOctalString(inode.mode()), 4, '0') + " ("
                + Modes.describe(inode).substring(1) + ")";
    }
}
