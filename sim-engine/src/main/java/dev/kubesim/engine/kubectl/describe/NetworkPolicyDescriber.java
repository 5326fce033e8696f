package dev.kubesim.engine.kubectl.describe;

import com.google.common.base.Ascii;
import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.Resource;
import java.util.List;

/** Describes a NetworkPolicy. */
final class NetworkPolicyDescriber implements Describer {
    @Override
    public boolean showsEvents() {
        return false;
    }

    @Override
    public void describe(Resource policy, Description out, Lookup lookup) {
        String selector =
                LabelSelector.from(policy.spec().object("podSelector")).toString();
        List<String> types = policy.spec().strings("policyTypes");
        Description spec = out.identity(policy)
                .field(
                        "Created on",
                        policy.metadata()
                                .string("creationTimestamp")
                                .replace("T", " ")
                                .replace("Z", " +0000 UTC"))
                .metadata(policy)
                .section("Spec");
        spec.line("PodSelector:     "
                + Cells.or(selector, "<none> (Allowing the specific traffic to all pods in this namespace)"));
        direction("ingress", "From", "source", types.contains("Ingress"), policy, spec);
        direction("egress", "To", "destination", types.contains("Egress"), policy, spec);
        spec.line("Policy Types: " + Cells.orNone(String.join(", ", types)));
    }

    private static void direction(
            String direction, String peerTitle, String end, boolean applies, Resource policy, Description out) {
        if (!applies) {
            out.line("Not affecting " + direction + " traffic");
            return;
        }
        Description section = out.section("Allowing " + direction + " traffic");
        List<JsonObject> rules = policy.spec().objects(direction);
        if (rules.isEmpty()) {
            section.line("<none> (Selected pods are isolated for " + direction + " connectivity)");
        }
        for (int index = 0; index < rules.size(); index++) {
            if (index > 0) {
                section.line("----------");
            }
            ports(rules.get(index).objects("ports"), section);
            List<JsonObject> peers = rules.get(index).objects(Ascii.toLowerCase(peerTitle));
            if (peers.isEmpty()) {
                section.line(peerTitle + ": <any> (traffic not restricted by " + end + ")");
            }
            peers.forEach(peer -> peer(peer, section.section(peerTitle)));
        }
    }

    private static void ports(List<JsonObject> ports, Description out) {
        if (ports.isEmpty()) {
            out.line("To Port: <any> (traffic allowed to all ports)");
        }
        for (JsonObject port : ports) {
            String number = Cells.or(port.get("port").asText(), "<nil>");
            out.line((port.has("endPort")
                            ? "To Port Range: " + number + "-" + port.integer("endPort")
                            : "To Port: " + number)
                    + "/" + port.string("protocol", "TCP"));
        }
    }

    private static void peer(JsonObject peer, Description out) {
        if (peer.has("namespaceSelector")) {
            out.line("NamespaceSelector: " + Cells.selector(peer.get("namespaceSelector")));
        }
        if (peer.has("podSelector")) {
            out.line("PodSelector: " + Cells.selector(peer.get("podSelector")));
        }
        if (peer.has("ipBlock")) {
            out.section("IPBlock")
                    .line("CIDR: " + peer.object("ipBlock").string("cidr"))
                    .line("Except: " + String.join(", ", peer.object("ipBlock").strings("except")));
        }
    }
}
