package dev.kubesim.engine.kubectl.about;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.printers.ObjectPrinter;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.shell.process.Step;
import java.util.List;

/** {@code kubectl cluster-info dump}. It has the objects, and not the containers' logs. */
final class ClusterDump implements Verb {
    private static final Flag NAMESPACES =
            Flag.list("namespaces", "The namespaces to dump, instead of kube-system and the current one.");
    private static final List<Kind<?>> KINDS = List.of(
            Kinds.EVENT,
            Kinds.REPLICATION_CONTROLLER,
            Kinds.SERVICE,
            Kinds.DAEMON_SET,
            Kinds.DEPLOYMENT,
            Kinds.REPLICA_SET,
            Kinds.POD);

    private static final CommandUsage USAGE = CommandUsage.of(
                    "dump",
                    "",
                    "Print the nodes, and the workloads, Services and Events of some namespaces, without logs")
            .with(
                    NAMESPACES,
                    Flags.ALL_NAMESPACES,
                    ObjectPrinter.OUTPUT.byDefault("json"),
                    Flag.lacking("output-directory", "redirect the output to a file"));

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        List<String> namespaces = invocation.isOn(Flags.ALL_NAMESPACES)
                ? List.of("")
                : invocation.has(NAMESPACES)
                        ? invocation.list(NAMESPACES)
                        : List.of("kube-system", invocation.namespace());
        dump(invocation, Kinds.NODE, "");
        namespaces.forEach(namespace -> KINDS.forEach(kind -> dump(invocation, kind, namespace)));
        return invocation.done();
    }

    private static void dump(Invocation invocation, Kind<?> kind, String namespace) {
        invocation.reportTyped(invocation.client().send(invocation.client().listing(kind, namespace, "", "")), "");
    }
}
