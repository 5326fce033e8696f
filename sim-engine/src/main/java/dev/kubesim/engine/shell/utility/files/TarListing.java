package dev.kubesim.engine.shell.utility.files;

import com.google.common.base.Strings;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.text.Strftime;

/** The lines of {@code tar -tv}. */
final class TarListing {
    /** Of GNU's columns for the owner and the size together. It never shrinks. */
    private int width = 19;

    String lineOf(TarMember member, boolean isNumeric, Context context) {
        Inode inode = member.inode();
        String owner = (isNumeric || member.user().isEmpty() ? inode.uid() : member.user()) + "/"
                + (isNumeric || member.group().isEmpty() ? inode.gid() : member.group());
        String size = Long.toString(inode.isRegular() ? inode.size() : 0);
        width = Math.max(width, owner.length() + 1 + size.length());
        boolean isGnu = !context.isApplet();
        String mode = Modes.describe(inode);
        String target = inode.isSymlink() ? " -> " + inode.content().text() : "";
        if (!member.linksTo().isEmpty()) {
            mode = isGnu ? "h" + mode.substring(1) : mode;
            target = (isGnu ? " link to " : " -> ") + member.linksTo();
        }
        return mode + " " + owner + " " + Strings.padStart(size, isGnu ? width - owner.length() - 1 : 9, ' ') + " "
                + Strftime.format(isGnu ? "%F %R" : "%F %T", inode.modifiedMillis(), context) + " " + member.name()
                + target;
    }
}
