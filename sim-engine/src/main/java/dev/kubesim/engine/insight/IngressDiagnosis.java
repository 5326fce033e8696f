package dev.kubesim.engine.insight;

import dev.kubesim.engine.model.Ingress;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Service;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Why an Ingress does not serve. */
final class IngressDiagnosis {
    private IngressDiagnosis() {}

    static List<Cause> of(Ingress ingress, Sources sources) {
        if (!ingress.isServed(sources.store().list(Kinds.INGRESS_CLASS))) {
            return List.of(Cause.of(
                    ingress,
                    "NoIngressController",
                    "No controller serves the class \"" + ingress.spec().string("ingressClassName") + "\" of Ingress "
                            + ingress.name()));
        }
        return backends(ingress).stream()
                .flatMap(backend -> ofBackend(ingress, backend, sources).stream())
                .toList();
    }

    /** Each {@code {name, port}} that it sends to. */
    static List<JsonObject> backends(Ingress ingress) {
        Stream<JsonObject> ofPaths = ingress.rules().stream()
                .flatMap(rule -> rule.object("http").objects("paths").stream())
                .map(path -> path.object("backend"));
        return Stream.concat(Stream.of(ingress.spec().object("defaultBackend")), ofPaths)
                .map(backend -> backend.object("service"))
                .filter(service -> !service.isEmpty())
                .distinct()
                .toList();
    }

    private static Optional<Cause> ofBackend(Ingress ingress, JsonObject backend, Sources sources) {
        String subject = "Ingress " + ingress.name() + " sends to Service " + backend.string("name");
        Optional<Service> service =
                sources.store().find(Service.KIND, new ObjectKey(ingress.namespace(), backend.string("name")));
        if (service.isEmpty()) {
            return Optional.of(Cause.of(ingress, "ServiceNotFound", subject + ", which does not exist"));
        }
        JsonObject wanted = backend.object("port");
        if (service.get().ports().stream()
                .noneMatch(port -> wanted.has("name")
                        ? port.name().equals(wanted.string("name"))
                        : port.port() == wanted.integer("number"))) {
            return Optional.of(Cause.of(
                    ingress,
                    "ServicePortNotFound",
                    subject + ", which has no port "
                            + wanted.string("name", wanted.get("number").asText())));
        }
        List<Cause> causes = ServiceDiagnosis.of(service.get(), sources);
        return causes.isEmpty()
                ? Optional.empty()
                : Optional.of(Cause.of(ingress, "BackendUnavailable", subject + ", which does not answer")
                        .because(causes));
    }
}
