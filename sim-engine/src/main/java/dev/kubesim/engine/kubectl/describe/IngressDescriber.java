package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.model.IngressServiceBackend;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.Service;
import java.util.List;

/** Describes an Ingress with the endpoints behind each path. */
final class IngressDescriber implements Describer {
    @Override
    public void describe(Resource ingress, Description out, Lookup lookup) {
        JsonObject spec = ingress.spec();
        String fallback = spec.has("defaultBackend")
                ? backend(spec.object("defaultBackend"), ingress.namespace(), lookup)
                : "<default>";
        out.field("Name", ingress.name())
                .labels("Labels", ingress.labels())
                .field("Namespace", ingress.namespace())
                .field("Address", String.join(",", Cells.loadBalancerAddresses(ingress)))
                .field("Ingress Class", spec.string("ingressClassName", Cells.NONE))
                .field("Default backend", fallback);
        if (spec.has("tls")) {
            Description tls = out.section("TLS");
            for (JsonObject entry : spec.objects("tls")) {
                tls.row((entry.has("secretName") ? entry.string("secretName") + " terminates " : "SNI routes ")
                        + String.join(",", entry.strings("hosts")));
            }
        }
        Description table = out.section("Rules").header("Host", "Path", "Backends");
        List<JsonObject> rules =
                spec.objects("rules").stream().filter(rule -> rule.has("http")).toList();
        for (JsonObject rule : rules) {
            table.row(rule.string("host", "*"), "");
            for (JsonObject path : rule.object("http").objects("paths")) {
                table.nested()
                        .row(
                                "",
                                path.string("path") + " ",
                                backend(path.object("backend"), ingress.namespace(), lookup));
            }
        }
        if (rules.isEmpty()) {
            table.row("*", "*", fallback);
        }
        out.annotations(ingress.annotations());
    }

    private static String backend(JsonObject backend, String namespace, Lookup lookup) {
        if (backend.has("resource")) {
            JsonObject resource = backend.object("resource");
            return "APIGroup: " + resource.string("apiGroup", Cells.NONE) + ", Kind: " + resource.string("kind")
                    + ", Name: " + resource.string("name");
        }
        IngressServiceBackend wanted = IngressServiceBackend.of(backend);
        String target = wanted.serviceName() + ":" + wanted.portText();
        try {
            Service service = new Service(lookup.get(Kinds.SERVICE, new ObjectKey(namespace, wanted.serviceName())));
            String portName = wanted.portOf(service).map(Service.Port::name).orElse("");
            return target + " (" + ServiceDescriber.endpoints(service, portName, lookup) + ")";
        } catch (ApiException refused) {
            return target + " (<error: " + refused.getMessage() + ">)";
        }
    }
}
