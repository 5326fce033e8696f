package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.text.BadInputException;

final class Install extends Transfer {
    Install() {
        super(
                "install",
                "Copy files or make directories, with a mode and an owner",
                "c d|directory D g|group= m|mode= o|owner= t|target-directory= T v|verbose");
    }

    @Override
    protected Step run(Context context, Options options) {
        if (options.has("d")) {
            return forEach(context, options.operands(1), "cannot create directory", path -> {
                context.files().makeDirectories(path);
                finish(path, options, context);
            });
        } else if (options.has("D")) {
            context.files()
                    .makeDirectories(options.value("t")
                            .orElseGet(() -> FilePaths.parent(
                                    options.operands(2).get(options.operands().size() - 1))));
        }
        return super.run(context, options);
    }

    @Override
    void transfer(String source, String target, Options options, Context context) {
        FileAccess files = context.files();
        requireDistinct(source, target, files);
        if (files.isDirectory(source)) {
            throw new BadInputException("omitting directory '" + source + "'");
        }
        Inode original = files.stat(source);
        Inode copy = original.type() == Inode.Type.PROGRAM ? original : Inode.file(files.read(source), 0600);
        if (files.findLink(target).isPresent()) {
            files.delete(target);
        }
        files.create(target, copy);
        finish(target, options, context);
        context.stdout().print(options.has("v") ? "'" + source + "' -> '" + target + "'\n" : "");
    }

    @Override
    String failure(String source, String target, FileException cause, Context context) {
        return Cp.failureToCopy(source, target, cause, context);
    }

    private static void finish(String path, Options options, Context context) {
        FileAccess files = context.files();
        Inode made = files.stat(path);
        if (options.has("o") || options.has("g")) {
            Chown.Owners owners = Chown.Owners.parse(
                    options.value("o").orElse("")
                            + options.value("g").map(group -> ":" + group).orElse(""),
                    context);
            files.changeOwner(
                    path, owners.uid().orElse(made.uid()), owners.gid().orElse(made.gid()));
        }
        files.changeMode(path, Modes.apply(options.value("m").orElse("755"), made.withMode(0), 0, context));
    }
}
