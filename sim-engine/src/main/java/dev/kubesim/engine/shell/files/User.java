package dev.kubesim.engine.shell.files;

import java.util.List;

/** Whom a process runs as. */
public record User(int uid, int gid, List<Integer> groups) {
    public static final User ROOT = new User(0, 0);

    public User {
        groups = List.copyOf(groups);
    }

    public User(int uid, int gid) {
        this(uid, gid, List.of());
    }

    public boolean isRoot() {
        return uid == 0;
    }

    public boolean isInGroup(int group) {
        return gid == group || groups.contains(group);
    }
}
