package dev.kubesim.engine.kubectl.create;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.command.VerbGroup;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.List;

/** {@code kubectl create service}, for one type of Service. */
final class CreateService extends Generator {
    private static final Flag TCP = Flag.list("tcp", "A port, as PORT or PORT:TARGET.");
    private static final Flag CLUSTER_IP = Flag.text("clusterip", "The Service's address, or None for a headless one.");
    private static final Flag NODE_PORT = Flag.number("node-port", 0, "The port to open on every node.");
    private static final Flag EXTERNAL_NAME = Flag.text("external-name", "The DNS name that the Service stands for.")
            .required();
    private static final int HIGHEST_PORT = 65_535;

    static final Verb GROUP = VerbGroup.of(
            "service,svc",
            "Create a Service that selects app=NAME",
            new CreateService("ClusterIP", "web --tcp=80:8080", CLUSTER_IP),
            new CreateService("ExternalName", "mail --external-name=mail.example.com", EXTERNAL_NAME),
            new CreateService("LoadBalancer", "web --tcp=80:8080"),
            new CreateService("NodePort", "web --tcp=80:8080 --node-port=30080", NODE_PORT));

    private final String type;

    private CreateService(String type, String example, Flag... flags) {
        super(
                Kinds.SERVICE,
                CommandUsage.of(Ascii.toLowerCase(type), "NAME", "Create a Service of type " + type)
                        .withExamples(example)
                        .with(TCP)
                        .with(flags));
        this.type = type;
    }

    @Override
    JsonObject generate(Invocation invocation, Resource blank) {
        if (invocation.list(TCP).isEmpty()
                && !invocation.text(CLUSTER_IP).equals("None")
                && !invocation.has(EXTERNAL_NAME)) {
            throw new BadInputException("at least one tcp port specifier must be provided");
        } else if (invocation.has(EXTERNAL_NAME) && !Format.DNS_SUBDOMAIN.accepts(invocation.text(EXTERNAL_NAME))) {
            throw new BadInputException("invalid service external name " + invocation.text(EXTERNAL_NAME));
        }
        JsonObject labels = JsonObject.of("app", blank.name());
        List<JsonObject> ports = invocation.list(TCP).stream()
                .map(pair -> port(pair).withUnlessEmpty("nodePort", invocation.number(NODE_PORT)))
                .toList();
        return blank.json()
                .with("metadata", blank.metadata().with("labels", labels))
                .with(
                        "spec",
                        JsonObject.of("type", type, "selector", labels)
                                .withUnlessEmpty("ports", ports)
                                .withUnlessEmpty("clusterIP", invocation.text(CLUSTER_IP))
                                .withUnlessEmpty("externalName", invocation.text(EXTERNAL_NAME)));
    }

    private static JsonObject port(String specification) {
        Cut pair = Cut.at(':', specification);
        Integer port = Ints.tryParse(pair.before());
        if (port == null || port < 0 || port > HIGHEST_PORT) {
            throw new BadInputException("strconv.ParseUint: parsing " + GoStrings.quote(pair.before())
                    + (port == null || port < 0 ? ": invalid syntax" : ": value out of range"));
        }
        return JsonObject.of(
                "name",
                specification.replace(':', '-'),
                "port",
                port,
                "protocol",
                "TCP",
                "targetPort",
                pair.found() ? Pairs.integerOrText(pair.after()) : port);
    }

    @Override
    String refusalPrefix() {
        return "failed to create " + type + " service: ";
    }
}
