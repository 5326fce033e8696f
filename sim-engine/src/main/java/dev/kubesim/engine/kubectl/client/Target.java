package dev.kubesim.engine.kubectl.client;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.Resource;

/**
 * An object that a waiting command remembers from one step to the next.
 *
 * @param topic what is published when objects of its kind change
 * @param reference as errors name it: "deployments/web"
 * @param name as output names it: "deployment.apps/web"
 */
public record Target(String path, String topic, String reference, String name, String uid) {
    public static Target of(Item item) {
        return new Target(item.path(), item.type().resource(), item.reference(), item.printedName(), item.uid());
    }

    public static Target fromJson(Json stored) {
        JsonArray parts = stored.asArray();
        return new Target(
                parts.get(0).asText(),
                parts.get(1).asText(),
                parts.get(2).asText(),
                parts.get(3).asText(),
                parts.get(4).asText());
    }

    public Json toJson() {
        return JsonArray.of(path, topic, reference, name, uid);
    }

    /** True also once another object has taken its name. */
    public boolean isGone(Client client) {
        return client.find(path)
                .filter(found -> uid.isEmpty() || new Resource(found).uid().equals(uid))
                .isEmpty();
    }
}
