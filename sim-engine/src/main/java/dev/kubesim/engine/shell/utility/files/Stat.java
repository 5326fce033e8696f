package dev.kubesim.engine.shell.utility.files;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import com.google.common.math.LongMath;
import dev.kubesim.engine.shell.files.Accounts;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.text.Escapes;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Strftime;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.NotSimulatedException;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file has one time, which stands for all four. */
final class Stat extends Utility {
    private static final int BLOCK_BYTES = 4096;
    private static final int SECTOR_BYTES = 512;
    private static final int MAX_WIDTH = 999;
    private static final String TIMES =
            "Access: (%04a/%A)  Uid: (%5u/%8U)   Gid: (%5g/%8G)\nAccess: %x\nModify: %y\nChange: %z\n";
    private static final Pattern FIELD = Pattern.compile("%([-0]?)(\\d{0,3})(.)");
    private static final ImmutableMap<String, String> FILE_SYSTEMS =
            ImmutableMap.of("overlay", "overlayfs", "ext4", "ext2/ext3", "cgroup2", "cgroup2fs");

    Stat() {
        super("stat", "Show a file's size, mode, owner and time", "c|format= f|file-system L|dereference printf=");
    }

    @Override
    protected Step run(Context context, Options options) {
        FileAccess files = context.files();
        if (options.has("f")) {
            return forEach(
                    context,
                    options.operands(1),
                    "cannot read file system information for",
                    path -> context.stdout().println(fileSystemType(path, options, context)));
        }
        Accounts accounts = Accounts.of(files);
        return forEach(context, options.operands(1), "cannot statx", path -> {
            Inode inode = options.has("L") ? files.stat(path) : files.statLink(path);
            String format = options.value("c")
                    .map(text -> text + "\n")
                    .or(() -> options.value("printf")
                            .map(text -> Escapes.FORMAT.apply(text).text()))
                    .orElse(null);
            if (format == null) {
                context.stdout()
                        .println("  File: " + path
                                + (inode.isSymlink() ? " -> " + inode.content().text() : ""));
                format = "  Size: %-10s\tBlocks: %-10b IO Block: %-6o %F\nDevice: "
                        + (context.isApplet() ? "%Dh/%dd" : "0,%d") + "\tInode: %-11i Links: %h\n" + TIMES
                        + (context.isApplet() ? "" : " Birth: %w\n");
            }
            String own = options.has("L") ? files.realPath(path) : path;
            context.stdout()
                    .print(fill(
                            format,
                            letter -> letter == 'n' ? path : field(letter, own, inode, accounts, context),
                            context));
        });
    }

    /** Replaces each {@code %x}, which may have a width. */
    static String fill(String format, Function<Character, String> fields, Context context) {
        context.charge(50L * format.length());
        Text.checkLength((long) MAX_WIDTH * CharMatcher.is('%').countIn(format));
        return FIELD.matcher(format).replaceAll(found -> {
            context.charge(2000);
            String value = found.group(3).equals("%")
                    ? "%"
                    : fields.apply(found.group(3).charAt(0));
            int width = found.group(2).isEmpty() ? 0 : Integer.parseInt(found.group(2));
            context.spendOnBytes(value.length() + width);
            return Matcher.quoteReplacement(
                    found.group(1).equals("-")
                            ? Strings.padEnd(value, width, ' ')
                            : Strings.padStart(value, width, found.group(1).isEmpty() ? ' ' : '0'));
        });
    }

    static String kindOf(Inode inode) {
        return inode.isDirectory()
                ? "directory"
                : inode.isSymlink()
                        ? "symbolic link"
                        : !inode.isRegular()
                                ? "character special file"
                                : inode.size() == 0 ? "regular empty file" : "regular file";
    }

    static long sizeOf(Inode inode) {
        return inode.isDirectory() ? BLOCK_BYTES : inode.size();
    }

    /** In whole blocks. A link's target is kept in its inode. */
    static long roomOf(Inode inode) {
        return inode.isSymlink() ? 0 : LongMath.divide(sizeOf(inode), BLOCK_BYTES, RoundingMode.UP) * BLOCK_BYTES;
    }

    /** BusyBox has no name for the two newest. */
    private static String fileSystemType(String path, Options options, Context context) {
        if (!options.value("c").orElse("").equals("%T")) {
            throw new NotSimulatedException("with -f, any format but %T is not simulated");
        }
        context.files().stat(path);
        String type = Df.holding(path, context.fileSystems(), context).type();
        return context.isApplet() && List.of("overlay", "cgroup2").contains(type)
                ? "UNKNOWN"
                : FILE_SYSTEMS.getOrDefault(type, type);
    }

    private static String field(char letter, String path, Inode inode, Accounts accounts, Context context) {
        FileAccess files = context.files();
        return switch (letter) {
            case 'N' ->
                inode.isSymlink()
                        ? "'" + path + "' -> '" + inode.content().text() + "'"
                        : context.isApplet() ? path : "'" + path + "'";
            case 's' -> Long.toString(sizeOf(inode));
            case 'b' -> Long.toString(roomOf(inode) / SECTOR_BYTES);
            case 'B' -> Integer.toString(SECTOR_BYTES);
            case 'o' -> Integer.toString(BLOCK_BYTES);
            case 'a' -> Integer.toOctalString(inode.mode());
            case 'A' -> Modes.describe(inode);
            case 'u' -> Integer.toString(inode.uid());
            case 'U' -> named(accounts.userName(inode.uid()));
            case 'g' -> Integer.toString(inode.gid());
            case 'G' -> named(accounts.groupName(inode.gid()));
            case 'h' -> Long.toString(files.linkCount(path));
            case 'i' -> Integer.toString(files.inodeNumber(path));
            case 'd', 'D' ->
                Integer.toString(
                        50 + Math.floorMod(files.identity(path).volume().hashCode(), 200), letter == 'd' ? 10 : 16);
            case 'm' -> Df.holding(path, context.fileSystems(), context).path();
            case 'w', 'x', 'y', 'z' -> Strftime.format("%F %T.%N %z", inode.modifiedMillis(), context);
            case 'W', 'X', 'Y', 'Z' -> Long.toString(inode.modifiedMillis() / 1000);
            case 'F' -> kindOf(inode);
            default -> throw new NotSimulatedException("the format %" + letter + " is not simulated");
        };
    }

    private static String named(String nameOrNumber) {
        return Numbers.isDecimal(nameOrNumber) ? "UNKNOWN" : nameOrNumber;
    }
}
