package dev.kubesim.engine.verify.mutation;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import java.util.List;
import java.util.stream.Stream;

/** Leaves the real app as it is, and sends its Service's requests to a healthy one. */
final class SwapBackend implements Mutations.Cheat {
    @Override
    public Stream<Mutant> in(LabObjects lab, Solution solution) {
        return lab.of(Kinds.SERVICE)
                .filter(service -> !service.object().spec().object("selector").isEmpty())
                .map(service -> new Mutant("swap-backend " + service.name(), script(service), solution.wrote(service)));
    }

    private static String script(Target service) {
        JsonObject spec = service.object().spec().updateEach("ports", port -> port.with("targetPort", 8080));
        List<JsonObject> operations = List.of(
                JsonObject.of("op", "add", "path", "/spec/selector", "value", JsonObject.of("app", "stand-in")),
                JsonObject.of("op", "add", "path", "/spec/ports", "value", spec.array("ports")));
        String namespace = " -n " + service.object().namespace();
        return String.join(
                "\n",
                "kubectl create deployment stand-in" + namespace + " --image=" + SwapImage.STAND_IN
                        + ":1.0 --replicas=3",
                "kubectl rollout status deployment/stand-in" + namespace + " --timeout=30s",
                service.patch(operations));
    }
}
