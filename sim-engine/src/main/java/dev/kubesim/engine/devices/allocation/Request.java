package dev.kubesim.engine.devices.allocation;

import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.ResourceClaim;
import java.util.ArrayList;
import java.util.List;

/** One request of a claim: the ways to satisfy it, best first. */
record Request(ResourceClaim claim, List<Alternative> alternatives) {
    /** @throws Undecidable if a class does not exist */
    static List<Request> of(ResourceClaim claim, StoreReader store) {
        List<Request> requests = new ArrayList<>();
        for (JsonObject request : claim.devices().objects("requests")) {
            String name = request.string("name");
            List<Alternative> alternatives = request.has("exactly")
                    ? List.of(new Alternative(claim, name, request.object("exactly"), null, store))
                    : options(claim, request, store);
            requests.add(new Request(claim, alternatives));
        }
        return requests;
    }

    /** Where the first two are "All", Kubernetes 1.34 reuses for the second what the first one's selectors said. */
    private static List<Alternative> options(ResourceClaim claim, JsonObject request, StoreReader store) {
        List<Alternative> options = new ArrayList<>();
        for (JsonObject option : request.objects("firstAvailable")) {
            boolean borrows = options.size() == 1
                    && options.get(0).wantsAll()
                    && option.string("allocationMode").equals("All");
            String name = request.string("name") + "/" + option.string("name");
            options.add(new Alternative(claim, name, option, borrows ? options.get(0) : null, store));
        }
        return options;
    }

    /** Whether a list of request names covers "request" or "request/subrequest". An empty list covers all. */
    static boolean isCovered(String name, List<String> names) {
        return names.isEmpty()
                || names.contains(name)
                || (name.contains("/") && names.contains(name.substring(0, name.indexOf('/'))));
    }
}
