package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import java.util.List;

/** Describes an EndpointSlice. */
final class EndpointSliceDescriber implements Describer {
    @Override
    public void describe(Resource slice, Description out, Lookup lookup) {
        out.identity(slice).metadata(slice).field("AddressType", slice.json().get("addressType"));
        if (slice.json().array("ports").isEmpty()) {
            out.line("Ports: " + Cells.UNSET);
        } else {
            EndpointsDescriber.ports(slice.json().objects("ports"), out);
        }
        List<JsonObject> endpoints = slice.json().objects("endpoints");
        out.line(endpoints.isEmpty() ? "Endpoints: " + Cells.NONE : "Endpoints:");
        for (JsonObject endpoint : endpoints) {
            Description details = out.nested()
                    .field("- Addresses", Cells.orNone(String.join(", ", endpoint.strings("addresses"))))
                    .nested();
            details.section("Conditions")
                    .field(
                            "Ready",
                            Cells.or(endpoint.object("conditions").get("ready").asText(), Cells.UNSET));
            JsonObject target = endpoint.object("targetRef");
            details.field("Hostname", endpoint.string("hostname", Cells.UNSET))
                    .optional("TargetRef", target.isEmpty() ? "" : target.string("kind") + "/" + target.string("name"))
                    .field("NodeName", endpoint.string("nodeName", Cells.UNSET))
                    .field("Zone", endpoint.string("zone", Cells.UNSET));
        }
    }
}
