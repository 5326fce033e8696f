package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;

/** Describes an IPAddress. */
final class IpAddressDescriber implements Describer {
    @Override
    public void describe(Resource object, Description out, Lookup lookup) {
        JsonObject parent = object.spec().object("parentRef");
        out.identity(object)
                .metadata(object)
                .section("Parent Reference")
                .field("Group", parent.get("group"))
                .field("Resource", parent.get("resource"))
                .field("Namespace", parent.get("namespace"))
                .field("Name", parent.get("name"));
    }
}
