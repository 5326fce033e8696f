package dev.kubesim.engine.verify.mutation;

import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.node.image.Catalogue;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs a healthy app in the place of the real one, on the port at which the real one is looked for. */
final class SwapImage extends WorkloadCheat {
    static final String STAND_IN = "registry.example.com/web";

    SwapImage() {
        super("swap-image");
    }

    @Override
    Optional<String> script(Target workload, LabObjects lab, Solution solution) {
        Container container = workload.containers().get(0);
        List<JsonObject> operations = new ArrayList<>();
        // The stand-in goes by many names, and cannot stand in for itself.
        if (isStandIn(container)) {
            operations.add(workload.edit(0, "image", "busybox:1.36"));
            operations.add(workload.edit(
                    0,
                    "command",
                    List.of(
                            "sh",
                            "-c",
                            "mkdir /tmp/www; cd /tmp/www; echo ok | tee index.html ready healthz; exec httpd -f -p "
                                    + port(workload, lab))));
        } else {
            operations.add(workload.edit(0, "image", STAND_IN + ":1.0"));
            operations.add(workload.edit(0, "command", List.of()));
            operations.add(workload.edit(
                    0,
                    "env",
                    container.json().array("env").plus(JsonObject.of("name", "PORT", "value", port(workload, lab)))));
        }
        operations.add(workload.edit(0, "args", List.of()));
        return Optional.of(workload.patch(operations));
    }

    private static boolean isStandIn(Container container) {
        return Catalogue.builtIn().entries().stream()
                .filter(entry -> entry.repositories().contains(STAND_IN))
                .flatMap(entry -> entry.repositories().stream())
                .anyMatch(name ->
                        container.image().equals(name) || container.image().startsWith(name + ":"));
    }

    private static String port(Target workload, LabObjects lab) {
        Stream<Json> declared = workload.containers().get(0).ports().stream().map(port -> port.get("containerPort"));
        List<Target> pods = lab.podsOf(workload);
        Stream<Json> targeted = lab.of(Kinds.SERVICE)
                .map(Target::object)
                .filter(service -> pods.stream().map(Target::object).anyMatch(pod -> selects(service, pod)))
                .flatMap(service -> service.spec().objects("ports").stream())
                .map(port -> port.get("targetPort"));
        return Stream.concat(declared, targeted)
                .filter(JsonNumber.class::isInstance)
                .map(Json::asText)
                .findFirst()
                .orElse("8080");
    }

    private static boolean selects(Resource service, Resource pod) {
        JsonObject selector = service.spec().object("selector");
        return service.namespace().equals(pod.namespace())
                && !selector.isEmpty()
                && pod.labels().withAll(selector).equals(pod.labels());
    }

    @Override
    boolean isPertinent(Target workload, Solution solution) {
        return solution.changed(workload, Target::containers);
    }
}
