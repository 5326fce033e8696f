package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.shell.files.Capability;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Walk;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;

final class Cp extends Transfer {
    Cp() {
        super(
                "cp",
                "Copy files",
                "a|archive b|backup f|force i|interactive l|link L|dereference n|no-clobber p|preserve P|d|no-dereference r|R|recursive s|symbolic-link"
                        + " t|target-directory= T|no-target-directory u|update v|verbose parents");
    }

    @Override
    void transfer(String source, String place, Options options, Context context) {
        FileAccess files = context.files();
        String target = options.has("parents") ? FilePaths.join(FilePaths.parent(place), source) : place;
        if (options.has("parents") && !FilePaths.name(place).equals(FilePaths.name(source))) {
            throw new BadInputException("with --parents, the destination must be a directory");
        } else if (options.has("parents")) {
            files.makeDirectories(FilePaths.parent(target));
        }
        requireDistinct(source, target, files);
        boolean isRecursive = options.has("r") || options.has("a");
        if (files.isDirectory(source) && !isRecursive) {
            throw new BadInputException("-r not specified; omitting directory '" + source + "'");
        } else if (files.isDirectory(source) && FilePaths.isWithin(files.realPath(target), files.realPath(source))) {
            throw new BadInputException("cannot copy a directory, '" + source + "', into itself, '" + target + "'");
        }
        for (String from : options.has("L")
                ? Walk.followingLinks(source, Integer.MAX_VALUE, context)
                : Walk.from(source, context)) {
            String to = from.equals(source)
                    ? target
                    : FilePaths.join(
                            target, from.substring(FilePaths.join(source, "").length()));
            copy(
                    from,
                    to,
                    (isRecursive || options.has("P")) && !options.has("L") ? files.statLink(from) : files.stat(from),
                    options,
                    context);
        }
    }

    @Override
    String failure(String source, String target, FileException cause, Context context) {
        return failureToCopy(source, target, cause, context);
    }

    static String failureToCopy(String source, String target, FileException cause, Context context) {
        if (cause.reason() == FileException.Reason.VOLUME_FULL) {
            return context.isApplet() ? FileException.OF_WRITE : "error writing '" + target + "'";
        } else if (FilePaths.isWithin(cause.path(), source)) {
            return context.isApplet()
                    ? "can't open '" + cause.path() + "'"
                    : "cannot open '" + cause.path() + "' for reading";
        }
        String kind = context.files().isDirectory(source) ? "directory " : context.isApplet() ? "" : "regular file ";
        return (context.isApplet() ? "can't create " : "cannot create ") + kind + "'" + target + "'";
    }

    private static void copy(String from, String to, Inode inode, Options options, Context context) {
        FileAccess files = context.files();
        boolean keepsAttributes = options.has("p") || options.has("a");
        if ((inode.isDirectory() && files.isDirectory(to)) || spares(from, to, options, context)) {
            return;
        } else if (options.has("b") && files.exists(to)) {
            files.move(to, to + "~");
        }
        if (options.has("l") && !inode.isDirectory()) {
            files.link(from, to);
        } else if (options.has("s") && !inode.isDirectory()) {
            files.create(to, Inode.symlink(from));
        } else if (inode.type() == Inode.Type.PROGRAM && files.exists(to)) {
            files.append(to, Bytes.EMPTY);
            files.changeAttributes(
                    to,
                    old -> inode.ownedBy(old.uid(), old.gid())
                            .withMode(old.mode())
                            .modifiedAt(context.now()));
        } else if (inode.type() == Inode.Type.DEVICE
                || (inode.isRegular() && (files.exists(to) || files.isOfKernel(from)))) {
            files.write(to, files.read(from));
        } else {
            if (inode.isRegular() && !files.permits(from, Inode.READ)) {
                throw new FileException(from, FileException.Reason.PERMISSION_DENIED);
            } else if (inode.isSymlink() && files.findLink(to).isPresent()) {
                files.delete(to);
            }
            create(
                    to,
                    keepsAttributes || inode.isSymlink() ? inode : inode.withMode(inode.mode() & ~context.umask()),
                    files);
        }
        if (keepsAttributes && inode.isRegular()) {
            files.changeAttributes(to, copy -> copy.withMode(inode.mode()).modifiedAt(inode.modifiedMillis()));
        }
        if (keepsAttributes && context.privileges().has(Capability.CHOWN) && !options.has("l") && !options.has("s")) {
            files.changeOwnerOfLink(to, inode.uid(), inode.gid());
        }
        context.stdout().print(options.has("v") ? "'" + from + "' -> '" + to + "'\n" : "");
    }

    /** A copy that does not fit on a tmpfs is left there as far as it does. */
    private static void create(String path, Inode copy, FileAccess files) {
        try {
            files.create(path, copy);
        } catch (FileException e) {
            if (e.reason() == FileException.Reason.VOLUME_FULL) {
                long room = files.memorySize(path).orElse(0) - files.usedBytes(path);
                files.create(
                        path,
                        Inode.file(
                                copy.content().slice(0, (int) Math.max(
                                        0, Math.min(room, copy.content().size()))),
                                copy.mode()));
            }
            throw e;
        }
    }
}
