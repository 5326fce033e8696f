package dev.kubesim.engine.apiserver.kinds.storage;

import dev.kubesim.engine.apiserver.kinds.pod.PodWarnings;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** The rules of a StorageClass. */
public final class StorageClassStrategy extends KindRules {
    private static final int MAX_PARAMETERS = 512;

    public StorageClassStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    @Override
    public JsonObject defaults(JsonObject storageClass) {
        return storageClass.withDefault("reclaimPolicy", "Delete").withDefault("volumeBindingMode", "Immediate");
    }

    @Override
    protected void check(Field root, Write write) {
        provisioner(root.at("provisioner"));
        parameters(root.at("parameters"));
        if (!root.at("reclaimPolicy").isEmpty()) {
            root.at("reclaimPolicy").oneOf(List.of("Delete", "Retain"));
        }
        root.at("volumeBindingMode").oneOf(List.of("Immediate", "WaitForFirstConsumer"));
        Set<String> terms = new TreeSet<>(List.of("{}"));
        for (Field term : root.at("allowedTopologies").items()) {
            Set<String> keys = new TreeSet<>();
            for (Field requirement : term.at("matchLabelExpressions").items()) {
                Set<String> values = new TreeSet<>();
                requirement.at("values").require();
                requirement.at("values").items().forEach(value -> value.unique(values));
                requirement.at("key").check(Format.QUALIFIED_NAME);
                requirement.at("key").unique(keys);
            }
            if (!terms.add(term.text())) {
                term.at("matchLabelExpressions").holding("").duplicate();
            }
        }
    }

    @Override
    protected void checkUpdate(Field root, JsonObject old, Write write) {
        for (String key : List.of("parameters", "provisioner", "reclaimPolicy")) {
            if (!root.at(key).value().equals(old.get(key))) {
                root.at(key).forbidden("updates to " + key + " are forbidden.");
            }
        }
        root.at("volumeBindingMode").immutable(old.get("volumeBindingMode"));
    }

    @Override
    protected void warn(Field root, Write write) {
        root.at("allowedTopologies").items().stream()
                .flatMap(term -> term.at("matchLabelExpressions").items().stream())
                .map(requirement -> requirement.at("key"))
                .forEach(key -> PodWarnings.deprecationOf(key.text())
                        .ifPresent(message -> write.warnings().accept(key.path() + ": " + message)));
    }

    static void provisioner(Field name) {
        if (name.require()) {
            name.holding(name.text().toLowerCase(Locale.ROOT)).check(Format.QUALIFIED_NAME);
        }
    }

    static void parameters(Field parameters) {
        if (parameters.size() > MAX_PARAMETERS) {
            parameters.tooLong(MAX_PARAMETERS);
        } else if (parameters.has("")) {
            parameters.invalid("", "field can not be empty.");
        }
    }
}
