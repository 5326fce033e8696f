package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.shell.files.Accounts;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Strftime;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.NotSimulatedException;

final class Stat extends Utility {
    private static final String FULL =
            "  File: %N\n  Size: %s\t%F\nAccess: (0%a/%A)  Uid: (%u/%U)   Gid: (%g/%G)\nModify: %y";

    Stat() {
        super("stat", "Show a file's size, mode, owner and time", "c|format= f|file-system L|dereference");
    }

    @Override
    protected Step run(Context context, Options options) {
        FileAccess files = context.files();
        String format = options.value("c").orElse(FULL);
        if (options.has("f")) {
            return forEach(context, options.operands(1), "cannot read file system information for", path -> {
                if (!format.equals("%T")) {
                    throw new NotSimulatedException("with -f, any format but %T is not simulated");
                }
                files.stat(path);
                context.stdout()
                        .println(
                                FilePaths.isWithin(files.realPath(path), "/sys/fs/cgroup") ? "cgroup2fs" : "overlayfs");
            });
        }
        Accounts accounts = Accounts.of(files);
        return forEach(context, options.operands(1), "cannot statx", path -> {
            Inode inode = options.has("L") ? files.stat(path) : files.statLink(path);
            for (int index = 0; index < format.length(); index++) {
                boolean isField = format.charAt(index) == '%' && index + 1 < format.length();
                context.stdout()
                        .print(
                                isField
                                        ? field(format.charAt(++index), path, inode, accounts, context)
                                        : format.substring(index, index + 1));
            }
            context.stdout().print("\n");
        });
    }

    private static String field(char letter, String path, Inode inode, Accounts accounts, Context context) {
        return switch (letter) {
            case 'n' -> path;
            case 'N' ->
                inode.isSymlink() ? "'" + path + "' -> '" + inode.content().text() + "'" : path;
            case 's' -> Long.toString(inode.isDirectory() ? 4096 : inode.size());
            case 'a' -> Integer.toOctalString(inode.mode());
            case 'A' -> Modes.describe(inode);
            case 'u' -> Integer.toString(inode.uid());
            case 'U' -> accounts.userName(inode.uid());
            case 'g' -> Integer.toString(inode.gid());
            case 'G' -> accounts.groupName(inode.gid());
            case 'y' -> Strftime.format("%F %T.%N %z", inode.modifiedMillis(), context);
            case 'Y' -> Long.toString(inode.modifiedMillis() / 1000);
            case 'F' ->
                inode.isDirectory()
                        ? "directory"
                        : inode.isSymlink()
                                ? "symbolic link"
                                : !inode.isRegular()
                                        ? "character special file"
                                        : inode.size() == 0 ? "regular empty file" : "regular file";
            case '%' -> "%";
            default -> throw new NotSimulatedException("the format %" + letter + " is not simulated");
        };
    }
}
