package dev.kubesim.engine.shell.utility.files;

import com.google.common.base.Splitter;
import dev.kubesim.engine.shell.files.Accounts;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Optional;

/** {@code chown} and {@code chgrp}. */
final class Chown extends Utility {
    Chown(String name, String summary) {
        super(name, summary, "R|recursive");
    }

    @Override
    protected Step run(Context context, Options options) {
        List<String> operands = options.operands(2);
        boolean isChgrp = name().equals("chgrp");
        String given = operands.get(0);
        List<String> names = Splitter.on(':').limit(2).splitToList((isChgrp ? ":" : "") + given);
        String user = names.get(0);
        String group = names.size() > 1 ? names.get(1) : "";
        Accounts accounts = Accounts.of(context.files());
        Optional<Integer> uid = accounts.uid(user);
        Optional<Integer> gid = given.endsWith(":")
                ? accounts.account(user).map(account -> account.user().gid())
                : accounts.gid(group);
        if (uid.isEmpty() && !user.isEmpty()) {
            throw new BadInputException(context.isApplet() ? "unknown user " + user : "invalid user: '" + given + "'");
        } else if (gid.isEmpty() && !group.isEmpty()) {
            throw new BadInputException(
                    context.isApplet() ? "unknown group " + group : "invalid group: '" + given + "'");
        }
        FileAccess files = context.files();
        return forEachBelow(
                context,
                operands.subList(1, operands.size()),
                options.has("R"),
                isChgrp ? "changing group of" : "changing ownership of",
                path -> {
                    Inode inode = files.stat(path);
                    files.changeOwner(path, uid.orElse(inode.uid()), gid.orElse(inode.gid()));
                });
    }
}
