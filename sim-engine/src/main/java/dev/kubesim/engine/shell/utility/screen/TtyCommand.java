package dev.kubesim.engine.shell.utility.screen;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.ControllingTty;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.Optional;

final class TtyCommand extends Utility {
    TtyCommand() {
        super("tty", "Print the name of the terminal on standard input", "s|silent|quiet");
    }

    @Override
    protected int troubleExitCode() {
        return 2;
    }

    @Override
    protected Step run(Context context, Options options) {
        options.operands(0, 0);
        Optional<String> path = context.tty().filter(tty -> tty.isReadBy(0)).map(ControllingTty::path);
        context.stdout().print(options.has("s") ? "" : path.orElse("not a tty") + "\n");
        return Step.exit(path.isPresent() ? 0 : 1);
    }
}
