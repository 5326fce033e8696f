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
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code chown} and {@code chgrp}. */
final class Chown extends Utility {
    /** What {@code USER:GROUP} asks for. Either may be left out. */
    record Owners(Optional<Integer> uid, Optional<Integer> gid) {
        static Owners parse(String given, Context context) {
            List<String> names = Splitter.on(':').limit(2).splitToList(given);
            String user = names.get(0);
            String group = names.size() > 1 ? names.get(1) : "";
            Accounts accounts = Accounts.of(context.files());
            Optional<Integer> uid = accounts.uid(user);
            Optional<Integer> gid = given.endsWith(":")
                    ? accounts.account(user).map(account -> account.user().gid())
                    : accounts.gid(group);
            if (uid.isEmpty() && !user.isEmpty()) {
                throw new BadInputException(
                        context.isApplet() ? "unknown user " + user : "invalid user: '" + given + "'");
            } else if (gid.isEmpty() && !group.isEmpty()) {
                throw new BadInputException(
                        context.isApplet()
                                ? "unknown group " + group
                                : "invalid group: '" + (context.name().equals("chown") ? given : group) + "'");
            }
            return new Owners(uid, gid);
        }
    }

    Chown(String name, String summary) {
        super(name, summary, "c|changes h|no-dereference R|recursive v|verbose");
    }

    @Override
    protected Step run(Context context, Options options) {
        List<String> operands = options.operands(2);
        boolean isChgrp = name().equals("chgrp");
        Owners owners = Owners.parse((isChgrp ? ":" : "") + operands.get(0), context);
        FileAccess files = context.files();
        return forEachBelow(
                context,
                operands.subList(1, operands.size()),
                options.has("R"),
                isChgrp ? "changing group of" : "changing ownership of",
                path -> {
                    Inode before = options.has("h") ? files.statLink(path) : files.stat(path);
                    Inode after = before.ownedBy(
                            owners.uid().orElse(before.uid()), owners.gid().orElse(before.gid()));
                    if (options.has("h")) {
                        files.changeOwnerOfLink(path, after.uid(), after.gid());
                    } else {
                        files.changeOwner(path, after.uid(), after.gid());
                    }
                    if (options.has("v") || (options.has("c") && !after.equals(before))) {
                        context.stdout()
                                .println(
                                        context.isApplet()
                                                ? "changed ownership of '" + path + "' to " + after.uid() + ":"
                                                        + after.gid()
                                                : report(
                                                        path,
                                                        before,
                                                        after,
                                                        owners,
                                                        operands.get(0),
                                                        Accounts.of(files)));
                    }
                });
    }

    private static String report(
            String path, Inode before, Inode after, Owners owners, String given, Accounts accounts) {
        String subject = (owners.uid().isPresent() ? "ownership" : "group") + " of '" + path + "'";
        String old = Stream.concat(
                        owners.uid().map(asked -> accounts.userName(before.uid())).stream(),
                        owners.gid().map(asked -> accounts.groupName(before.gid())).stream())
                .collect(Collectors.joining(":"));
        return after.equals(before)
                ? subject + " retained as " + old
                : "changed " + subject + " from " + old + " to " + given;
    }
}
