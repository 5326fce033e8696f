package dev.kubesim.engine.apiserver.kinds.storage;

import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The rules of a CSIDriver. */
public final class CsiDriverStrategy extends KindRules {
    public CsiDriverStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    @Override
    public JsonObject defaults(JsonObject driver) {
        return driver.update(
                "spec",
                spec -> spec.withDefault("attachRequired", true)
                        .withDefault("podInfoOnMount", false)
                        .withDefault("storageCapacity", false)
                        .withDefault("requiresRepublish", false)
                        .withDefault("seLinuxMount", false)
                        .withDefault("fsGroupPolicy", "ReadWriteOnceWithFSType")
                        .withDefault("volumeLifecycleModes", List.of("Persistent"))
                        .without("nodeAllocatableUpdatePeriodSeconds"));
    }

    @Override
    protected void check(Field root, Write write) {
        Field spec = root.at("spec");
        spec.at("fsGroupPolicy").oneOf(List.of("File", "None", "ReadWriteOnceWithFSType"));
        Set<String> audiences = new TreeSet<>();
        for (Field request : spec.at("tokenRequests").items()) {
            request.at("audience").unique(audiences);
            request.at("expirationSeconds")
                    .ifSet(seconds -> seconds.atLeast(600, "may not specify a duration less than 10 minutes"));
        }
        Field modes = spec.at("volumeLifecycleModes");
        modes.texts().forEach(mode -> modes.holding(mode).oneOf(List.of("Persistent", "Ephemeral")));
    }

    @Override
    protected void checkUpdate(Field root, JsonObject old, Write write) {
        root.at("spec")
                .at("attachRequired", "attachedRequired")
                .immutable(old.object("spec").get("attachRequired"));
        root.at("spec").at("volumeLifecycleModes").immutable(old.object("spec").get("volumeLifecycleModes"));
    }
}
