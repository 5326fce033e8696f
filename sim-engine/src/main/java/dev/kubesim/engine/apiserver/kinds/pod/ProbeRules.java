package dev.kubesim.engine.apiserver.kinds.pod;

import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.Ports;
import java.util.List;

/** The rules of a container's probes and lifecycle hooks. */
final class ProbeRules {
    private static final List<String> HANDLERS = List.of("exec", "httpGet", "tcpSocket", "grpc", "sleep");
    private static final List<String> COUNTS =
            List.of("initialDelaySeconds", "timeoutSeconds", "periodSeconds", "successThreshold", "failureThreshold");

    private ProbeRules() {}

    static void checkAll(Field container, long gracePeriod) {
        container.at("lifecycle").at("postStart").ifSet(hook -> handler(hook, gracePeriod));
        container.at("lifecycle").at("preStop").ifSet(hook -> handler(hook, gracePeriod));
        container.at("livenessProbe").ifSet(ProbeRules::killingProbe);
        container.at("readinessProbe").ifSet(probe -> {
            probe(probe);
            probe.at("terminationGracePeriodSeconds")
                    .ifSet(grace -> grace.invalid("must not be set for readinessProbes"));
        });
        container.at("startupProbe").ifSet(ProbeRules::killingProbe);
    }

    private static void killingProbe(Field probe) {
        probe(probe);
        probe.at("successThreshold").between(1, 1, "must be 1");
    }

    private static void probe(Field probe) {
        handler(probe, 0);
        COUNTS.forEach(key -> probe.at(key).nonNegative());
        probe.at("terminationGracePeriodSeconds").ifSet(grace -> grace.atLeast(1, "must be greater than 0"));
    }

    private static void handler(Field handler, long gracePeriod) {
        boolean found = false;
        for (String type : HANDLERS) {
            if (handler.has(type) && found) {
                handler.at(type).forbidden("may not specify more than 1 handler type");
            } else if (handler.has(type)) {
                found = true;
                action(handler.at(type), gracePeriod);
            }
        }
        if (!found) {
            handler.required("must specify a handler type");
        }
    }

    private static void action(Field action, long gracePeriod) {
        switch (action.key()) {
            case "exec" -> action.at("command").require();
            case "httpGet" -> {
                Ports.numberOrName(action.at("port"));
                action.at("scheme").oneOf(List.of("HTTP", "HTTPS"));
                Field headers = action.at("httpHeaders");
                headers.items()
                        .forEach(header ->
                                headers.holding(header.at("name").text()).check(Format.HTTP_HEADER));
            }
            case "sleep" ->
                action.holding(action.at("seconds").number())
                        .between(
                                0,
                                gracePeriod,
                                "must be non-negative and less than terminationGracePeriodSeconds (" + gracePeriod
                                        + ")");
            default -> Ports.numberOrName(action.at("port"));
        }
    }
}
