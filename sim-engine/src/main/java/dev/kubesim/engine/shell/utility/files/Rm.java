package dev.kubesim.engine.shell.utility.files;

import com.google.common.collect.Lists;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.shell.utility.Walk;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

final class Rm extends Utility {
    Rm() {
        super("rm", "Remove files", "d|dir f|force i r|R|recursive v|verbose");
    }

    @Override
    protected Step run(Context context, Options options) {
        FileAccess files = context.files();
        return forEach(context, options.operands(options.has("f") ? 0 : 1), "cannot remove", root -> {
            if (options.has("f") && files.findLink(root).isEmpty()) {
                return;
            } else if (files.statLink(root).isDirectory()) {
                if (!options.has("r") && !options.has("d")) {
                    throw new FileException(root, FileException.Reason.IS_DIRECTORY);
                } else if (files.realPath(root).equals("/")) {
                    throw new BadInputException("it is dangerous to operate recursively on '/'");
                } else if (List.of(".", "..").contains(FilePaths.name(root))) {
                    throw new BadInputException("refusing to remove '.' or '..' directory: skipping '" + root + "'");
                }
            }
            for (String path : Lists.reverse(Walk.from(root, options.has("r") ? Integer.MAX_VALUE : 0, context))) {
                String kind =
                        files.statLink(path).isDirectory() ? context.isApplet() ? "directory: " : "directory " : "";
                if (options.has("i")
                        && !options.has("f")
                        && !Question.isAgreed(
                                "remove "
                                        + (context.isApplet()
                                                ? kind.replace(":", "")
                                                : Stat.kindOf(files.statLink(path)) + " ")
                                        + "'" + path + "'",
                                context)) {
                    continue;
                }
                files.delete(path);
                context.stdout().print(options.has("v") ? "removed " + kind + "'" + path + "'\n" : "");
            }
        });
    }
}
