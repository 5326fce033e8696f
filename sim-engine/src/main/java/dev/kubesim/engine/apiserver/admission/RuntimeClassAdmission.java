package dev.kubesim.engine.apiserver.admission;

import dev.kubesim.engine.apiserver.rules.AdmissionPlugin;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.text.GoStrings;
import java.util.List;
import java.util.stream.Stream;

/** Gives a new Pod the overhead, node selector and tolerations of its RuntimeClass. */
final class RuntimeClassAdmission implements AdmissionPlugin {
    @Override
    public boolean handles(Write write) {
        return Writes.creates(Kinds.POD, write);
    }

    @Override
    public JsonObject mutate(JsonObject pod, Write write) {
        JsonObject spec = pod.object("spec");
        if (!spec.has("runtimeClassName")) {
            return pod;
        }
        JsonObject runtime = runtimeClass(pod, write);
        JsonObject overhead = runtime.at("overhead", "podFixed");
        if (spec.has("overhead") && !overhead.isEmpty() && !overhead.equals(spec.object("overhead"))) {
            throw Writes.forbidden(
                    pod, write, "pod rejected: Pod's Overhead doesn't match RuntimeClass's defined Overhead");
        }
        JsonObject selector = runtime.at("scheduling", "nodeSelector");
        selector.forEach((key, value) -> {
            String own = spec.object("nodeSelector").string(key, value.asText());
            if (!own.equals(value.asText())) {
                throw Writes.forbidden(
                        pod,
                        write,
                        "conflict: runtimeClass.scheduling.nodeSelector[" + key + "] = " + value.asText()
                                + "; pod.spec.nodeSelector[" + key + "] = " + own);
            }
        });
        List<JsonObject> tolerations = Stream.concat(
                        spec.objects("tolerations").stream(),
                        runtime.object("scheduling").objects("tolerations").stream())
                .distinct()
                .toList();
        return pod.with(
                "spec",
                spec.withUnlessEmpty("overhead", spec.object("overhead").withAll(overhead))
                        .withUnlessEmpty(
                                "nodeSelector", spec.object("nodeSelector").withAll(selector))
                        .withUnlessEmpty("tolerations", tolerations));
    }

    @Override
    public void validate(JsonObject pod, Write write) {
        JsonObject spec = pod.object("spec");
        if (spec.has("overhead")
                && !(spec.has("runtimeClassName") && runtimeClass(pod, write).has("overhead"))) {
            throw Writes.forbidden(
                    pod, write, "pod rejected: Pod Overhead set without corresponding RuntimeClass defined Overhead");
        }
    }

    private static JsonObject runtimeClass(JsonObject pod, Write write) {
        String name = pod.object("spec").string("runtimeClassName");
        return write.store()
                .find(Kinds.RUNTIME_CLASS, ObjectKey.clusterScoped(name))
                .orElseThrow(() -> Writes.forbidden(
                        pod, write, "pod rejected: RuntimeClass " + GoStrings.quote(name) + " not found"))
                .json();
    }
}
