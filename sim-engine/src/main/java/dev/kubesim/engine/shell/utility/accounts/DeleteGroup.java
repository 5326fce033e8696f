package dev.kubesim.engine.shell.utility.accounts;

import dev.kubesim.engine.apiserver.tables.Tables;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.text.Options;
import java.util.List;

/** {@code groupdel} and {@code delgroup}. */
final class DeleteGroup extends AccountUtility {
    DeleteGroup(String name) {
        super(name, "Remove a group", "");
    }

    @Override
    void change(Tables tables, Options options, Context context) {
        List<String> group =
                existing(tables.groups(), "group", options.operands(1, 1).get(0), context);
        tables.users()
                .find(AccountTable.GROUP, group.get(AccountTable.ID))
                .map(user -> user.get(AccountTable.NAME))
                .ifPresent(user -> {
                    throw new Refusal(
                            IS_PRIMARY,
                            context.isApplet()
                                    ? "'" + user + "' still has '" + group.get(AccountTable.NAME)
                                            + "' as their primary group!"
                                    : "cannot remove the primary group of user '" + user + "'");
                });
        tables.groups().remove(group.get(AccountTable.NAME));
    }
}
