package dev.kubesim.engine.node.runtime;

import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.node.image.Amounts;
import dev.kubesim.engine.node.image.Behavior;
import dev.kubesim.engine.node.image.Template;
import dev.kubesim.engine.shell.files.FilePaths;

/** A task with its behaviour and its container, which give its templates their values. */
record TaskView(Inventory inventory, ContainerRun run, Task task) {
    private static final long LONGEST_WAIT_MILLIS = 1L << 50;

    Behavior behavior() {
        return inventory.behaviorOf(run, task);
    }

    String value(String name) {
        if (task.parameters.has(name)) {
            return task.parameters.string(name);
        }
        return switch (name) {
            case "hostname" -> inventory.sandboxOf(run).hostname;
            case "ip" -> inventory.sandboxOf(run).ip;
            case "version" -> inventory.registry.get(run.image).version();
            case "uptime" -> String.valueOf((inventory.kernel.now() - task.startedAtMillis) / 1000);
            default -> name.startsWith("env.") ? run.variables.getOrDefault(name.substring("env.".length()), "") : "";
        };
    }

    String expand(Template template) {
        String text = template.expand(this::value, inventory.kernel.now());
        inventory.kernel.meter().charge(20L * (template.text().length() + text.length()));
        return text;
    }

    /** A path, taken from the directory that the task started in. */
    String path(Template template) {
        return FilePaths.absolute(task.directory, expand(template));
    }

    /** Zero if it is not a quantity. */
    Quantity amount(Template template) {
        return Amounts.parse(expand(template)).orElse(Quantity.ZERO);
    }

    /** {@link Long#MAX_VALUE} if the seconds are not a number, such as "never". */
    long timeAfter(long startMillis, Template seconds) {
        return seconds.text().equals("0")
                ? startMillis
                : Amounts.parse(expand(seconds))
                        .map(amount -> startMillis + Math.min(amount.millis(), LONGEST_WAIT_MILLIS))
                        .orElse(Long.MAX_VALUE);
    }
}
