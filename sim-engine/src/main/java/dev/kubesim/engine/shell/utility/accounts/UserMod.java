package dev.kubesim.engine.shell.utility.accounts;

import com.google.common.base.Splitter;
import dev.kubesim.engine.apiserver.tables.Tables;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.text.Options;
import java.util.List;

final class UserMod extends AccountUtility {
    UserMod() {
        super("usermod", "Change a user", "a|append d|home= g|gid= G|groups= o|non-unique s|shell= u|uid=");
    }

    @Override
    void change(Tables tables, Options options, Context context) {
        List<String> user =
                existing(tables.users(), "user", options.operands(1, 1).get(0), context);
        options.value("u")
                .filter(uid -> !uid.equals(user.get(AccountTable.ID)))
                .ifPresent(uid -> user.set(
                        AccountTable.ID, freeId(tables.users(), uid, "UID 'NUMBER' already exists", options, context)));
        options.value("g")
                .ifPresent(group -> user.set(
                        AccountTable.GROUP,
                        existing(tables.groups(), "group", group, context).get(AccountTable.ID)));
        options.value("d").ifPresent(home -> user.set(AccountTable.HOME, home));
        options.value("s").ifPresent(shell -> user.set(AccountTable.SHELL, shell));
        if (options.has("G") && !options.has("a")) {
            tables.groups().leaveAll(user.get(AccountTable.NAME));
        }
        joinGroups(user.get(AccountTable.NAME), tables.groups(), options, context);
    }

    /** Those that -G lists. */
    static void joinGroups(String user, AccountTable groups, Options options, Context context) {
        Splitter.on(',')
                .omitEmptyStrings()
                .split(options.value("G").orElse(""))
                .forEach(group -> AccountTable.join(existing(groups, "group", group, context), user));
    }
}
