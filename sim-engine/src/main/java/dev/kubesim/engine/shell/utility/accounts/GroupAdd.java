package dev.kubesim.engine.shell.utility.accounts;

import dev.kubesim.engine.apiserver.tables.Tables;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.text.Options;

final class GroupAdd extends AccountUtility {
    GroupAdd() {
        super("groupadd", "Add a group", "g|gid= o|non-unique r|system");
    }

    @Override
    void change(Tables tables, Options options, Context context) {
        AccountTable groups = tables.groups();
        String name = options.operands(1, 1).get(0);
        requireFreeName(groups, "group", name, context);
        groups.add(
                name,
                "x",
                options.value("g")
                        .map(given -> freeId(groups, given, "GID 'NUMBER' already exists", options, context))
                        .orElseGet(() -> groups.nextId(options.has("r"))),
                "");
    }
}
