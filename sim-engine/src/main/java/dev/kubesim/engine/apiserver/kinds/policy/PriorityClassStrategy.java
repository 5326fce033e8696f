package dev.kubesim.engine.apiserver.kinds.policy;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.model.JsonObject;

/** The rules of a PriorityClass. */
public final class PriorityClassStrategy extends KindRules {
    private static final int HIGHEST_USER_PRIORITY = 1_000_000_000;
    private static final ImmutableMap<String, Integer> SYSTEM_CLASSES =
            ImmutableMap.of("system-cluster-critical", 2_000_000_000, "system-node-critical", 2_000_001_000);

    public PriorityClassStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    @Override
    public JsonObject defaults(JsonObject priorityClass) {
        return priorityClass.withDefault("preemptionPolicy", "PreemptLowerPriority");
    }

    @Override
    public boolean hasGeneration() {
        return true;
    }

    @Override
    protected void check(Field root, Write write) {
        if (write.old() != null) {
            return;
        }
        Field name = root.at("metadata").at("name");
        Integer system = SYSTEM_CLASSES.get(name.text());
        if (!name.text().startsWith("system-")) {
            if (root.at("value").number() > HIGHEST_USER_PRIORITY) {
                root.at("value")
                        .forbidden("maximum allowed value of a user defined priority is " + HIGHEST_USER_PRIORITY);
            }
        } else if (system == null || system != root.at("value").number()) {
            name.forbidden("priority class names with 'system-' prefix are reserved for system use only. error: "
                    + (system == null
                            ? name.text() + " is not a known system priority class"
                            : "value of " + name.text() + " PriorityClass must be " + system));
        }
        root.at("preemptionPolicy").requireOneOf("PreemptLowerPriority", "Never");
    }

    @Override
    protected void checkUpdate(Field root, JsonObject old, Write write) {
        if (root.at("value").number() != old.integer("value")) {
            root.at("value").forbidden("may not be changed in an update.");
        }
        root.at("preemptionPolicy").immutable(old.get("preemptionPolicy"));
    }
}
