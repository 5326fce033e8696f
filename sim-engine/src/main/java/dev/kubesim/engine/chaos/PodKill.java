package dev.kubesim.engine.chaos;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.kernel.ObjectRef;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** Deletes Pods, once or again and again. */
final class PodKill implements FaultType {
    private static final Parameter GRACE =
            Parameter.integer("gracePeriodSeconds", "How long its containers get to stop", 0, 0, 3600);
    private static final Parameter INTERVAL =
            Parameter.integer("intervalSeconds", "With a duration, how often it strikes", 30, 1, 86_400);

    @Override
    public Definition definition() {
        return new Definition(
                "pod-kill",
                "Deletes Pods: once, or at intervals for the duration.",
                Definition.Aim.PODS,
                Definition.Span.ONCE_OR_LASTING,
                "It stops striking. Controllers replace their own Pods.",
                GRACE,
                INTERVAL);
    }

    @Override
    public List<ObjectRef> inject(Injection injection) {
        List<Pod> pods = injection.pods(pod -> true, pod -> true);
        JsonObject options =
                JsonObject.of("gracePeriodSeconds", injection.request().integer(GRACE));
        List<Pod> killed = new ArrayList<>();
        List<String> refusals = new ArrayList<>();
        for (Pod pod : pods) {
            try {
                injection.parts().api().delete(Kinds.POD, pod, options);
                killed.add(pod);
            } catch (ApiException byAPolicy) {
                refusals.add(byAPolicy.getMessage());
            }
        }
        if (killed.isEmpty()) {
            throw new BadInputException("target: " + refusals.get(0));
        }
        if (!refusals.isEmpty()) {
            injection.effect().warn(refusals.size() + " of the " + pods.size() + " Pods stayed: " + refusals.get(0));
        }
        return Injection.refs(killed);
    }

    @Override
    public long repeatMillis(FaultRequest request) {
        return request.integer(INTERVAL) * 1000;
    }
}
