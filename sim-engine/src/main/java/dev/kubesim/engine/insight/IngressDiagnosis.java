package dev.kubesim.engine.insight;

import dev.kubesim.engine.model.Ingress;
import dev.kubesim.engine.model.IngressServiceBackend;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Service;
import java.util.List;
import java.util.Optional;

/** Why an Ingress does not serve. */
final class IngressDiagnosis {
    private IngressDiagnosis() {}

    static List<Cause> of(Ingress ingress, Sources sources) {
        if (!ingress.isServed(sources.store().list(Kinds.INGRESS_CLASS))) {
            return List.of(Cause.of(
                    ingress,
                    "NoIngressController",
                    "No controller serves the class \"" + ingress.className() + "\" of Ingress " + ingress.name()));
        }
        return ingress.backends().stream()
                .flatMap(backend -> ofBackend(ingress, backend, sources).stream())
                .toList();
    }

    private static Optional<Cause> ofBackend(Ingress ingress, IngressServiceBackend backend, Sources sources) {
        String subject = "Ingress " + ingress.name() + " sends to Service " + backend.serviceName();
        Optional<Service> service =
                sources.store().find(Service.KIND, new ObjectKey(ingress.namespace(), backend.serviceName()));
        if (service.isEmpty()) {
            return Optional.of(Cause.of(ingress, "ServiceNotFound", subject + ", which does not exist"));
        }
        if (backend.portOf(service.get()).isEmpty()) {
            return Optional.of(
                    Cause.of(ingress, "ServicePortNotFound", subject + ", which has no port " + backend.portText()));
        }
        List<Cause> causes = ServiceDiagnosis.of(service.get(), sources);
        return causes.isEmpty()
                ? Optional.empty()
                : Optional.of(Cause.of(ingress, "BackendUnavailable", subject + ", which does not answer")
                        .because(causes));
    }
}
