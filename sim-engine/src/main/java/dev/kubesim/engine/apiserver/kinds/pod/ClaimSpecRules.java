package dev.kubesim.engine.apiserver.kinds.pod;

import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.Selectors;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Quantity;
import java.util.List;
import java.util.function.Consumer;

/** The rules of a PersistentVolumeClaim's spec, wherever one stands. */
public final class ClaimSpecRules {
    private static final List<String> ACCESS_MODES =
            List.of("ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod");

    private ClaimSpecRules() {}

    public static void check(Field spec) {
        spec.at("accessModes").require("at least 1 access mode is required");
        Selectors.label(spec.at("selector"));
        accessModes(spec.at("accessModes"));
        Field storage = spec.at("resources")
                .holding(spec.at("resources").at("requests").value())
                .entry("storage");
        if (storage.requireSet("")) {
            positive(storage);
        }
        spec.at("storageClassName").checkUnlessEmpty(Format.DNS_SUBDOMAIN);
        spec.at("volumeMode").oneOfIfSet("Block", "Filesystem");
        spec.at("dataSource").ifSet(ClaimSpecRules::dataSource);
        spec.at("dataSourceRef").ifSet(ClaimSpecRules::dataSource);
        if (spec.has("dataSource")
                && spec.has("dataSourceRef")
                && !spec.at("dataSource")
                        .value()
                        .equals(spec.at("dataSourceRef").value())) {
            spec.invalid(JsonObject.EMPTY, "must match dataSourceRef");
        }
        spec.at("volumeAttributesClassName").checkUnlessEmpty(Format.DNS_SUBDOMAIN);
    }

    public static void accessModes(Field modes) {
        List<String> given = modes.texts();
        given.forEach(mode -> modes.holding(mode).oneOf(ACCESS_MODES));
        if (given.contains("ReadWriteOncePod")
                && given.stream().anyMatch(mode -> mode.matches("ReadWriteOnce|Read(Only|Write)Many"))) {
            modes.forbidden("may not use ReadWriteOncePod with other access modes");
        }
    }

    public static void positive(Field amount) {
        if (Quantity.from(amount.value()).signum() <= 0) {
            amount.invalid("must be greater than zero");
        }
    }

    public static void warn(Field spec, Consumer<String> warnings) {
        Field resources = spec.at("resources");
        PodWarnings.fractionalBytes(resources.at("requests").entry("storage"), warnings);
        PodWarnings.fractionalBytes(resources.at("limits").entry("storage"), warnings);
    }

    private static void dataSource(Field source) {
        source.at("name").require();
        source.at("kind").require();
        if (source.at("apiGroup").isEmpty() && !source.at("kind").is("PersistentVolumeClaim")) {
            source.invalid(
                    source.at("kind").text(), "must be 'PersistentVolumeClaim' when referencing the default apiGroup");
        }
        source.at("apiGroup").checkUnlessEmpty(Format.DNS_SUBDOMAIN);
    }
}
