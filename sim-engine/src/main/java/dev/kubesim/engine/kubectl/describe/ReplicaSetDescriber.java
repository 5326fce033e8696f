package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.ReplicaSet;
import dev.kubesim.engine.model.Resource;

/** Describes a ReplicaSet or a ReplicationController. */
final class ReplicaSetDescriber implements Describer {
    @Override
    public void describe(Resource object, Description out, Lookup lookup) {
        LabelSelector selector = new ReplicaSet(object.json()).selector();
        out.identity(object)
                .field("Selector", selector)
                .metadata(object)
                .controlledBy(object)
                .field(
                        "Replicas",
                        object.status().integer("replicas") + " current / "
                                + object.spec().integer("replicas") + " desired");
        PodSections.podsStatus(object, selector, out, lookup);
        PodSections.template(object.spec().object("template"), out);
        PodSections.conditions(object, out);
    }
}
