package dev.kubesim.engine.shell.utility.system;

import dev.kubesim.engine.shell.files.User;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;

final class Sudo extends Utility {
    Sudo() {
        super("sudo", "Run a command as this machine's root", "+E|preserve-env");
    }

    @Override
    protected Step run(Context context, Options options) {
        return Step.replaceWith(Launch.of(options.operands(1)).asUser(User.ROOT));
    }
}
