package dev.kubesim.engine.kubectl.config;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.client.Kubeconfig;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.text.BadInputException;

/** {@code kubectl config delete-cluster}, {@code delete-context} and {@code delete-user}. */
final class DeleteEntry extends ConfigVerb {
    private final String section;

    DeleteEntry(String section) {
        super(CommandUsage.of("delete-" + section, "NAME", "Remove a " + section + " from the configuration"), section);
        this.section = section;
    }

    @Override
    Kubeconfig apply(Invocation invocation, Kubeconfig config) {
        String name = operands(invocation, 1).get(0);
        if (!config.section(section).has(name)) {
            throw new BadInputException("cannot delete " + section + " " + name + ", not in " + path(invocation));
        } else if (section.equals("context") && name.equals(config.currentContext())) {
            invocation.remark(
                    "warning: this removed your active context, use \"kubectl config use-context\" to select a different one");
        }
        invocation.println("deleted " + section + " " + name + " from " + path(invocation));
        return config.with(section, name, null);
    }
}
