package dev.kubesim.engine.shell.utility.files;

import com.google.common.base.Suppliers;
import dev.kubesim.engine.shell.files.Accounts;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Turns members into files. GNU's tar reports a failure and goes on, where BusyBox's ends. */
final class TarExtraction {
    private static final int SET_IDS = 06000;

    /** The accounts of one step, read only if a member needs them. A name that is known here wins over its number. */
    record Owners(Supplier<Accounts> accounts) {
        Owners(Context context) {
            this(Suppliers.memoize(() -> {
                Accounts accounts = Accounts.of(context.files());
                context.noteSetUp();
                return accounts;
            }));
        }

        Inode of(TarMember member) {
            Inode inode = member.inode();
            return inode.ownedBy(
                    member.user().isEmpty()
                            ? inode.uid()
                            : accounts.get().uid(member.user()).orElse(inode.uid()),
                    member.group().isEmpty()
                            ? inode.gid()
                            : accounts.get().gid(member.group()).orElse(inode.gid()));
        }
    }

    /** What a file is to end up with. */
    private record Attributes(int mode, boolean setsTime, long modifiedMillis, boolean setsOwner, int uid, int gid) {}

    /** GNU's gives directories theirs last, so that it can fill one that is to be read-only, and its time stays. */
    private final NavigableMap<String, Attributes> directories = new TreeMap<>();

    private boolean hasFailed;

    boolean hasFailed() {
        return hasFailed;
    }

    void extract(String name, TarMember member, Owners owners, Context context, Options options) {
        String path = stripped(name, options);
        if (path.isEmpty()) {
            return;
        }
        makeParent(FilePaths.parent(path), context);
        Inode inode = member.inode();
        if (inode.isDirectory() ? !makeDirectory(path, context) : !makeFile(path, member, context, options)) {
            return;
        }
        Attributes attributes = attributesOf(member, owners, context, options);
        if (inode.isDirectory() && !context.isApplet()) {
            directories.put(path, attributes);
        } else if (inode.isSymlink() && !context.isApplet()) {
            restoreOwner(path, attributes, context);
        } else if (member.target().isEmpty()) {
            restore(path, attributes, context);
        }
    }

    /** Finishes the deepest directory that is left. False if there is none. */
    boolean finishOne(Context context) {
        Map.Entry<String, Attributes> last = directories.pollLastEntry();
        if (last != null) {
            restore(last.getKey(), last.getValue(), context);
        }
        return last != null;
    }

    private static String stripped(String name, Options options) {
        List<String> components = FilePaths.components(name);
        int count = Math.min(options.count("strip-components", 0), components.size());
        return String.join("/", components.subList(count, components.size()));
    }

    private void makeParent(String parent, Context context) {
        FileAccess files = context.files();
        try {
            if (!files.exists(parent) || context.isApplet()) {
                files.makeDirectories(parent);
            }
        } catch (FileException e) {
            String subject =
                    context.isApplet() ? "can't create directory '" + e.path() + "'" : e.path() + ": Cannot mkdir";
            Utility.complain(context, subject + ": " + e.reason().text());
        }
    }

    private boolean makeDirectory(String path, Context context) {
        FileAccess files = context.files();
        try {
            if (!files.isDirectory(path)) {
                if (files.findLink(path).isPresent()) {
                    files.delete(path);
                }
                files.makeDirectory(path);
            }
            return true;
        } catch (FileException e) {
            hasFailed |= !context.isApplet();
            String subject = context.isApplet() ? "can't make dir " + path : path + ": Cannot mkdir";
            Utility.complain(context, subject + ": " + e.reason().text());
            return false;
        }
    }

    private boolean makeFile(String path, TarMember member, Context context, Options options) {
        FileAccess files = context.files();
        Inode inode = member.inode();
        String target = inode.isSymlink() ? inode.content().text() : stripped(member.linksTo(), options);
        try {
            if (options.has("overwrite")
                    && target.isEmpty()
                    && files.findLink(path).filter(Inode::isRegular).isPresent()) {
                files.write(path, inode.content());
                return true;
            } else if (!options.has("k")) {
                makeRoom(path, context);
            }
            if (member.linksTo().isEmpty()) {
                files.create(path, inode);
            } else {
                files.link(target, path);
            }
            return true;
        } catch (FileException e) {
            String reason = e.reason().text();
            String kind = inode.isSymlink() ? "symlink" : "hardlink";
            if (context.isApplet()) {
                throw new BadInputException(
                        target.isEmpty()
                                ? "can't open '" + path + "': " + reason
                                : "can't create " + kind + " '" + path + "' to '" + target + "'",
                        e);
            }
            String action = inode.isSymlink() ? "create symlink" : "hard link";
            fail(
                    path + ": Cannot " + (target.isEmpty() ? "open" : action + " to '" + target + "'") + ": " + reason,
                    context);
            return false;
        }
    }

    /** What GNU's cannot remove is simply still there. */
    private static void makeRoom(String path, Context context) {
        FileAccess files = context.files();
        try {
            if (context.isApplet() && files.statLink(path).isDirectory()) {
                throw new FileException(path, FileException.Reason.IS_DIRECTORY);
            }
            files.delete(path);
        } catch (FileException e) {
            if (context.isApplet() && e.reason() != FileException.Reason.NOT_FOUND) {
                throw new BadInputException(
                        "can't remove old file " + path + ": " + e.reason().text(), e);
            }
        }
    }

    private static Attributes attributesOf(TarMember member, Owners owners, Context context, Options options) {
        boolean isRoot = context.user().uid() == 0;
        boolean keepsMode = options.has("p") || (isRoot && !options.has("no-same-permissions"));
        boolean keepsOwner = options.has("same-owner") || (isRoot && !options.has("o"));
        Inode inode = keepsOwner && !options.has("numeric-owner") ? owners.of(member) : member.inode();
        return new Attributes(
                keepsMode ? inode.mode() : inode.mode() & 0777 & ~context.umask(),
                !options.has("m"),
                inode.modifiedMillis(),
                keepsOwner,
                inode.uid(),
                inode.gid());
    }

    private void restore(String path, Attributes wanted, Context context) {
        FileAccess files = context.files();
        context.spend(2);
        if (wanted.setsTime()) {
            attempt(
                    () -> files.changeAttributes(path, inode -> inode.modifiedAt(wanted.modifiedMillis())),
                    path + ": Cannot utime",
                    context);
        }
        restoreMode(path, wanted, context);
        restoreOwner(path, wanted, context);
        if (wanted.setsOwner() && (wanted.mode() & SET_IDS) != 0) {
            // A change of owner has cleared those bits.
            restoreMode(path, wanted, context);
        }
    }

    private void restoreMode(String path, Attributes wanted, Context context) {
        attempt(
                () -> context.files().changeMode(path, wanted.mode()),
                path + ": Cannot change mode to "
                        + Modes.describe(Inode.directory(wanted.mode())).substring(1),
                context);
    }

    private void restoreOwner(String path, Attributes wanted, Context context) {
        if (wanted.setsOwner()) {
            attempt(
                    () -> context.files().changeOwnerOfLink(path, wanted.uid(), wanted.gid()),
                    path + ": Cannot change ownership to uid " + wanted.uid() + ", gid " + wanted.gid(),
                    context);
        }
    }

    /** BusyBox's does not look at whether these succeed. */
    private void attempt(Runnable change, String failure, Context context) {
        try {
            change.run();
        } catch (FileException e) {
            if (!context.isApplet()) {
                fail(failure + ": " + e.reason().text(), context);
            }
        }
    }

    private void fail(String message, Context context) {
        hasFailed = true;
        Utility.complain(context, message);
    }
}
