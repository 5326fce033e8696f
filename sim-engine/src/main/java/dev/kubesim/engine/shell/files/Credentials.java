package dev.kubesim.engine.shell.files;

/** Whom a process acts as, and the capabilities that are in effect for it. */
public record Credentials(User user, Capabilities capabilities) {
    /** The machine's own root, which nothing confines. */
    public static final Credentials SYSTEM = new Credentials(User.ROOT, Capabilities.ALL);

    /** Only root gets what its container allows: Kubernetes sets no ambient capabilities, so any other user has none. */
    public static Credentials of(User user, Capabilities allowed) {
        return new Credentials(user, user.isRoot() ? allowed : Capabilities.NONE);
    }

    public boolean has(Capability capability) {
        return capabilities.has(capability);
    }

    /** Whether it may change to that user and its groups, as su, gosu and a server's workers do. */
    public boolean mayBecome(User other) {
        return has(Capability.SETGID) && (other.uid() == user.uid() || has(Capability.SETUID));
    }

    /** @param permission {@link Inode#READ}, {@link Inode#WRITE} or {@link Inode#EXECUTE} */
    public boolean permits(Inode inode, int permission) {
        int shift = user.uid() == inode.uid() ? 6 : user.isInGroup(inode.gid()) ? 3 : 0;
        if (((inode.mode() >> shift) & permission) != 0) {
            return true;
        } else if (permission == Inode.EXECUTE && !inode.isDirectory()) {
            return has(Capability.DAC_OVERRIDE) && (inode.mode() & 0111) != 0;
        }
        return has(Capability.DAC_OVERRIDE) || (permission != Inode.WRITE && has(Capability.DAC_READ_SEARCH));
    }

    boolean actsAsOwnerOf(Inode inode) {
        return user.uid() == inode.uid() || has(Capability.FOWNER);
    }

    /** Without CHOWN, an owner may only hand a file to a group of its own. */
    boolean mayGive(Inode inode, int uid, int gid) {
        return has(Capability.CHOWN)
                || (user.uid() == inode.uid() && uid == inode.uid() && (gid == inode.gid() || user.isInGroup(gid)));
    }
}
