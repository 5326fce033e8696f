package dev.kubesim.engine.scheduler;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.View;
import dev.kubesim.engine.scheduler.framework.Verdict;
import java.util.List;

/**
 * Why a node does not take a Pod.
 *
 * @param plugin the first filter that refuses it
 * @param reasons in Kubernetes' words
 * @param detail the same with names and numbers
 */
public record NodeVerdict(String node, String plugin, List<String> reasons, String detail) implements View {
    static NodeVerdict of(Refusal refusal) {
        Verdict verdict = refusal.verdict();
        return new NodeVerdict(
                refusal.node().name(),
                refusal.plugin(),
                List.copyOf(verdict.reasons()),
                verdict.detail().get());
    }

    @Override
    public JsonObject json() {
        return JsonObject.of("node", node, "plugin", plugin, "reasons", reasons, "detail", detail);
    }
}
