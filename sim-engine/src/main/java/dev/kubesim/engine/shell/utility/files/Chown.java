package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.shell.files.Accounts;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.shell.utility.Walk;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Optional;

final class Chown extends Utility {
    Chown() {
        super("chown", "Change owner and group", "R|recursive");
    }

    @Override
    protected Step run(Context context, Options options) {
        List<String> operands = options.operands(2);
        String owner = operands.get(0);
        int colon = (owner + ":").indexOf(':');
        String user = owner.substring(0, colon);
        String group = owner.substring(Math.min(owner.length(), colon + 1));
        Accounts accounts = Accounts.of(context.files());
        Optional<Integer> uid = accounts.uid(user);
        Optional<Integer> gid = accounts.gid(group);
        if (uid.isEmpty() != user.isEmpty() || gid.isEmpty() != group.isEmpty()) {
            throw new BadInputException("invalid user or group: '" + owner + "'");
        }
        return forEach(
                context,
                operands.subList(1, operands.size()),
                "changing ownership of",
                root -> Walk.from(root, options.has("R") ? Integer.MAX_VALUE : 0, context)
                        .forEach(path -> context.files()
                                .changeAttributes(
                                        path,
                                        inode -> inode.ownedBy(uid.orElse(inode.uid()), gid.orElse(inode.gid())))));
    }
}
