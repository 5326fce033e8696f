package dev.kubesim.engine.shell.utility.screen;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;

final class Reset extends Utility {
    static final String SEQUENCE = "\033c\033[!p\033[?3;4l\033[4l\033>\033[?69l";

    Reset() {
        super("reset", "Put the terminal back into its usual state", "");
    }

    @Override
    protected Step run(Context context, Options options) {
        options.operands(0, 0);
        context.tty().ifPresent(tty -> {
            tty.setModes(true, true);
            tty.print(context.isApplet() ? "\033c\033(B\033[m\033[J\033[?25h" : SEQUENCE);
        });
        return Step.exit(0);
    }
}
