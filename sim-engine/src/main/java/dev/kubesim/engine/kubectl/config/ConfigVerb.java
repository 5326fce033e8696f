package dev.kubesim.engine.kubectl.config;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.client.Kubeconfig;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.shell.process.Step;
import java.util.List;

/** A subcommand of {@code config}. */
abstract class ConfigVerb implements Verb {
    private final CommandUsage usage;
    private final String section;

    /** @param section the one whose entries its operands name, or "" */
    ConfigVerb(CommandUsage usage, String section) {
        this.usage = usage;
        this.section = section;
    }

    /** Does its work, and gives the configuration as it should now be. */
    abstract Kubeconfig apply(Invocation invocation, Kubeconfig config);

    @Override
    public final CommandUsage usage() {
        return usage;
    }

    @Override
    public final List<String> candidates(Invocation invocation) {
        return load(invocation).section(section).keys();
    }

    @Override
    public final Step run(Invocation invocation) {
        Kubeconfig before = load(invocation);
        Kubeconfig after = apply(invocation, before);
        if (!after.equals(before)) {
            after.save(invocation.context(), path(invocation));
        }
        return invocation.done();
    }

    private static Kubeconfig load(Invocation invocation) {
        return Kubeconfig.load(invocation.context(), Kubeconfig.paths(invocation.context(), invocation.arguments()));
    }

    static String path(Invocation invocation) {
        return Kubeconfig.paths(invocation.context(), invocation.arguments()).get(0);
    }

    static List<String> operands(Invocation invocation, int count) {
        if (invocation.operands().size() != count) {
            throw invocation.usageError("Unexpected args: [" + String.join(" ", invocation.operands()) + "]");
        }
        return invocation.operands();
    }
}
