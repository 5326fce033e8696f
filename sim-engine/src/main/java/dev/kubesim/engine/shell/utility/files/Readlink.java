package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.List;

/** {@code readlink} and {@code realpath}. */
final class Readlink extends Utility {
    Readlink(String name, String summary) {
        super(name, summary, "f|canonicalize");
    }

    @Override
    protected Step run(Context context, Options options) {
        FileAccess files = context.files();
        if (options.has("f") || name().equals("realpath")) {
            return forEach(
                    context, options.operands(1), "", path -> context.stdout().println(files.realPath(path)));
        }
        List<Inode> links = options.operands(1).stream()
                .flatMap(path -> files.findLink(path).stream())
                .filter(link -> link.isSymlink() && !link.content().isEmpty())
                .toList();
        links.forEach(link -> context.stdout().println(link.content().text()));
        return Step.exit(links.size() == options.operands().size() ? 0 : 1);
    }
}
