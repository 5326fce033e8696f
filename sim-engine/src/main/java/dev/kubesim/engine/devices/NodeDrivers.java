package dev.kubesim.engine.devices;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.devices.inventory.PodClaims;
import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.Holding;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.PodResourceClaim;
import dev.kubesim.engine.model.ResourceClaim;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Stands in for every driver's node plugin: a claim's devices become a CDI file, and variables in the containers. */
final class NodeDrivers {
    private static final String CDI_FOLDER = "/var/run/cdi/";

    private NodeDrivers() {}

    static Preparation prepare(Pod pod, StoreReader store, boolean failing) {
        Map<String, ResourceClaim> claims = new LinkedHashMap<>();
        for (PodResourceClaim entry : PodResourceClaim.of(pod)) {
            Optional<String> problem = PodClaims.problem(entry, store);
            if (problem.isPresent()) {
                return Preparation.failed(problem.get());
            }
            ResourceClaim claim = entry.key()
                    .flatMap(key -> store.find(ResourceClaim.KIND, key))
                    .orElseThrow();
            if (!claim.isReservedFor(pod)) {
                return Preparation.failed("pod " + pod.name() + " (" + pod.uid()
                        + ") is not allowed to use ResourceClaim " + claim.name() + " (" + claim.uid() + ")");
            } else if (failing && !claim.holdings().isEmpty()) {
                return Preparation.failed("prepare dynamic resources: DRA driver "
                        + claim.holdings().get(0).device().driver() + " is not registered");
            }
            claims.put(entry.name(), claim);
        }
        SortedMap<String, String> files = new TreeMap<>();
        claims.values().forEach(claim -> addFiles(claim, files));
        SortedMap<String, JsonObject> variables = new TreeMap<>();
        for (Container container : Iterables.concat(pod.initContainers(), pod.containers())) {
            variables.put(container.name(), variables(container, claims));
        }
        return new Preparation("", JsonObject.copyOf(files), JsonObject.copyOf(variables));
    }

    /** One file for each driver of a claim. */
    private static void addFiles(ResourceClaim claim, Map<String, String> files) {
        Map<String, List<Holding>> byDriver = claim.holdings().stream()
                .collect(
                        Collectors.groupingBy(holding -> holding.device().driver(), TreeMap::new, Collectors.toList()));
        byDriver.forEach((driver, holdings) -> {
            List<JsonObject> devices = holdings.stream()
                    .map(holding -> JsonObject.of(
                                    "name",
                                    claim.uid() + "-" + claim.holdings().indexOf(holding) + "-"
                                            + holding.device().device())
                            .with(
                                    "containerEdits",
                                    JsonObject.of("env", List.of(variableName(holding) + "=" + holding.device()))))
                    .toList();
            JsonObject specification =
                    JsonObject.of("cdiVersion", "0.6.0", "kind", driver + "/device", "devices", devices);
            files.put(
                    CDI_FOLDER + driver + "-device_" + claim.uid() + ".json",
                    JsonText.indented(specification, "  ") + "\n");
        });
    }

    /** A container sees the claims that it lists, or only one request of each where it names one. */
    private static JsonObject variables(Container container, Map<String, ResourceClaim> claims) {
        SortedMap<String, String> variables = new TreeMap<>();
        Set<String> names = new LinkedHashSet<>();
        for (JsonObject use : container.json().object("resources").objects("claims")) {
            String request = use.string("request");
            for (Holding holding : Optional.ofNullable(claims.get(use.string("name")))
                    .map(ResourceClaim::holdings)
                    .orElse(List.of())) {
                if (request.isEmpty() || (holding.request() + "/").startsWith(request + "/")) {
                    variables.put(variableName(holding), holding.device().toString());
                    names.add(holding.device().device());
                }
            }
        }
        return JsonObject.copyOf(variables).withUnlessEmpty("DRA_DEVICES", String.join(",", names));
    }

    private static String variableName(Holding holding) {
        return "DRA_DEVICE_"
                + holding.device().device().toUpperCase(Locale.ROOT).replace('-', '_');
    }
}
