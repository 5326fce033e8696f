package dev.kubesim.engine.kubectl.client;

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

    /** True also once another object has taken its name. */
    public boolean isGone(Client client) {
        return client.find(path)
                .filter(found -> uid.isEmpty() || new Resource(found).uid().equals(uid))
                .isEmpty();
    }
}
