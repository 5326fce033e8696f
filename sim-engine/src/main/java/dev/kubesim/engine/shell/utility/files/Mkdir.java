package dev.kubesim.engine.shell.utility.files;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

final class Mkdir extends Utility {
    Mkdir() {
        super("mkdir", "Make directories", "m|mode= p|parents v|verbose");
    }

    @Override
    protected Step run(Context context, Options options) {
        FileAccess files = context.files();
        int exitCode = 0;
        for (String path : options.operands(1)) {
            for (String folder : options.has("p") ? withParents(path, context) : List.of(path)) {
                Consumer<String> action = each -> make(each, each.equals(path), options, context);
                boolean isThere = options.has("p") && files.isDirectory(folder);
                if (!isThere
                        && forEach(context, List.of(folder), "cannot create directory", action)
                                        .code()
                                != 0) {
                    exitCode = 1;
                    break;
                }
            }
        }
        return Step.exit(exitCode);
    }

    /** BusyBox names each parent with its slash. */
    private static List<String> withParents(String path, Context context) {
        context.charge((long) path.length() * CharMatcher.is('/').countIn(path));
        List<String> folders = new ArrayList<>();
        for (int slash = path.indexOf('/', 1);
                slash > 0 && slash < path.length() - 1;
                slash = path.indexOf('/', slash + 1)) {
            folders.add(path.substring(0, context.isApplet() ? slash + 1 : slash));
        }
        folders.add(path);
        return folders;
    }

    private static void make(String path, boolean isLast, Options options, Context context) {
        FileAccess files = context.files();
        if (!isLast && files.exists(CharMatcher.is('/').trimTrailingFrom(path))) {
            throw new FileException(path, FileException.Reason.NOT_DIRECTORY);
        }
        files.makeDirectory(path);
        options.value("m")
                .filter(mode -> isLast)
                .ifPresent(mode ->
                        files.changeAttributes(path, inode -> inode.withMode(Modes.apply(mode, inode, 0, context))));
        if (options.has("v")) {
            context.stdout()
                    .println((context.isApplet() ? "created directory: '" : "mkdir: created directory '") + path + "'");
        }
    }
}
