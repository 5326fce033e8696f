package dev.kubesim.engine.apiserver.kinds.network;

import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.IpRules;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.apiserver.validation.Ports;
import dev.kubesim.engine.apiserver.validation.Selectors;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The rules of a NetworkPolicy. */
public final class NetworkPolicyStrategy extends KindRules {
    public NetworkPolicyStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    @Override
    public JsonObject defaults(JsonObject policy) {
        UnaryOperator<JsonObject> rule =
                given -> given.updateEach("ports", port -> port.withDefault("protocol", "TCP"));
        return policy.update(
                "spec",
                spec -> spec.updateEach("ingress", rule)
                        .updateEach("egress", rule)
                        .withDefault(
                                "policyTypes",
                                spec.array("egress").isEmpty() ? List.of("Ingress") : List.of("Ingress", "Egress")));
    }

    @Override
    public boolean hasGeneration() {
        return true;
    }

    @Override
    protected void check(Field root, Write write) {
        Field spec = root.at("spec");
        Selectors.label(spec.at("podSelector"));
        spec.at("ingress").items().forEach(rule -> rule(rule, "from"));
        spec.at("egress").items().forEach(rule -> rule(rule, "to"));
        Field types = spec.at("policyTypes");
        if (types.size() > 2) {
            types.invalid("may not specify more than two policyTypes");
        } else {
            types.items().forEach(type -> type.oneOf(List.of("Ingress", "Egress")));
        }
    }

    @Override
    protected void warn(Field root, Write write) {
        List<Field> peers = new ArrayList<>();
        root.at("spec")
                .at("ingress")
                .items()
                .forEach(rule -> peers.addAll(rule.at("from").items()));
        root.at("spec")
                .at("egress")
                .items()
                .forEach(rule -> peers.addAll(rule.at("to").items()));
        for (Field peer : peers) {
            IpRules.warnOfBlock(peer.at("ipBlock").at("cidr"), write.warnings());
            peer.at("ipBlock").at("except").items().forEach(block -> IpRules.warnOfBlock(block, write.warnings()));
        }
    }

    private static void rule(Field rule, String peers) {
        rule.at("ports").items().forEach(NetworkPolicyStrategy::port);
        for (Field peer : rule.at(peers).items()) {
            Selectors.label(peer.at("podSelector"));
            Selectors.label(peer.at("namespaceSelector"));
            peer.at("ipBlock").ifSet(NetworkPolicyStrategy::block);
            if (peer.require("must specify a peer") && peer.size() > 1 && peer.has("ipBlock")) {
                peer.forbidden("may not specify both ipBlock and another peer");
            }
        }
    }

    private static void port(Field entry) {
        Field port = entry.at("port");
        Field end = entry.at("endPort");
        entry.at("protocol").oneOf(List.of("TCP", "UDP", "SCTP"));
        if (!port.isSet()) {
            end.ifSet(given -> given.invalid("may not be specified when `port` is not specified"));
        } else if (port.value() instanceof JsonString) {
            end.ifSet(given -> given.invalid("may not be specified when `port` is non-numeric"));
            port.check(Format.PORT_NAME);
        } else {
            Ports.number(port);
            if (end.isSet() && end.number() < port.number()) {
                end.invalid(port.number(), "must be greater than or equal to `port`");
            }
            end.ifSet(Ports::number);
        }
    }

    private static void block(Field block) {
        if (!block.at("cidr").require()) {
            return;
        }
        IpRules.checkBlock(block.at("cidr")).ifPresent(whole -> {
            for (Field exception : block.at("except").items()) {
                IpRules.checkBlock(exception)
                        .filter(part -> !whole.contains(part.network()) || whole.prefixLength() >= part.prefixLength())
                        .ifPresent(part -> exception.invalid("must be a strict subset of `cidr`"));
            }
        });
    }
}
