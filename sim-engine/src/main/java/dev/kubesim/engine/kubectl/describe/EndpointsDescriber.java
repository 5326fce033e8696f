package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import java.util.List;

/** Describes an Endpoints object. */
final class EndpointsDescriber implements Describer {
    @Override
    public void describe(Resource endpoints, Description out, Lookup lookup) {
        Description subsets = out.identity(endpoints).metadata(endpoints).section("Subsets");
        for (JsonObject subset : endpoints.json().objects("subsets")) {
            subsets.field("Addresses", Cells.orNone(Cells.join(subset.objects("addresses"), "ip")))
                    .field("NotReadyAddresses", Cells.orNone(Cells.join(subset.objects("notReadyAddresses"), "ip")));
            if (subset.has("ports")) {
                ports(subset.objects("ports"), subsets);
            }
            out.line("");
        }
    }

    static void ports(List<JsonObject> ports, Description out) {
        Description table = out.section("Ports").header("Name", "Port", "Protocol");
        ports.forEach(port -> table.row(
                Cells.or(port.string("name"), Cells.UNSET),
                Cells.or(port.get("port").asText(), Cells.UNSET),
                port.get("protocol")));
    }
}
