package dev.kubesim.engine.shell.utility.system;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.Map;

final class Printenv extends Utility {
    Printenv() {
        super("printenv", "Print environment variables", "");
    }

    @Override
    protected Step run(Context context, Options options) {
        Map<String, String> environment = context.environment();
        if (options.operands().isEmpty()) {
            environment.forEach((name, value) -> context.stdout().println(name + "=" + value));
        }
        options.operands().stream()
                .filter(environment::containsKey)
                .map(environment::get)
                .forEach(context.stdout()::println);
        return Step.exit(environment.keySet().containsAll(options.operands()) ? 0 : 1);
    }
}
