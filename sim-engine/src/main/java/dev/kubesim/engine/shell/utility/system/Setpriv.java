package dev.kubesim.engine.shell.utility.system;

import dev.kubesim.engine.shell.files.Accounts;
import dev.kubesim.engine.shell.files.User;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.stream.Stream;

/** util-linux's, as far as entrypoints use it in place of gosu. */
final class Setpriv extends Utility {
    private static final int PRIVILEGE_ERROR = 127;

    Setpriv() {
        super(
                "setpriv",
                "Run a command with another user and group",
                "+reuid= regid= clear-groups keep-groups init-groups");
    }

    @Override
    protected Step run(Context context, Options options) {
        if (options.has("regid")
                && Stream.of("clear-groups", "keep-groups", "init-groups").noneMatch(options::has)) {
            throw new BadInputException("--[re]gid requires --keep-groups, --clear-groups, --init-groups, or --groups");
        }
        Accounts accounts = Accounts.of(context.files());
        User own = context.user();
        int uid = options.value("reuid")
                .map(name -> accounts.uid(name).orElseThrow(() -> unknown("reuid", name)))
                .orElse(own.uid());
        int gid = options.value("regid")
                .map(name -> accounts.gid(name).orElseThrow(() -> unknown("regid", name)))
                .orElse(own.gid());
        List<Integer> joined = accounts.account(accounts.userName(uid))
                .map(account -> account.user().groups())
                .orElse(List.of());
        User user = new User(
                uid, gid, options.has("clear-groups") ? List.of() : options.has("init-groups") ? joined : own.groups());
        if (!user.equals(own) && !context.privileges().credentials().mayBecome(user)) {
            complain(context, (uid == own.uid() ? "setresgid" : "setresuid") + " failed: Operation not permitted");
            return Step.exit(PRIVILEGE_ERROR);
        }
        return Step.replaceWith(Launch.of(options.operands(1)).asUser(user));
    }

    private static BadInputException unknown(String option, String name) {
        return new BadInputException("failed to parse " + option + ": '" + name + "'");
    }
}
