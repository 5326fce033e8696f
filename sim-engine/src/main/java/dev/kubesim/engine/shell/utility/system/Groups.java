package dev.kubesim.engine.shell.utility.system;

import dev.kubesim.engine.shell.files.Accounts;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.Optional;

final class Groups extends Utility {
    Groups() {
        super("groups", "Print the names of a user's groups", "");
    }

    @Override
    protected Step run(Context context, Options options) {
        Accounts accounts = Accounts.of(context.files());
        Optional<String> name = options.operands(0, 1).stream().findFirst();
        if (name.isPresent() && !context.isApplet()) {
            Id.userNamed(name, accounts, context);
            context.stdout().print(name.get() + " : ");
        }
        return Id.print(
                context, Id.groupsOf(Id.userNamed(name, accounts, context)), "group", Optional.of(accounts::groupName));
    }
}
