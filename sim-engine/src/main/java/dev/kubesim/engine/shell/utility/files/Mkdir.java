package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;

final class Mkdir extends Utility {
    Mkdir() {
        super("mkdir", "Make directories", "m|mode= p|parents v|verbose");
    }

    @Override
    protected Step run(Context context, Options options) {
        FileAccess files = context.files();
        return forEach(context, options.operands(1), "cannot create directory", path -> {
            if (options.has("p") && files.isDirectory(path)) {
                return;
            } else if (options.has("p")) {
                files.makeDirectories(path);
            } else {
                files.makeDirectory(path);
            }
            options.value("m")
                    .ifPresent(mode -> files.changeAttributes(
                            path, inode -> inode.withMode(Modes.apply(mode, inode, 0, context))));
            context.stdout().print(options.has("v") ? "mkdir: created directory '" + path + "'\n" : "");
        });
    }
}
