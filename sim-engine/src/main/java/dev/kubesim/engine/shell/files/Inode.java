package dev.kubesim.engine.shell.files;

import dev.kubesim.engine.text.Bytes;

/** One file. The content of a link is its target, and that of a program its name in the program table. */
public record Inode(Type type, Bytes content, int mode, int uid, int gid, long modifiedMillis) {
    public static final int READ = 4;
    public static final int WRITE = 2;
    public static final int EXECUTE = 1;

    public enum Type {
        FILE,
        DIRECTORY,
        SYMLINK,
        PROGRAM,
        DEVICE,
        /** Hides what the image has at the same path. */
        WHITEOUT
    }

    public static Inode file(Bytes content, int mode) {
        return new Inode(Type.FILE, content, mode, 0, 0, 0);
    }

    public static Inode directory(int mode) {
        return new Inode(Type.DIRECTORY, Bytes.EMPTY, mode, 0, 0, 0);
    }

    public static Inode symlink(String target) {
        return new Inode(Type.SYMLINK, Bytes.utf8(target), 0777, 0, 0, 0);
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
        return new Inode(type, content, newMode, uid, gid, modifiedMillis);
    }

    public Inode ownedBy(int newUid, int newGid) {
        return new Inode(type, content, mode, newUid, newGid, modifiedMillis);
    }

    public Inode modifiedAt(long millis) {
        return new Inode(type, content, mode, uid, gid, millis);
    }

    Inode withContent(Bytes newContent, long millis) {
        return new Inode(Type.FILE, newContent, mode, uid, gid, millis);
    }
}
