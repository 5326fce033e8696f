package dev.kubesim.engine.shell.utility.accounts;

import dev.kubesim.engine.apiserver.tables.Tables;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.text.Options;
import java.util.List;
import java.util.Optional;

final class AddUser extends AccountUtility {
    AddUser() {
        super(
                "adduser",
                "Add a user, as BusyBox does",
                "D|disabled-password g|gecos= G|ingroup= h|home= H|no-create-home s|shell= S|system u|uid=");
    }

    @Override
    void change(Tables tables, Options options, Context context) {
        AccountTable users = tables.users();
        String name = options.operands().get(0);
        if (options.operands().size() == 2) {
            new AddGroup().change(tables, options, context);
            return;
        }
        requireFreeName(users, "user", name, context);
        String uid = options.value("u")
                .map(given -> freeId(users, given, "uid 'NUMBER' in use", options, context))
                .orElseGet(() -> users.firstFreeId(options.has("S") ? 100 : 1000, 1));
        Optional<List<String>> chosen = options.value("G")
                .or(() -> Optional.of("nogroup").filter(usual -> options.has("S")))
                .map(group -> existing(tables.groups(), "group", group, context));
        chosen.ifPresent(group -> AccountTable.join(group, name));
        String gid = chosen.map(group -> group.get(AccountTable.ID))
                .orElseGet(() -> tables.groups().firstFreeId(Integer.parseInt(uid), 1));
        if (chosen.isEmpty()) {
            requireFreeName(tables.groups(), "group", name, context);
            tables.groups().add(name, "x", gid, "");
        }
        users.add(
                name,
                "x",
                uid,
                gid,
                options.value("g").orElse("Linux User,,,"),
                options.value("h").orElse("/home/" + name),
                options.value("s").orElse(options.has("S") ? "/bin/false" : "/bin/sh"));
        if (!options.has("H")) {
            makeHome(existing(users, "user", name, context), 02755, context);
        }
        if (!options.has("D") && !options.has("S")) {
            context.notice("adduser: passwords are not simulated, so the user has none, as with -D");
        }
    }
}
