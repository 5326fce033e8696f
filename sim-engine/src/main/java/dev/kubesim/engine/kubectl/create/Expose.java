package dev.kubesim.engine.kubectl.create;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Manifests;
import dev.kubesim.engine.kubectl.command.PodSpecs;
import dev.kubesim.engine.kubectl.command.Selection;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** {@code kubectl expose}. */
public final class Expose implements Verb {
    private static final Flag NAME = Flag.text("name", "The Service's name, instead of the object's.");
    private static final Flag PORT = Flag.text("port", "The Service's port, instead of the object's own.");
    private static final Flag TARGET_PORT = Flag.text("target-port", "The number or name of the container's port.");
    private static final Flag PROTOCOL = Flag.text("protocol", "TCP, UDP or SCTP.");
    private static final Flag TYPE = Flag.text("type", "ClusterIP, NodePort, LoadBalancer or ExternalName.");
    private static final Flag SELECTOR =
            Flag.text("selector", "The Pods' labels, instead of those the object selects.");
    private static final Flag LABELS = Flag.text("labels,l", "The Service's labels, instead of the object's.");
    private static final Flag CLUSTER_IP =
            Flag.text("cluster-ip", "The Service's address, or None for a headless one.");
    private static final Flag EXTERNAL_IP = Flag.text("external-ip", "A further address at which the Service answers.");
    private static final Flag LOAD_BALANCER_IP =
            Flag.text("load-balancer-ip", "The address to ask the load balancer for.");
    private static final Flag AFFINITY = Flag.text("session-affinity", "None or ClientIP.");
    private static final int LONGEST_NAME = 63;
    private static final List<Kind<?>> EXPOSABLE =
            List.of(Kinds.POD, Kinds.SERVICE, Kinds.REPLICATION_CONTROLLER, Kinds.DEPLOYMENT, Kinds.REPLICA_SET);

    private static final CommandUsage USAGE = CommandUsage.of(
                    "expose",
                    "(TYPE NAME | TYPE/NAME | -f FILE)",
                    "Put a Service in front of a Deployment, ReplicaSet, Pod or Service")
            .withExamples(
                    "deployment web --port=80 --target-port=8080", "pod web --port=80 --type=NodePort --name=edge")
            .with(Flags.FILES)
            .with(Flags.writing("kubectl-expose"))
            .with(Overrides.FLAGS)
            .with(
                    NAME,
                    PORT,
                    TARGET_PORT,
                    PROTOCOL,
                    TYPE,
                    SELECTOR,
                    LABELS,
                    CLUSTER_IP,
                    EXTERNAL_IP,
                    LOAD_BALANCER_IP,
                    AFFINITY,
                    Flags.SAVE_CONFIG,
                    Flags.RECORD);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        Selection selection = Selection.of(invocation, invocation.operands());
        invocation.stages().forEach(Manifests.areGiven(invocation) ? selection.named() : selection.fetch(), item -> {
            if (!EXPOSABLE.contains(item.type())) {
                throw new BadInputException("cannot expose a " + item.groupKind());
            }
            String name = invocation.has(NAME) ? invocation.text(NAME) : Texts.truncate(item.name(), LONGEST_NAME, "");
            JsonObject labels = invocation.has(LABELS) ? Pairs.labels(invocation.text(LABELS)) : item.labels();
            JsonObject service = Generator.blank(invocation, Kinds.SERVICE, name)
                    .update("metadata", metadata -> metadata.withUnlessEmpty("labels", labels))
                    .with("spec", spec(invocation, item));
            invocation.reportTyped(Generator.submit(invocation, Overrides.apply(invocation, service)), "exposed");
        });
        return invocation.done();
    }

    private static JsonObject spec(Invocation invocation, Item item) {
        if (!List.of("", "None", "ClientIP").contains(invocation.text(AFFINITY))) {
            throw new BadInputException("unknown session affinity: " + invocation.text(AFFINITY));
        }
        return JsonObject.of(
                        "selector",
                        invocation.has(SELECTOR) ? Pairs.labels(invocation.text(SELECTOR)) : selectorOf(item))
                .withUnlessEmpty("ports", ports(invocation, item))
                .withUnlessEmpty("type", invocation.text(TYPE))
                .withUnlessEmpty("clusterIP", invocation.text(CLUSTER_IP))
                .withUnlessEmpty("externalIPs", invocation.list(EXTERNAL_IP))
                .withUnlessEmpty(
                        "loadBalancerIP",
                        invocation.text(TYPE).equals("LoadBalancer") ? invocation.text(LOAD_BALANCER_IP) : "")
                .withUnlessEmpty("sessionAffinity", invocation.text(AFFINITY));
    }

    private static JsonObject selectorOf(Item item) {
        JsonObject selector =
                item.type().equals(Kinds.POD) ? item.labels() : item.spec().object("selector");
        String problem = "couldn't retrieve selectors via --selector flag or introspection: ";
        if (item.type().group().isEmpty() && selector.isEmpty()) {
            throw new BadInputException(problem
                    + (item.type().equals(Kinds.POD)
                            ? "the pod has no labels and cannot be exposed"
                            : "the service has no pod selector set"));
        } else if (item.type().group().isEmpty()) {
            return selector;
        } else if (!selector.array("matchExpressions").isEmpty()) {
            throw new BadInputException(problem + "couldn't convert expressions - " + selector.array("matchExpressions")
                    + " to map-based selector format");
        }
        return selector.object("matchLabels");
    }

    private static List<JsonObject> ports(Invocation invocation, Item item) {
        List<JsonObject> own = ownPorts(item);
        List<JsonObject> ports = own;
        if (invocation.has(PORT)) {
            int number = Pairs.integer(invocation.text(PORT));
            List<JsonObject> same =
                    own.stream().filter(port -> port.integer("port") == number).toList();
            ports = same.isEmpty() ? List.of(JsonObject.of("port", number, "protocol", "TCP")) : same;
        } else if (own.isEmpty() && !invocation.text(CLUSTER_IP).equals("None")) {
            throw new BadInputException("couldn't find port via --port flag or introspection");
        }
        List<JsonObject> result = new ArrayList<>();
        for (JsonObject port : ports) {
            result.add(port.with("name", ports.size() > 1 ? "port-" + (result.size() + 1) : null)
                    .with("protocol", invocation.has(PROTOCOL) ? invocation.text(PROTOCOL) : port.string("protocol"))
                    .with(
                            "targetPort",
                            invocation.has(TARGET_PORT)
                                    ? Pairs.integerOrText(invocation.text(TARGET_PORT))
                                    : port.get("port")));
        }
        return result;
    }

    private static List<JsonObject> ownPorts(Item item) {
        Stream<JsonObject> declared = item.type().equals(Kinds.SERVICE)
                ? item.spec().objects("ports").stream()
                : PodSpecs.of(item).objects("containers").stream()
                        .flatMap(container -> container.objects("ports").stream());
        return declared.map(port -> JsonObject.of(
                        "port",
                        port.integer("port", port.integer("containerPort")),
                        "protocol",
                        port.string("protocol", "TCP")))
                .distinct()
                .toList();
    }
}
