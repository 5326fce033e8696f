package dev.kubesim.engine.shell.files;

import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import dev.kubesim.engine.shell.files.FileException.Reason;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A userland's files as one user sees them from one directory. Whatever fails throws {@link FileException}. */
public final class FileAccess {
    private static final int MAX_PATH_LENGTH = 1024;
    private static final int MAX_NAME_LENGTH = 255;
    private static final int MAX_LINKS = 40;
    private static final int SET_USER_ID = 04000;
    private static final int SET_GROUP_ID = 02000;
    private static final int STICKY = 01000;
    private static final String DESCRIPTORS = "/dev/fd";
    private static final Inode DESCRIPTOR = new Inode(Inode.Type.DEVICE, Bytes.EMPTY, 0666, 0, 0, 0);

    /** Where a file is stored. */
    public record Location(String volume, String path) {}

    private final FileTree tree;
    private final Credentials credentials;
    private final String directory;
    private final int umask;
    private final Devices devices;

    public FileAccess(MountTable tree, Credentials credentials, String directory, int umask, Devices devices) {
        this.tree = new FileTree(tree, devices);
        this.credentials = credentials;
        this.directory = directory;
        this.umask = umask;
        this.devices = devices;
    }

    /** The file, following links; empty if it cannot be reached. */
    public Optional<Inode> find(String path) {
        return find(path, true);
    }

    /** As {@link #find}, but a link stands for itself. */
    public Optional<Inode> findLink(String path) {
        return find(path, false);
    }

    public boolean exists(String path) {
        return find(path).isPresent();
    }

    public boolean isDirectory(String path) {
        return find(path).filter(Inode::isDirectory).isPresent();
    }

    public boolean permits(String path, int permission) {
        return find(path)
                        .filter(inode -> credentials.permits(inode, permission))
                        .isPresent()
                && (permission != Inode.WRITE || !tree.mountOf(realPath(path)).readOnly());
    }

    public Inode stat(String path) {
        return existing(path, realPath(path));
    }

    public Inode statLink(String path) {
        return existing(path, resolve(path, false));
    }

    /** The absolute path with every link resolved. Only the last component may be missing. */
    public String realPath(String path) {
        return resolve(path, true);
    }

    public Bytes read(String path) {
        String real = realPath(path);
        Inode inode = existing(path, real);
        require(credentials.permits(inode, Inode.READ), path, Reason.PERMISSION_DENIED);
        require(!inode.isDirectory(), path, Reason.IS_DIRECTORY);
        tree.charge(inode.content().size());
        return inode.type() == Inode.Type.DEVICE ? devices.read(real) : tree.contentOf(real, inode);
    }

    /** The names in a directory, sorted. */
    public List<String> list(String path) {
        String real = realPath(path);
        Inode inode = existing(path, real);
        require(inode.isDirectory(), path, Reason.NOT_DIRECTORY);
        require(credentials.permits(inode, Inode.READ), path, Reason.PERMISSION_DENIED);
        return tree.list(real);
    }

    /** Creates the file or replaces its content. */
    public void write(String path, Bytes content) {
        write(path, content, false);
    }

    public void append(String path, Bytes content) {
        write(path, content, true);
    }

    public Location locate(String path) {
        return tree.locate(realPath(path));
    }

    /** Whether the kernel makes its content when it is read, so that its {@link Inode} has none. */
    public boolean isOfKernel(String path) {
        return tree.procOf(realPath(path)).isPresent();
    }

    /** The size of what has been written to the volume that holds the path. */
    public long usedBytes(String path) {
        return tree.own().usedBytes(locate(path).volume());
    }

    /** What the tmpfs that holds the path can hold. Empty on any other volume. */
    public OptionalLong memorySize(String path) {
        return tree.own().memorySize(locate(path).volume());
    }

    /** The lines of a table such as {@code /etc/passwd}; none if there is no such file. */
    public List<String> linesOf(String path) {
        Bytes content = find(path).map(Inode::content).orElse(Bytes.EMPTY);
        // Callers cut each line into its fields.
        tree.charge(100L * content.size());
        return content.text().lines().toList();
    }

    public List<Mount> mounts() {
        return tree.own().mounts();
    }

    public void makeDirectory(String path) {
        create(path, Inode.directory(0777 & ~umask));
    }

    /** As {@code mkdir -p}. */
    public void makeDirectories(String path) {
        require(path.length() <= MAX_PATH_LENGTH, path, Reason.NAME_TOO_LONG);
        if (!isDirectory(path)) {
            String parent = FilePaths.parent(path);
            if (!parent.equals(path) && !exists(parent)) {
                makeDirectories(parent);
            }
            if (!isDirectory(path)) {
                makeDirectory(path);
            }
        }
    }

    /** Makes a new entry that belongs to the user. */
    public void create(String path, Inode inode) {
        String real = resolve(path, false);
        require(lookUp(real) == null, path, Reason.EXISTS);
        Inode parent = changeableParent(path, real);
        int group = (parent.mode() & SET_GROUP_ID) != 0
                ? parent.gid()
                : credentials.user().gid();
        int inherited = inode.isDirectory() ? parent.mode() & SET_GROUP_ID : 0;
        store(
                path,
                real,
                inode.withMode(inode.mode() | inherited)
                        .ownedBy(credentials.user().uid(), group)
                        .modifiedAt(tree.own().now()));
    }

    /** As link(2). Linux lets a user link only to files that are theirs, or that they may read and write. */
    public void link(String existing, String path) {
        String source = resolve(existing, false);
        String target = resolve(path, false);
        Inode inode = existing(existing, source);
        require(lookUp(target) == null, path, Reason.EXISTS);
        changeableParent(path, target);
        require(tree.areInOneMount(source, target) && !source.startsWith(DESCRIPTORS + "/"), path, Reason.CROSS_DEVICE);
        boolean isShared = credentials.permits(inode, Inode.READ) && credentials.permits(inode, Inode.WRITE);
        require(!inode.isDirectory() && (credentials.actsAsOwnerOf(inode) || isShared), path, Reason.NOT_PERMITTED);
        require(otherNames(source) + 1 < HardLinks.MAX_NAMES, path, Reason.TOO_MANY_NAMES);
        tree.link(source, target);
    }

    /** A folder has two, and one more for each folder in it. */
    public long linkCount(String path) {
        String real = resolve(path, false);
        if (!existing(path, real).isDirectory()) {
            return 1L + otherNames(real);
        } else if (tree.procOf(real).isPresent()) {
            return 2;
        }
        return 2
                + tree.list(real).stream()
                        .map(name -> lookUp(FilePaths.join(real, name)))
                        .filter(inode -> inode != null && inode.isDirectory())
                        .count();
    }

    /** Equal for the names of one file. A link stands for itself. */
    public Location identity(String path) {
        String real = resolve(path, false);
        Location place = tree.locate(real);
        return new Location(
                place.volume(),
                ProgramFiles.isApplet(existing(path, real))
                        ? ProgramFiles.BUSYBOX
                        : tree.own().hardLinks().firstName(place.volume(), place.path()));
    }

    /** It is made from a name of the file, so unlike a real one it changes when the file moves. */
    public int inodeNumber(String path) {
        return 1_000_000
                + Math.floorMod(
                        Hashing.murmur3_32_fixed()
                                .hashUnencodedChars(identity(path).path())
                                .asInt(),
                        9_000_000);
    }

    private int otherNames(String real) {
        Location place = tree.locate(real);
        return tree.own().hardLinks().others(place.volume(), place.path()).size();
    }

    /** Removes a file, a link or an empty directory. */
    public void delete(String path) {
        String real = resolve(path, false);
        Inode inode = existing(path, real);
        require(!inode.isDirectory() || tree.list(real).isEmpty(), path, Reason.NOT_EMPTY);
        requireRemovable(path, real);
        tree.delete(real);
    }

    /** Moves a file or a whole directory, replacing a file or an empty directory at the destination. */
    public void move(String from, String to) {
        String source = resolve(from, false);
        String target = resolve(to, false);
        Inode inode = existing(from, source);
        requireRemovable(from, source);
        require(!FilePaths.isWithin(target, source), to, Reason.INVALID);
        changeableParent(to, target);
        Inode replaced = lookUp(target);
        require(inode.isDirectory() || replaced != null || !to.endsWith("/"), to, Reason.NOT_DIRECTORY);
        if (replaced != null) {
            require(
                    replaced.isDirectory() == inode.isDirectory(),
                    to,
                    replaced.isDirectory() ? Reason.IS_DIRECTORY : Reason.NOT_DIRECTORY);
            delete(to);
        }
        moveTree(source, target);
        if (tree.areInOneMount(source, target)) {
            devices.noteMove(tree.locate(source), tree.locate(target));
        }
    }

    /** Changes a file's mode, owner or time. */
    public void changeAttributes(String path, UnaryOperator<Inode> change) {
        changeAttributes(path, realPath(path), change);
    }

    private void changeAttributes(String path, String real, UnaryOperator<Inode> change) {
        Inode inode = existing(path, real);
        Inode changed = change.apply(inode);
        require(!tree.mountOf(real).readOnly(), path, Reason.READ_ONLY);
        boolean keepsOwner = changed.uid() == inode.uid() && changed.gid() == inode.gid();
        boolean mayTouch = credentials.actsAsOwnerOf(inode) || credentials.permits(inode, Inode.WRITE);
        require(keepsOwner || credentials.mayGive(inode, changed.uid(), changed.gid()), path, Reason.NOT_PERMITTED);
        require(changed.mode() == inode.mode() || credentials.actsAsOwnerOf(inode), path, Reason.NOT_PERMITTED);
        require(changed.modifiedMillis() == inode.modifiedMillis() || mayTouch, path, Reason.PERMISSION_DENIED);
        store(path, real, changed);
    }

    /** Sets the file's time to now. It is refused even where it would change nothing. */
    public void touch(String path) {
        changeAttributes(path, inode -> inode.modifiedAt(tree.own().now()));
        require(credentials.actsAsOwnerOf(stat(path)) || permits(path, Inode.WRITE), path, Reason.PERMISSION_DENIED);
    }

    /** As chown(2), which is refused even where it would change nothing. */
    public void changeOwner(String path, int uid, int gid) {
        changeOwner(path, realPath(path), uid, gid);
    }

    /** As lchown(2). */
    public void changeOwnerOfLink(String path, int uid, int gid) {
        changeOwner(path, resolve(path, false), uid, gid);
    }

    /** A program that changes hands no longer runs as its owner. */
    private void changeOwner(String path, String real, int uid, int gid) {
        Inode inode = existing(path, real);
        require(!tree.mountOf(real).readOnly(), path, Reason.READ_ONLY);
        require(credentials.mayGive(inode, uid, gid), path, Reason.NOT_PERMITTED);
        int lost = inode.isDirectory() ? 0 : SET_USER_ID | ((inode.mode() & 010) != 0 ? SET_GROUP_ID : 0);
        store(path, real, inode.ownedBy(uid, gid).withMode(inode.mode() & ~lost));
    }

    /** As chmod(2), which is refused even where it would change nothing. */
    public void changeMode(String path, int mode) {
        changeAttributes(path, inode -> inode.withMode(mode));
        require(credentials.actsAsOwnerOf(stat(path)), path, Reason.NOT_PERMITTED);
    }

    private void moveTree(String source, String target) {
        Inode inode = existing(source, source);
        require(target.length() <= MAX_PATH_LENGTH, target, Reason.NAME_TOO_LONG);
        if (otherNames(source) > 0 && tree.areInOneMount(source, target)) {
            tree.link(source, target);
        } else {
            store(target, target, inode);
        }
        if (inode.isDirectory()) {
            tree.list(source).forEach(name -> moveTree(FilePaths.join(source, name), FilePaths.join(target, name)));
        }
        tree.delete(source);
    }

    private void write(String path, Bytes content, boolean append) {
        String real = realPath(path);
        Inode inode = lookUp(real);
        if (inode == null) {
            require(!path.endsWith("/"), path, Reason.IS_DIRECTORY);
            changeableParent(path, real);
            create(findLink(path).isPresent() ? real : path, Inode.file(content, 0666 & ~umask));
        } else if (inode.type() == Inode.Type.DEVICE) {
            devices.write(real, content);
        } else if (!inode.isDirectory() && tree.procOf(real).isPresent()) {
            tree.procOf(real).orElseThrow().write(real, content);
        } else {
            require(!inode.isDirectory(), path, Reason.IS_DIRECTORY);
            // Linux looks at the mount first only if the file is to be cut.
            require(append || !tree.mountOf(real).readOnly(), path, Reason.READ_ONLY);
            require(credentials.permits(inode, Inode.WRITE), path, Reason.PERMISSION_DENIED);
            require(!tree.mountOf(real).readOnly(), path, Reason.READ_ONLY);
            tree.charge(append ? inode.content().size() / 4 : 0);
            store(
                    path,
                    real,
                    append
                            ? inode.appending(content, tree.own().now())
                            : inode.withContent(content, tree.own().now()));
        }
    }

    private void store(String path, String real, Inode inode) {
        try {
            tree.put(real, inode);
        } catch (FileException e) {
            throw new FileException(path, e.reason());
        }
    }

    private void requireRemovable(String path, String real) {
        require(!real.equals("/") && !tree.leadsToMount(real), path, Reason.BUSY);
        Inode parent = changeableParent(path, real);
        require(
                (parent.mode() & STICKY) == 0
                        || credentials.actsAsOwnerOf(parent)
                        || credentials.actsAsOwnerOf(existing(path, real)),
                path,
                Reason.NOT_PERMITTED);
    }

    private Inode changeableParent(String path, String real) {
        Inode parent = existing(path, FilePaths.parent(real));
        if (tree.procOf(FilePaths.parent(real)).isPresent()
                && !tree.mountOf(real).readOnly()) {
            throw new FileException(path, lookUp(real) == null ? Reason.NOT_FOUND : Reason.NOT_PERMITTED);
        }
        require(!tree.mountOf(real).readOnly(), path, Reason.READ_ONLY);
        require(credentials.permits(parent, Inode.WRITE), path, Reason.PERMISSION_DENIED);
        return parent;
    }

    private Optional<Inode> find(String path, boolean followLast) {
        try {
            return Optional.ofNullable(lookUp(resolve(path, followLast)));
        } catch (FileException e) {
            return Optional.empty();
        }
    }

    private String resolve(String path, boolean followLast) {
        tree.charge(200 + 10L * (path.length() + directory.length()));
        require(!path.isEmpty(), path, Reason.NOT_FOUND);
        require(path.length() <= MAX_PATH_LENGTH, path, Reason.NAME_TOO_LONG);
        Deque<String> remaining =
                new ArrayDeque<>(FilePaths.components(path.startsWith("/") ? path : FilePaths.join(directory, path)));
        String current = "/";
        int links = 0;
        while (!remaining.isEmpty()) {
            String name = remaining.removeFirst();
            if (name.equals(".") || name.equals("..")) {
                tree.charge(20L + current.length() / 4);
                current = name.equals(".") ? current : FilePaths.parent(current);
                continue;
            }
            String next = FilePaths.join(current, name);
            require(name.length() <= MAX_NAME_LENGTH && next.length() <= MAX_PATH_LENGTH, path, Reason.NAME_TOO_LONG);
            Inode inode = lookUp(next);
            boolean mustBeDirectory = !remaining.isEmpty() || (inode != null && path.endsWith("/"));
            if (next.equals(DESCRIPTORS) && !remaining.isEmpty()) {
                current = next;
                continue;
            } else if (inode != null && inode.isSymlink() && (mustBeDirectory || followLast)) {
                require(++links <= MAX_LINKS, path, Reason.TOO_MANY_LINKS);
                tree.charge(30L * inode.content().size());
                String target = follow(path, next, inode);
                Lists.reverse(FilePaths.components(target)).forEach(remaining::addFirst);
                current = target.startsWith("/") ? "/" : current;
                continue;
            }
            if (mustBeDirectory) {
                Inode passed = inode != null ? inode : existing(path, next);
                require(passed.isDirectory(), path, Reason.NOT_DIRECTORY);
                require(credentials.permits(passed, Inode.EXECUTE), path, Reason.PERMISSION_DENIED);
            }
            current = next;
        }
        return current;
    }

    private String follow(String path, String real, Inode link) {
        try {
            String target = tree.follow(real, link);
            // A process's own descriptors are found without making its folder of /proc.
            return real.startsWith("/dev/std") ? target.replace("/proc/self/fd", DESCRIPTORS) : target;
        } catch (FileException e) {
            throw new FileException(path, e.reason());
        }
    }

    private @Nullable Inode lookUp(String real) {
        return real.startsWith(DESCRIPTORS + "/") ? DESCRIPTOR : tree.get(real);
    }

    private Inode existing(String path, String real) {
        Inode inode = lookUp(real);
        if (inode == null) {
            throw new FileException(path, Reason.NOT_FOUND);
        }
        return inode;
    }

    private static void require(boolean holds, String path, Reason otherwise) {
        if (!holds) {
            throw new FileException(path, otherwise);
        }
    }
}
