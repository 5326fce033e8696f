package dev.kubesim.engine.kubectl.config;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.client.Kubeconfig;
import dev.kubesim.engine.kubectl.command.Invocation;

/** {@code kubectl config get-clusters} and {@code get-users}. */
final class ListEntries extends ConfigVerb {
    private final String section;

    ListEntries(String section) {
        super(CommandUsage.of("get-" + section + "s", "", "List the " + section + "s in the configuration"), "");
        this.section = section;
    }

    @Override
    Kubeconfig apply(Invocation invocation, Kubeconfig config) {
        invocation.println("NAME");
        config.section(section).keys().forEach(invocation::println);
        return config;
    }
}
