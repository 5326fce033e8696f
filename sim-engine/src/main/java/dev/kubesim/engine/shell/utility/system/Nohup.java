package dev.kubesim.engine.shell.utility.system;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;

final class Nohup extends Utility {
    Nohup() {
        super("nohup", "Run a command that ignores hang-ups", "+");
    }

    @Override
    protected Step run(Context context, Options options) {
        context.ignore(Signal.HUP);
        return Step.replaceWith(Launch.of(options.operands(1)));
    }
}
