package dev.kubesim.engine.shell.utility.system;

import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Processes;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.List;

final class Killall extends Utility {
    Killall() {
        super("killall", "Signal the processes that have these names", "0 q|quiet s|signal=");
    }

    @Override
    protected List<String> normalize(List<String> arguments) {
        return Pgrep.signalAsOption(arguments);
    }

    @Override
    protected Step run(Context context, Options options) {
        Signal signal = Timeout.signal(options.value("s").orElse("TERM"));
        int exitCode = 0;
        for (String name : options.operands(1)) {
            List<Processes.Listing> found = context.listProcesses().stream()
                    .filter(process -> FilePaths.name(process.command().get(0)).equals(name))
                    .toList();
            context.spend(1 + found.size());
            if (found.isEmpty()) {
                exitCode = 1;
                if (!options.has("q")) {
                    context.stderr().println(name + ": no process found");
                }
            } else if (!options.has("0")) {
                found.forEach(process -> context.signal(process.id(), signal));
            }
        }
        return Step.exit(exitCode);
    }
}
