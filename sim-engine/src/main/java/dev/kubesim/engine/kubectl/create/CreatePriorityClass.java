package dev.kubesim.engine.kubectl.create;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;

/** {@code kubectl create priorityclass}. */
final class CreatePriorityClass extends Generator {
    private static final Flag VALUE = Flag.number("value", 0, "The priority; higher goes first.");
    private static final Flag GLOBAL_DEFAULT = Flag.bool("global-default", "Give it to Pods that name no class.");
    private static final Flag DESCRIPTION = Flag.text("description", "What the class is for.");
    private static final Flag PREEMPTION =
            Flag.text("preemption-policy", "PreemptLowerPriority or Never.").byDefault("PreemptLowerPriority");

    CreatePriorityClass() {
        super(
                Kinds.PRIORITY_CLASS,
                CommandUsage.of("priorityclass,pc", "NAME --value=VALUE", "Create a PriorityClass")
                        .withExamples("urgent --value=1000")
                        .with(VALUE, GLOBAL_DEFAULT, DESCRIPTION, PREEMPTION));
    }

    @Override
    JsonObject generate(Invocation invocation, Resource blank) {
        return blank.json()
                .with("value", invocation.number(VALUE))
                .with("preemptionPolicy", invocation.text(PREEMPTION))
                .withUnlessEmpty("globalDefault", invocation.isOn(GLOBAL_DEFAULT))
                .withUnlessEmpty("description", invocation.text(DESCRIPTION));
    }
}
