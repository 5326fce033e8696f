package dev.kubesim.engine.shell.utility.accounts;

import com.google.common.collect.Lists;
import dev.kubesim.engine.apiserver.tables.Tables;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Walk;
import java.util.List;

/** {@code userdel} and {@code deluser}. A group of the user's name goes too. */
final class DeleteUser extends AccountUtility {
    DeleteUser(String name, String specification) {
        super(name, "Remove a user", specification);
    }

    @Override
    void change(Tables tables, Options options, Context context) {
        List<String> user =
                existing(tables.users(), "user", options.operands(1, 1).get(0), context);
        String name = user.get(AccountTable.NAME);
        tables.users().remove(name);
        tables.groups().leaveAll(name);
        if (tables.users()
                .find(AccountTable.GROUP, user.get(AccountTable.GROUP))
                .isEmpty()) {
            tables.groups().remove(name);
        }
        if (!options.given().isEmpty() && context.files().isDirectory(user.get(AccountTable.HOME))) {
            Lists.reverse(Walk.from(user.get(AccountTable.HOME), context)).forEach(context.files()::delete);
        }
    }
}
