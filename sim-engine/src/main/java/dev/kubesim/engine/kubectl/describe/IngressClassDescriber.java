package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;

/** Describes an IngressClass. */
final class IngressClassDescriber implements Describer {
    @Override
    public void describe(Resource object, Description out, Lookup lookup) {
        out.identity(object).metadata(object).field("Controller", object.spec().get("controller"));
        JsonObject parameters = object.spec().object("parameters");
        if (!parameters.isEmpty()) {
            out.section("Parameters")
                    .optional("APIGroup", parameters.get("apiGroup"))
                    .field("Kind", parameters.get("kind"))
                    .field("Name", parameters.get("name"));
        }
    }
}
