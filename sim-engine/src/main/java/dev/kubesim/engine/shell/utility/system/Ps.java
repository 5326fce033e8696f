package dev.kubesim.engine.shell.utility.system;

import com.google.common.base.Strings;
import dev.kubesim.engine.shell.files.Accounts;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Processes;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.List;

/** Lists every process in BusyBox's columns, whichever of the usual ways it is asked. */
final class Ps extends Utility {
    Ps() {
        super("ps", "List the machine's processes", "a e|A f u w x");
    }

    @Override
    protected List<String> normalize(List<String> arguments) {
        return arguments.stream()
                .map(word -> word.startsWith("-") ? word : "-" + word)
                .toList();
    }

    @Override
    protected Step run(Context context, Options options) {
        Accounts accounts = Accounts.of(context.files());
        context.stdout().println("PID   USER     TIME  COMMAND");
        for (Processes.Listing process : context.listProcesses()) {
            context.stdout()
                    .println(Strings.padStart(Integer.toString(process.id().pid()), 5, ' ') + " "
                            + Strings.padEnd(accounts.userName(process.user().uid()), 8, ' ') + "  0:00 "
                            + String.join(" ", process.command()).replace('\n', ' '));
        }
        return Step.exit(0);
    }
}
