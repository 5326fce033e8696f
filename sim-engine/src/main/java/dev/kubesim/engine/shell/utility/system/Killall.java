package dev.kubesim.engine.shell.utility.system;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.PidNamespace;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.VisibleProcess;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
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
        Signal signal =
                options.has("0") ? null : Timeout.signal(options.value("s").orElse("TERM"));
        if (options.operands().isEmpty()) {
            throw new BadInputException("you need to specify whom to kill");
        }
        int exitCode = 0;
        for (String name : options.operands()) {
            List<VisibleProcess> found = named(name, context);
            List<String> complaints = new ArrayList<>();
            for (VisibleProcess process : found) {
                PidNamespace.Delivery delivery = context.namespace().signal(process.pid(), signal);
                if (delivery != PidNamespace.Delivery.SENT) {
                    complaints.add((context.isApplet()
                                    ? "killall: can't kill pid " + process.pid()
                                    : name + "(" + process.pid() + ")")
                            + ": " + delivery.text());
                }
            }
            boolean missedAll = complaints.size() == found.size();
            if (context.isApplet() ? found.isEmpty() : missedAll) {
                complaints.add(
                        context.isApplet() ? "killall: " + name + ": no process killed" : name + ": no process found");
            }
            exitCode = (context.isApplet() ? !complaints.isEmpty() : missedAll) ? 1 : exitCode;
            if (!options.has("q")) {
                complaints.forEach(context.stderr()::println);
            }
        }
        return Step.exit(exitCode);
    }

    static List<VisibleProcess> named(String name, Context context) {
        context.spend(1);
        return context.namespace().all().stream()
                .filter(process ->
                        process.isCalled(name) && process.pid() != context.id().pid())
                .toList();
    }
}
