package dev.kubesim.engine.shell.utility.accounts;

import dev.kubesim.engine.apiserver.tables.Tables;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.text.Options;
import java.util.Optional;

final class UserAdd extends AccountUtility {
    UserAdd() {
        super(
                "useradd",
                "Add a user",
                "c|comment= d|home-dir|home= g|gid= G|groups= m|create-home M|no-create-home o|non-unique r|system s|shell= u|uid= U|user-group");
    }

    @Override
    void change(Tables tables, Options options, Context context) {
        String name = options.operands(1, 1).get(0);
        Optional<String> chosenGroup = options.value("g")
                .map(group -> existing(tables.groups(), "group", group, context).get(AccountTable.ID));
        requireFreeName(tables.users(), "user", name, context);
        String uid = options.value("u")
                .map(given -> freeId(tables.users(), given, "UID NUMBER is not unique", options, context))
                .orElseGet(() -> tables.users().nextId(options.has("r")));
        String gid = chosenGroup.orElseGet(() -> addOwnGroup(name, uid, tables.groups(), options));
        UserMod.joinGroups(name, tables.groups(), options, context);
        tables.users()
                .add(
                        name,
                        "x",
                        uid,
                        gid,
                        options.value("c").orElse(""),
                        options.value("d").orElse("/home/" + name),
                        options.value("s").orElse("/bin/sh"));
        if (options.has("m")) {
            makeHome(existing(tables.users(), "user", name, context), 0700, context);
        }
    }

    private static String addOwnGroup(String name, String uid, AccountTable groups, Options options) {
        if (groups.find(AccountTable.NAME, name).isPresent()) {
            throw new Refusal(
                    NAME_IN_USE, "group " + name + " exists - if you want to add this user to that group, use -g.");
        }
        String gid = groups.find(AccountTable.ID, uid).isEmpty() ? uid : groups.nextId(options.has("r"));
        groups.add(name, "x", gid, "");
        return gid;
    }
}
