package dev.kubesim.engine.apiserver.kinds.pod;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Quantity;
import java.util.List;
import java.util.stream.Stream;

/** Works out a Pod's quality-of-service class from its CPU and memory. */
public final class QosClass {
    private QosClass() {}

    public static String of(JsonObject spec) {

        List<JsonObject> holders = !spec.has("resources")
                ? Stream.concat(spec.objects("containers").stream(), spec.objects("initContainers").stream())
                        .toList()
                : List.of(spec);
        boolean asksForAny = false;
        boolean guaranteed = true;
        for (JsonObject holder : holders) {
            for (String resource : List.of("cpu", "memory")) {
                Quantity request =
                        Quantity.from(holder.at("resources", "requests").get(resource));
                Quantity limit = Quantity.from(holder.at("resources", "limits").get(resource));
                asksForAny |= request.signum() > 0 || limit.signum() > 0;
                guaranteed &= limit.signum() > 0 && request.equals(limit);
            }
        }
        if (!asksForAny) {
            return "BestEffort";
        }
        return guaranteed ? "Guaranteed" : "Burstable";
    }
}
