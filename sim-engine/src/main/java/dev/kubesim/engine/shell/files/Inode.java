package dev.kubesim.engine.shell.files;

import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;

/**
 * One file. The content of a link is its target, and that of a program its name in the program table.
 *
 * @param unkeptBytes filler after the content, too long to keep: it takes room on its volume, but cannot be read
 */
public record Inode(Type type, Bytes content, int mode, int uid, int gid, long modifiedMillis, long unkeptBytes) {
    public static final int READ = 4;
    public static final int WRITE = 2;
    public static final int EXECUTE = 1;

    /** When every image was built: 26 September 2024, as BusyBox 1.37 was. */
    public static final long BUILT_MILLIS = 1_727_386_302_000L;

    public enum Type {
        FILE,
        DIRECTORY,
        SYMLINK,
        PROGRAM,
        DEVICE,
        /** Hides what the image has at the same path. */
        WHITEOUT
    }

    public Inode(Type type, Bytes content, int mode, int uid, int gid, long modifiedMillis) {
        this(type, content, mode, uid, gid, modifiedMillis, 0);
    }

    public static Inode file(Bytes content, int mode) {
        return new Inode(Type.FILE, content, mode, 0, 0, BUILT_MILLIS);
    }

    public static Inode directory(int mode) {
        return new Inode(Type.DIRECTORY, Bytes.EMPTY, mode, 0, 0, BUILT_MILLIS);
    }

    public static Inode symlink(String target) {
        return new Inode(Type.SYMLINK, Bytes.utf8(target), 0777, 0, 0, BUILT_MILLIS);
    }

    /** An executable that runs the program registered under that name. */
    public static Inode program(String name) {
        return new Inode(Type.PROGRAM, Bytes.utf8(name), 0755, 0, 0, BUILT_MILLIS);
    }

    public static Inode device() {
        return new Inode(Type.DEVICE, Bytes.EMPTY, 0666, 0, 0, BUILT_MILLIS);
    }

    public boolean isDirectory() {
        return type == Type.DIRECTORY;
    }

    public boolean isSymlink() {
        return type == Type.SYMLINK;
    }

    public boolean isRegular() {
        return type == Type.FILE || type == Type.PROGRAM;
    }

    public Inode withMode(int newMode) {
        return new Inode(type, content, newMode, uid, gid, modifiedMillis, unkeptBytes);
    }

    public Inode ownedBy(int newUid, int newGid) {
        return new Inode(type, content, mode, newUid, newGid, modifiedMillis, unkeptBytes);
    }

    public Inode modifiedAt(long millis) {
        return new Inode(type, content, mode, uid, gid, millis, unkeptBytes);
    }

    Inode withContent(Bytes newContent, long millis) {
        return new Inode(Type.FILE, newContent, mode, uid, gid, millis);
    }

    public long size() {
        return type == Type.PROGRAM ? ProgramFiles.sizeOf(this) : content.size() + unkeptBytes;
    }

    /** @throws NotSimulatedException if some of it was not kept */
    public Bytes wholeContent() {
        if (unkeptBytes > 0) {
            throw new NotSimulatedException("reading filler of more than " + (Volumes.MAX_FILE_BYTES >> 20)
                    + " MiB is not simulated: such a file only takes up room");
        }
        return content;
    }

    Inode appending(Bytes more, long millis) {
        return unkeptBytes > 0 ? appendingUnkept(more.size(), millis) : withContent(content.plus(more), millis);
    }

    Inode appendingUnkept(long bytes, long millis) {
        return new Inode(type, content, mode, uid, gid, millis, unkeptBytes + bytes);
    }
}
