package dev.kubesim.engine.shell.utility.system;

import dev.kubesim.engine.shell.files.Credentials;
import dev.kubesim.engine.shell.files.User;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;

final class Sudo extends Utility {
    Sudo() {
        super("sudo", "Run a command as this machine's root", "+E|preserve-env");
    }

    @Override
    protected Step run(Context context, Options options) {
        if (context.isolation().noNewPrivileges() && !context.user().isRoot()) {
            throw new BadInputException(
                    "The \"no new privileges\" flag is set, which prevents sudo from running as root.");
        } else if (!Credentials.of(User.ROOT, context.isolation().capabilities())
                .mayBecome(context.user())) {
            throw new BadInputException("unable to change to root gid: Operation not permitted");
        }
        return Step.replaceWith(Launch.of(options.operands(1)).asUser(User.ROOT));
    }
}
