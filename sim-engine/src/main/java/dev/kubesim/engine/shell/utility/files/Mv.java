package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.text.Options;

final class Mv extends Transfer {
    Mv() {
        super(
                "mv",
                "Move or rename files",
                "f|force i|interactive n|no-clobber u|update t|target-directory= T v|verbose");
    }

    @Override
    void transfer(String source, String target, Options options, Context context) {
        FileAccess files = context.files();
        if (context.isApplet() && source.equals(target) && files.exists(source)) {
            return;
        }
        requireDistinct(source, target, files);
        if (!spares(source, target, options, context)) {
            files.move(source, target);
            context.stdout()
                    .print(
                            options.has("v")
                                    ? (context.isApplet() ? "'" : "renamed '") + source + "' -> '" + target + "'\n"
                                    : "");
        }
    }

    @Override
    String failure(String source, String target, FileException cause, Context context) {
        return context.isApplet()
                ? "can't rename '" + source + "'"
                : "cannot move '" + source + "' to '" + target + "'";
    }
}
