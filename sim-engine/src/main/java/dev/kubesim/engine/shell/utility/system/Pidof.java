package dev.kubesim.engine.shell.utility.system;

import com.google.common.base.Joiner;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.VisibleProcess;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.Comparator;
import java.util.List;

final class Pidof extends Utility {
    Pidof() {
        super("pidof", "Print the pids of the processes that have these names", "s");
    }

    @Override
    protected Step run(Context context, Options options) {
        List<Integer> pids = options.operands().stream()
                .flatMap(name -> Killall.named(name, context).stream())
                .map(VisibleProcess::pid)
                .sorted(Comparator.reverseOrder())
                .limit(options.has("s") ? 1 : Long.MAX_VALUE)
                .toList();
        context.stdout().print(pids.isEmpty() ? "" : Joiner.on(' ').join(pids) + "\n");
        return Step.exit(pids.isEmpty() ? 1 : 0);
    }
}
