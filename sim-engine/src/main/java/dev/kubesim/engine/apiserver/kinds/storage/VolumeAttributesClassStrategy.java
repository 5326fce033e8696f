package dev.kubesim.engine.apiserver.kinds.storage;

import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;

/** The rules of a VolumeAttributesClass. */
public final class VolumeAttributesClassStrategy extends KindRules {
    public VolumeAttributesClassStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    @Override
    protected void check(Field root, Write write) {
        StorageClassStrategy.provisioner(root.at("driverName"));
        root.at("parameters").require("must contain at least one key/value pair");
        StorageClassStrategy.parameters(root.at("parameters"));
    }

    @Override
    protected void checkUpdate(Field root, JsonObject old, Write write) {
        for (String key : List.of("driverName", "parameters")) {
            if (!root.at(key).value().equals(old.get(key))) {
                root.at(key).forbidden("updates to " + key + " are forbidden.");
            }
        }
    }
}
