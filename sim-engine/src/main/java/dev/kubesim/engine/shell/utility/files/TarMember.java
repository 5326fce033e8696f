package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.shell.files.Inode;

/**
 * One entry of a tar archive.
 *
 * @param name a directory's ends with a slash
 * @param linksTo the name of an earlier member, if this is a hard link to it; otherwise ""
 * @param user its owner's name, or ""
 */
public record TarMember(String name, Inode inode, String linksTo, String user, String group) {
    /** Of a link of either kind; otherwise "". */
    String target() {
        return inode.isSymlink() ? inode.content().text() : linksTo;
    }

    char type() {
        return inode.isDirectory() ? '5' : inode.isSymlink() ? '2' : linksTo.isEmpty() ? '0' : '1';
    }
}
