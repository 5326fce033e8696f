package dev.kubesim.engine.apiserver.custom;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.kubesim.engine.apiserver.rules.FieldErrors;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.model.JsonText;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** The rules of a definition's versions: their names, schemas, subresources, columns and selectable fields. */
final class VersionRules {
    private static final List<String> COLUMN_TYPES = List.of("boolean", "date", "integer", "number", "string");
    private static final List<String> COLUMN_FORMATS =
            List.of("byte", "date", "date-time", "double", "float", "int32", "int64", "password");
    private static final int MAX_SELECTABLE_FIELDS = 8;

    private VersionRules() {}

    static void check(Field spec, FieldErrors errors) {
        Field versions = spec.at("versions");
        List<Field> items = versions.items();
        for (Field version : items) {
            version.at("name").check(Format.DNS_1035_LABEL);
            version.at("schema").at("openAPIV3Schema").requireSet("");
        }
        if (items.stream().map(version -> version.at("name").text()).distinct().count() < items.size()) {
            versions.invalidAs(shown(versions), "must contain unique version names");
        }
        if (items.stream().filter(version -> version.at("storage").isTrue()).count() != 1) {
            versions.invalidAs(shown(versions), "must have exactly one version marked as storage version");
        }
        if (!items.isEmpty()) {
            items.get(0).at("name").shownAs("spec.version").checkUnlessEmpty(Format.DNS_1035_LABEL);
        }
        forEach(
                items,
                "schema",
                "validation",
                (version, schema) -> schema.at("openAPIV3Schema").ifSet(new StructuralRules(errors)::check));
        forEach(
                items,
                "subresources",
                "subresources",
                (version, subresources) -> subresources.at("scale").ifSet(VersionRules::scale));
        forEach(
                items,
                "additionalPrinterColumns",
                "additionalPrinterColumns",
                (version, columns) -> columns.items().forEach(VersionRules::column));
        forEach(items, "selectableFields", "selectableFields", VersionRules::selectableFields);
    }

    /** Kubernetes also shows each version's schema, where the versions have different ones. */
    private static String shown(Field versions) {
        return versions
                .value()
                .asArray()
                .view(
                        version -> "{\"Name\":" + version.get("name") + ",\"Served\":" + version.bool("served")
                                + ",\"Storage\":" + version.bool("storage") + ",\"Deprecated\":"
                                + version.bool("deprecated")
                                + ",\"DeprecationWarning\":" + version.get("deprecationWarning")
                                + ",\"Schema\":null,\"Subresources\":null,\"AdditionalPrinterColumns\":null,\"SelectableFields\":null}")
                .stream()
                .collect(Collectors.joining(",", "[", "]"));
    }

    /** Kubernetes checks a part that all versions share once, and names it as if it stood directly in the spec. */
    private static void forEach(List<Field> versions, String key, String sharedName, BiConsumer<Field, Field> check) {
        if (versions.stream().map(version -> version.at(key).value()).distinct().count() == 1) {
            check.accept(versions.get(0), versions.get(0).at(key).shownAs("spec." + sharedName));
        } else {
            versions.forEach(version -> check.accept(version, version.at(key)));
        }
    }

    private static void scale(Field scale) {
        for (String section : List.of("spec", "status")) {
            Field path = scale.at(section + "ReplicasPath");
            if (path.require() && isSimplePath(path) && !path.text().startsWith("." + section + ".")) {
                path.invalid("should be a json path under ." + section);
            }
        }
        Field selector = scale.at("labelSelectorPath");
        if (!selector.isEmpty()
                && isSimplePath(selector)
                && !selector.text().startsWith(".spec.")
                && !selector.text().startsWith(".status.")) {
            selector.invalid("should be a json path under either .spec or .status");
        }
    }

    private static boolean isSimplePath(Field path) {
        boolean isSimple = path.text().startsWith(".") && CharMatcher.is('.').countIn(path.text()) < JsonText.MAX_DEPTH;
        if (!isSimple) {
            path.invalid("must be a simple json path starting with .");
        }
        return isSimple;
    }

    private static void column(Field column) {
        column.at("name").require();
        String types = "must be one of " + String.join(",", COLUMN_TYPES);
        if (column.at("type").require(types)
                && !COLUMN_TYPES.contains(column.at("type").text())) {
            column.at("type").invalid(types);
        }
        if (column.has("format") && !COLUMN_FORMATS.contains(column.at("format").text())) {
            column.at("format").invalid("must be one of " + String.join(",", COLUMN_FORMATS));
        }
        if (column.at("jsonPath", "JSONPath").require()) {
            isSimplePath(column.at("jsonPath", "JSONPath"));
        }
    }

    private static void selectableFields(Field version, Field fields) {
        fields.atMostItems(MAX_SELECTABLE_FIELDS);
        for (Field field : fields.items()) {
            Field path = field.at("jsonPath");
            Optional<Props> target = Optional.of(new Props(version.object().at("schema", "openAPIV3Schema")));
            for (String key : Splitter.on('.').omitEmptyStrings().split(path.text())) {
                target = target.flatMap(schema -> schema.child(key));
            }
            if (path.require() && target.isEmpty()) {
                path.invalid("is an invalid path: does not refer to a valid field");
            } else if (!path.isEmpty()
                    && !List.of("string", "boolean", "integer")
                            .contains(target.map(Props::type).orElse(""))) {
                path.invalid(
                        "must point to a field of type string, boolean or integer. Enum string fields and strings with formats are allowed.");
            }
        }
    }
}
