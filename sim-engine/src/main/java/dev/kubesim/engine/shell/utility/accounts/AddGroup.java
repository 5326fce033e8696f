package dev.kubesim.engine.shell.utility.accounts;

import dev.kubesim.engine.apiserver.tables.Tables;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.text.Options;

/** With two operands, it adds a user to a group. */
final class AddGroup extends AccountUtility {
    AddGroup() {
        super("addgroup", "Add a group, as BusyBox does", "g|gid= S|system");
    }

    @Override
    void change(Tables tables, Options options, Context context) {
        AccountTable groups = tables.groups();
        String name = options.operands().get(0);
        if (options.operands().size() == 2) {
            existing(tables.users(), "user", name, context);
            AccountTable.join(existing(groups, "group", options.operands().get(1), context), name);
        } else {
            requireFreeName(groups, "group", name, context);
            groups.add(
                    name,
                    "x",
                    options.value("g")
                            .map(given -> freeId(groups, given, "gid 'NUMBER' in use", options, context))
                            .orElseGet(() -> groups.firstFreeId(options.has("S") ? 100 : 1000, 1)),
                    "");
        }
    }
}
