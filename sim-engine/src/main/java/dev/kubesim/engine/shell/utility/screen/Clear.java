package dev.kubesim.engine.shell.utility.screen;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;

final class Clear extends Utility {
    Clear() {
        super("clear", "Clear the screen", "x");
    }

    @Override
    protected Step run(Context context, Options options) {
        options.operands(0, 0);
        boolean clearsScrollback = !options.has("x")
                && context.environment().containsKey("TERM")
                && context.tty().isPresent();
        context.stdout()
                .print(context.isApplet() ? "\033[H\033[J" : "\033[H\033[2J" + (clearsScrollback ? "\033[3J" : ""));
        return Step.exit(0);
    }
}
