package dev.kubesim.engine.shell.utility.system;

import dev.kubesim.engine.shell.files.Accounts;
import dev.kubesim.engine.shell.files.User;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

final class Id extends Utility {
    Id() {
        super("id", "Print the user and groups", "g|group G|groups n|name u|user");
    }

    @Override
    protected Step run(Context context, Options options) {
        options.operands(0, 0);
        User user = context.user();
        Accounts accounts = Accounts.of(context.files());
        List<Integer> groups = Stream.concat(Stream.of(user.gid()), user.groups().stream())
                .distinct()
                .toList();
        if (options.has("u")) {
            context.stdout().println(options.has("n") ? accounts.userName(user.uid()) : Integer.toString(user.uid()));
        } else if (options.has("g") || options.has("G")) {
            context.stdout()
                    .println(groups.stream()
                            .limit(options.has("g") ? 1 : groups.size())
                            .map(gid -> options.has("n") ? accounts.groupName(gid) : gid.toString())
                            .collect(Collectors.joining(" ")));
        } else {
            List<String> named = groups.stream()
                    .map(gid -> withName(gid, accounts.groupName(gid)))
                    .toList();
            context.stdout()
                    .println("uid=" + withName(user.uid(), accounts.userName(user.uid())) + " gid=" + named.get(0)
                            + " groups=" + String.join(",", named));
        }
        return Step.exit(0);
    }

    private static String withName(int id, String name) {
        return name.equals(Integer.toString(id)) ? name : id + "(" + name + ")";
    }
}
