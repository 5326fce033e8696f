package dev.kubesim.engine.shell.utility.files;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import dev.kubesim.engine.kernel.Gzip;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.files.Accounts;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A running {@code tar -c}. */
@Stored("tar-packer")
final class TarPacker {
    private static final int MAX_COMPRESSED_INPUT_BYTES = 7 << 20;

    /** The paths that are still to be added, as they are named from the folder of {@code -C}. */
    private final Deque<String> remaining = new ArrayDeque<>();

    private final TarWriter writer = new TarWriter();
    private final SortedSet<String> announced = new TreeSet<>();

    /** The member's name under which each file with several names has been added, by its identity. */
    private final SortedMap<String, String> linked = new TreeMap<>();

    /** Zlib cannot be suspended, so what is to be compressed waits here for the end. */
    private final List<Bytes> plain = new ArrayList<>();

    private int descriptor = 1;
    private FileAccess.@Nullable Location archive;
    private boolean hasFailed;
    private boolean hasEnded;

    static TarPacker start(Context context, Options options) {
        if (options.operands().isEmpty()) {
            throw new BadInputException(
                    context.isApplet() ? "empty archive" : "Cowardly refusing to create an empty archive");
        }
        TarPacker packer = new TarPacker();
        packer.remaining.addAll(options.operands());
        String file = options.value("f").orElse("-");
        if (!file.equals("-")) {
            try {
                packer.descriptor = context.descriptors().openForWriting(file, false);
            } catch (FileException e) {
                throw Tar.cannotOpen(file, e, context);
            }
            packer.archive = context.descriptors().isFile(packer.descriptor)
                    ? context.files().locate(file)
                    : null;
        }
        Tar.enterFolder(context, options);
        return packer;
    }

    Step run(Context context, Options options) {
        Accounts accounts = Accounts.of(context.files());
        context.noteSetUp();
        while (!remaining.isEmpty() && !writer.isFull()) {
            add(remaining.removeFirst(), accounts, context, options);
            if (context.shouldYield()) {
                break;
            }
        }
        if (remaining.isEmpty() && !hasEnded) {
            hasEnded = true;
            writer.end(context.isApplet() ? TarHeader.BLOCK : TarFormat.GNU_RECORD_BYTES);
        }
        boolean isLast = send(writer.take(), context, options);
        return isLast ? Tar.exit(hasFailed, context) : Step.proceed(this);
    }

    private boolean send(Bytes piece, Context context, Options options) {
        boolean isLast = hasEnded && writer.isEmpty();
        if (!options.has("z")) {
            context.descriptors().output(descriptor).write(piece);
            return isLast;
        }
        plain.add(piece);
        long bytes = plain.stream().mapToLong(Bytes::size).sum();
        context.charge(20L * plain.size());
        if (bytes > MAX_COMPRESSED_INPUT_BYTES) {
            throw new NotSimulatedException("compressing more than " + (MAX_COMPRESSED_INPUT_BYTES >> 20)
                    + " MiB is not simulated; leave out -z");
        } else if (isLast) {
            context.charge(30 * bytes);
            context.descriptors().output(descriptor).write(Gzip.compress(Bytes.join(plain)));
        }
        return isLast;
    }

    private void add(String given, Accounts accounts, Context context, Options options) {
        context.spend(4);
        context.charge(500 + 30L * given.length());
        String path = given.length() > 1 ? CharMatcher.is('/').trimTrailingFrom(given) : given;
        FileAccess files = context.files();
        if (TarNames.isExcluded(path, options, context)) {
            return;
        }
        // GNU's speaks of the name before it looks for the file, and BusyBox's after.
        boolean exists = (options.has("h") ? files.find(path) : files.findLink(path)).isPresent();
        String name = exists || !context.isApplet() ? TarNames.contained(path, announced, context) : path;
        try {
            Inode inode = options.has("h") ? files.stat(path) : files.statLink(path);
            if (inode.isDirectory()) {
                addDirectory(path, name, inode, accounts, context, options);
            } else if (inode.isSymlink()) {
                write(path, memberOf(name, inode, "", accounts, options), context, options);
            } else if (!inode.isRegular()) {
                context.notice("tar: archiving a device is not simulated, so it is left out");
            } else if (files.locate(path).equals(archive)) {
                Utility.complain(
                        context,
                        path
                                + (context.isApplet()
                                        ? ": file is the archive; skipping"
                                        : ": archive cannot contain itself; not dumped"));
            } else {
                addFile(path, name, inode, accounts, context, options);
            }
        } catch (FileException e) {
            hasFailed = true;
            boolean isFile = exists && !files.isDirectory(path);
            String subject = context.isApplet()
                    ? isFile ? "can't open '" + path + "'" : path
                    : path + (exists ? ": Cannot open" : ": Cannot stat");
            Utility.complain(context, subject + ": " + e.reason().text());
        }
    }

    private void addFile(String path, String name, Inode inode, Accounts accounts, Context context, Options options) {
        FileAccess files = context.files();
        FileAccess.Location place = files.identity(path);
        String identity = files.linkCount(path) > 1 ? place.volume() + ":" + place.path() : "";
        String first = linked.getOrDefault(identity, "");
        Bytes content = first.isEmpty() ? Utility.readBytes(context, files.realPath(path)) : Bytes.EMPTY;
        Inode read = Inode.file(content, inode.mode())
                .ownedBy(inode.uid(), inode.gid())
                .modifiedAt(inode.modifiedMillis());
        write(path, memberOf(name, read, first, accounts, options), context, options);
        if (!identity.isEmpty()) {
            linked.putIfAbsent(identity, name);
        }
    }

    /** BusyBox's archives a directory even if it cannot list it. */
    private void addDirectory(
            String path, String name, Inode inode, Accounts accounts, Context context, Options options) {
        FileAccess files = context.files();
        if (context.isApplet() || files.permits(path, Inode.READ)) {
            write(FilePaths.join(path, ""), memberOf(name + "/", inode, "", accounts, options), context, options);
        }
        if (!options.has("no-recursion")) {
            for (String entry : Lists.reverse(files.list(path))) {
                context.charge(50 + path.length());
                remaining.addFirst(FilePaths.join(path, entry));
            }
        }
    }

    private void write(String path, TarMember member, Context context, Options options) {
        writer.add(member, context);
        if (options.has("v")) {
            (descriptor == 1 ? context.stderr() : context.stdout()).println(context.isApplet() ? member.name() : path);
        }
    }

    private static TarMember memberOf(String name, Inode inode, String linksTo, Accounts accounts, Options options) {
        boolean isNumeric = options.has("numeric-owner");
        return new TarMember(
                name,
                inode,
                linksTo,
                isNumeric ? "" : nameOrNothing(accounts.userName(inode.uid()), inode.uid()),
                isNumeric ? "" : nameOrNothing(accounts.groupName(inode.gid()), inode.gid()));
    }

    private static String nameOrNothing(String name, int id) {
        return name.equals(Integer.toString(id)) ? "" : name;
    }
}
