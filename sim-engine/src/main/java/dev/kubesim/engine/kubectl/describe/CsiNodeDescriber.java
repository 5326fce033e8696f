package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;

/** Describes a CSINode. */
final class CsiNodeDescriber implements Describer {
    @Override
    public void describe(Resource object, Description out, Lookup lookup) {
        Description spec = out.identity(object)
                .metadata(object)
                .time("CreationTimestamp", object.metadata().time("creationTimestamp"))
                .section("Spec");
        if (object.spec().array("drivers").isEmpty()) {
            return;
        }
        Description drivers = spec.section("Drivers");
        for (JsonObject driver : object.spec().objects("drivers")) {
            Description details = drivers.section(driver.string("name")).field("Node ID", driver.get("nodeID"));
            if (driver.object("allocatable").has("count")) {
                details.section("Allocatables")
                        .field("Count", driver.object("allocatable").get("count"));
            }
            if (!driver.array("topologyKeys").isEmpty()) {
                details.field("Topology Keys", Description.slice(driver.strings("topologyKeys")));
            }
        }
    }
}
