package dev.kubesim.engine.shell.utility.system;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Executable;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.List;

final class Which extends Utility {
    Which() {
        super("which", "Find a program along PATH", "");
    }

    @Override
    protected Step run(Context context, Options options) {
        List<String> found = options.operands(1).stream()
                .flatMap(name -> Executable.search(
                        context.files(), name, context.environment().get("PATH"))
                        .stream())
                .toList();
        found.forEach(context.stdout()::println);
        return Step.exit(found.size() == options.operands().size() ? 0 : 1);
    }
}
