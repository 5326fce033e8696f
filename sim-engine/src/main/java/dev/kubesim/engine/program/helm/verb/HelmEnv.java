package dev.kubesim.engine.program.helm.verb;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.program.helm.run.HelmCall;
import java.util.Map;

final class HelmEnv implements HelmVerb {
    private static final CommandUsage USAGE = CommandUsage.of("env", "", "Show helm's settings, or one of them");

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Operands operands() {
        return new Operands(0, 1);
    }

    @Override
    public void run(HelmCall call) {
        Map<String, String> variables = call.settings().variables();
        if (call.operands().isEmpty()) {
            variables.forEach((name, value) -> call.println(name + "=\"" + value + "\""));
        } else {
            call.println(variables.getOrDefault(call.operand(0), ""));
        }
    }
}
