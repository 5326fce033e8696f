package dev.kubesim.engine.shell.utility.system;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;

/** A utility that runs a command in a way that makes no difference in a lab, where no output is ever buffered. */
final class Wrapper extends Utility {
    Wrapper(String name, String summary, String specification) {
        super(name, summary, "+" + specification);
    }

    @Override
    protected Step run(Context context, Options options) {
        return Step.replaceWith(Launch.of(options.operands(1)));
    }
}
