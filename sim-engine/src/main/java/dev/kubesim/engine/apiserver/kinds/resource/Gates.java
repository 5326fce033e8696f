package dev.kubesim.engine.apiserver.kinds.resource;

import com.google.common.collect.SortedSetMultimap;
import com.google.common.collect.TreeMultimap;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.kernel.FeatureGate;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;

/** Drops the fields of features that are off. Kubernetes does so without a word; here a decision event says so. */
final class Gates {
    private final Write write;
    private final SortedSetMultimap<String, String> dropped = TreeMultimap.create();

    Gates(Write write) {
        this.write = write;
    }

    static boolean isOn(Write write, FeatureGate gate) {
        return write.kernel().settings().isEnabled(gate);
    }

    JsonObject drop(JsonObject object, FeatureGate gate, String... fields) {
        JsonObject kept = object;
        for (String field : fields) {
            if (!isOn(write, gate) && object.has(field)) {
                dropped.put(gate.key(), field);
                kept = kept.without(field);
            }
        }
        return kept;
    }

    /** Reports what was dropped from the object, and returns it. */
    JsonObject finish(JsonObject object) {
        if (!write.dryRun()) {
            dropped.asMap()
                    .forEach((gate, fields) -> write.kernel()
                            .feed()
                            .decision(
                                    "apiserver",
                                    new Resource(object),
                                    "Dropped the fields " + fields + ", because the feature gate " + gate + " is off",
                                    JsonObject.of("featureGate", gate, "fields", fields)));
        }
        return object;
    }
}
