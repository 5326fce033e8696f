package dev.kubesim.engine.kubectl.config;

import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.command.VerbGroup;

/** {@code kubectl config} and its subcommands. */
public final class Config {
    public static final Verb GROUP = VerbGroup.of(
            "config",
            "Read and change the contexts, users and clusters in ~/.kube/config",
            new CurrentContext(),
            new DeleteEntry("cluster"),
            new DeleteEntry("context"),
            new DeleteEntry("user"),
            new ListEntries("cluster"),
            new GetContexts(),
            new ListEntries("user"),
            new RenameContext(),
            SetProperty.SET,
            SetEntry.CLUSTER,
            SetEntry.CONTEXT,
            SetEntry.CREDENTIALS,
            SetProperty.UNSET,
            new UseContext(),
            new ViewConfig());

    private Config() {}
}
