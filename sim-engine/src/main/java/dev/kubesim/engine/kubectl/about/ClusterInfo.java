package dev.kubesim.engine.kubectl.about;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.client.Client;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.shell.process.Step;
import java.util.List;

/** {@code kubectl cluster-info}. */
public final class ClusterInfo implements Verb {
    private static final CommandUsage USAGE =
            CommandUsage.of("cluster-info", "", "Show where the control plane and the cluster's services are");

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public List<Verb> subcommands() {
        return List.of(new ClusterDump());
    }

    @Override
    public Step run(Invocation invocation) {
        invocation.requireNoOperands();
        String server = invocation.connection().server();
        String namespace = invocation.hasExplicitNamespace() ? invocation.namespace() : "kube-system";
        List<JsonObject> services =
                invocation.client().list(Kinds.SERVICE, namespace, "kubernetes.io/cluster-service=true", "");
        invocation.println("Kubernetes control plane is running at " + server);
        for (JsonObject json : services) {
            Resource service = new Resource(json);
            String port = service.spec().objects("ports").stream()
                    .findFirst()
                    .map(first -> first.string("name"))
                    .orElse("");
            invocation.println(service.labels().string("kubernetes.io/name", service.name()) + " is running at "
                    + server + Client.path(Kinds.SERVICE, service.key(), "") + (port.isEmpty() ? "" : ":" + port)
                    + "/proxy");
        }
        invocation.println("\nTo further debug and diagnose cluster problems, use 'kubectl cluster-info dump'.");
        return invocation.done();
    }
}
