package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;

final class Ln extends Utility {
    Ln() {
        super("ln", "Make symbolic links (-s)", "f|force n|no-dereference s|symbolic");
    }

    @Override
    protected Step run(Context context, Options options) {
        if (!options.has("s")) {
            throw new NotSimulatedException("hard links are not simulated; use -s");
        }
        FileAccess files = context.files();
        String target = options.operands(1, 2).get(0);
        String place = options.operands().size() == 2 ? options.operands().get(1) : ".";
        boolean isInto = (options.has("n") ? files.findLink(place) : files.find(place))
                .filter(Inode::isDirectory)
                .isPresent();
        return forEach(
                context,
                List.of(isInto ? FilePaths.join(place, FilePaths.name(target)) : place),
                "failed to create symbolic link",
                link -> {
                    if (options.has("f") && files.findLink(link).isPresent()) {
                        files.delete(link);
                    }
                    files.create(link, Inode.symlink(target));
                });
    }
}
