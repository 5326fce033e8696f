package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.model.Resource;

/** Describes a ServiceCIDR. */
final class ServiceCidrDescriber implements Describer {
    @Override
    public void describe(Resource object, Description out, Lookup lookup) {
        out.identity(object)
                .metadata(object)
                .field("CIDRs", String.join(", ", object.spec().strings("cidrs")));
        if (!object.conditions().isEmpty()) {
            NamespaceDescriber.conditions(object, out.line("Status:"));
        }
    }
}
