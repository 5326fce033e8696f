package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.text.BadInputException;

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
            move(source, target, context);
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

    /** Between volumes it copies and then removes, so a source that cannot be removed leaves a copy. */
    private static void move(String source, String target, Context context) {
        FileAccess files = context.files();
        try {
            files.move(source, target);
        } catch (FileException e) {
            boolean isWithinVolume = files.locate(FilePaths.parent(source))
                    .volume()
                    .equals(files.locate(FilePaths.parent(target)).volume());
            if (isWithinVolume
                    || !e.path().equals(source)
                    || e.reason() == FileException.Reason.BUSY
                    || files.isDirectory(source)
                    || files.findLink(target).isPresent()) {
                throw e;
            }
            Inode original = files.statLink(source);
            files.create(target, original.isSymlink() ? original : Inode.file(files.read(source), original.mode()));
            throw new BadInputException(
                    (context.isApplet() ? "can't" : "cannot") + " remove '" + source + "': "
                            + e.reason().text(),
                    e);
        }
    }
}
