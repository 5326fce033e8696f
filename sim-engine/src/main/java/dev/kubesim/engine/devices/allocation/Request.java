package dev.kubesim.engine.devices.allocation;

import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.devices.inventory.Claim;
import dev.kubesim.engine.model.JsonObject;
import java.util.ArrayList;
import java.util.List;

/** One request of a claim: the ways to satisfy it, best first. */
record Request(Claim claim, List<Alternative> alternatives) {
    /** @throws Undecidable if a class does not exist */
    static List<Request> of(Claim claim, StoreReader store) {
        List<Request> requests = new ArrayList<>();
        for (JsonObject request : claim.devices().objects("requests")) {
            String name = request.string("name");
            List<Alternative> alternatives = request.has("exactly")
                    ? List.of(new Alternative(claim, name, request.object("exactly"), store))
                    : request.array("firstAvailable")
                            .view(option -> new Alternative(claim, name + "/" + option.string("name"), option, store));
            requests.add(new Request(claim, alternatives));
        }
        return requests;
    }

    /** Whether a list of request names covers "request" or "request/subrequest". An empty list covers all. */
    static boolean isCovered(String name, List<String> names) {
        return names.isEmpty()
                || names.contains(name)
                || (name.contains("/") && names.contains(name.substring(0, name.indexOf('/'))));
    }
}
