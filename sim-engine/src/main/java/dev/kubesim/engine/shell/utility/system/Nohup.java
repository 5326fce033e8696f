package dev.kubesim.engine.shell.utility.system;

import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.ControllingTty;
import dev.kubesim.engine.shell.process.Descriptors;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;

final class Nohup extends Utility {
    private static final String OUTPUT = "nohup.out";

    Nohup() {
        super("nohup", "Run a command that ignores hang-ups", "+");
    }

    @Override
    protected Step run(Context context, Options options) {
        Launch launch = Launch.of(options.operands(1));
        context.signals().ignore(Signal.HUP);
        context.tty().ifPresent(tty -> leaveTerminal(tty, context));
        return Step.replaceWith(launch);
    }

    private static void leaveTerminal(ControllingTty tty, Context context) {
        Descriptors table = context.descriptors();
        List<String> changes = new ArrayList<>();
        if (tty.isReadBy(0)) {
            table.move(table.openContent(Bytes.EMPTY), 0);
            changes.add("ignoring input");
        }
        if (table.isTty(1)) {
            String path = context.files().permits(".", Inode.WRITE)
                    ? OUTPUT
                    : context.environment().getOrDefault("HOME", "") + "/" + OUTPUT;
            table.move(table.openForWriting(path, true), 1);
            changes.add("appending output to '" + path + "'");
            if (context.isApplet()) {
                context.stderr().println("nohup: appending output to " + path);
            }
        } else if (table.isTty(2)) {
            changes.add("redirecting stderr to stdout");
        }
        if (!changes.isEmpty() && !context.isApplet()) {
            context.stderr().println("nohup: " + String.join(" and ", changes));
        }
        if (table.isTty(2)) {
            table.copy(1, 2);
        }
    }
}
