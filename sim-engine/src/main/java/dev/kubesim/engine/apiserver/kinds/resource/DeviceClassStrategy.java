package dev.kubesim.engine.apiserver.kinds.resource;

import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.model.JsonObject;

/** The rules of DeviceClasses. */
public final class DeviceClassStrategy extends KindRules {
    public DeviceClassStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    @Override
    public boolean hasGeneration() {
        return true;
    }

    /** Its feature gate, DRAExtendedResource, is off in 1.34 and cannot be turned on here. */
    @Override
    public JsonObject prepare(JsonObject object, Write write) {
        return object.updateIfPresent("spec", spec -> spec.without("extendedResourceName"));
    }

    @Override
    protected void check(Field root, Write write) {
        ClaimSpec.selectors(root.at("spec").at("selectors"), write);
        DeviceNames.list(root.at("spec").at("config"), DeviceNames.MAX_ITEMS, ClaimSpec::configuration);
    }
}
