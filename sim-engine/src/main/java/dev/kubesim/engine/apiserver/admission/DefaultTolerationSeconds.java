package dev.kubesim.engine.apiserver.admission;

import dev.kubesim.engine.apiserver.rules.AdmissionPlugin;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.kernel.TimerSetting;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Taint;

/** Lets a Pod stay for a while, five minutes by default, on a node that is not ready or cannot be reached. */
final class DefaultTolerationSeconds implements AdmissionPlugin {
    /** Most Pods have just these, and share this one array. */
    private static final JsonArray USUAL = JsonArray.of(toleration(Taint.NOT_READY), toleration(Taint.UNREACHABLE));

    @Override
    public boolean handles(Write write) {
        return Writes.creates(Kinds.POD, write) || Writes.updates(Kinds.POD, write);
    }

    @Override
    public JsonObject mutate(JsonObject pod, Write write) {
        int seconds = write.kernel().settings().seconds(TimerSetting.DEFAULT_TOLERATION);
        JsonArray defaults = USUAL.map(toleration -> toleration.asObject().with("tolerationSeconds", seconds));
        JsonArray given = pod.object("spec").array("tolerations");
        JsonArray all = given.isEmpty() ? defaults : given;
        for (Json toleration : defaults) {
            if (!covers(all, toleration.asObject().string("key"))) {
                all = all.plus(toleration);
            }
        }
        return pod.with("spec", pod.object("spec").with("tolerations", all));
    }

    private static boolean covers(JsonArray tolerations, String taint) {
        for (Json toleration : tolerations) {
            String key = toleration.asObject().string("key");
            String effect = toleration.asObject().string("effect");
            if ((key.isEmpty() || key.equals(taint)) && (effect.isEmpty() || effect.equals("NoExecute"))) {
                return true;
            }
        }
        return false;
    }

    private static JsonObject toleration(String key) {
        return JsonObject.of(
                "key",
                key,
                "operator",
                "Exists",
                "effect",
                "NoExecute",
                "tolerationSeconds",
                TimerSetting.DEFAULT_TOLERATION.defaultSeconds());
    }
}
