package dev.kubesim.engine.kubectl.kustomize;

import dev.kubesim.engine.model.GoValues;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.List;

/** The fields of a kustomization file, read as Go reads JSON: a key in any case, and a value of the right type. */
final class Grammar {
    private static final String SELECTING =
            "group: string, version: string, kind: string, name: string, namespace: string";
    private static final String GENERATING =
            "name: string, namespace: string, behavior: string, literals: [string], files: [string], envs: [string], env: string, options: GeneratorOptions";

    /** Go's types by name. A type in brackets is a list, and "any" is not looked into. */
    private static final JsonObject TYPES = YamlText.parse(
                    """
            Kustomization: {apiVersion: string, kind: string, metadata: any, namespace: string, namePrefix: string,
              nameSuffix: string, commonLabels: map, commonAnnotations: map, labels: [Label], resources: [string],
              bases: [string], components: [string], configMapGenerator: [ConfigMapArgs], secretGenerator: [SecretArgs],
              generatorOptions: GeneratorOptions, images: [Image], replicas: [Replica], patches: [Patch],
              patchesJson6902: [Patch], patchesStrategicMerge: [string], replacements: [ReplacementField],
              sortOptions: SortOptions, vars: any, helmCharts: any, helmGlobals: any, generators: any, transformers: any,
              validators: any, configurations: any, crds: any, openapi: any, buildMetadata: any, imageTags: any}
            Label: {pairs: map, includeSelectors: bool, includeTemplates: bool, fields: [FieldSpec]}
            FieldSpec: {group: string, version: string, kind: string, path: string, create: bool}
            ConfigMapArgs: {GENERATING}
            SecretArgs: {GENERATING, type: string}
            GeneratorOptions: {labels: map, annotations: map, disableNameSuffixHash: bool, immutable: bool}
            Image: {name: string, newName: string, newTag: string, tagSuffix: string, digest: string}
            Replica: {name: string, count: int64}
            Patch: {path: string, patch: string, target: Selector, options: any}
            Selector: {SELECTING, labelSelector: string, annotationSelector: string}
            ReplacementField: {path: string, source: SourceSelector, sourceValue: string, targets: [TargetSelector]}
            SourceSelector: {SELECTING, fieldPath: string, options: FieldOptions}
            TargetSelector: {select: Selector, reject: [Selector], fieldPaths: [string], options: FieldOptions}
            FieldOptions: {delimiter: string, index: int, encoding: string, create: bool}
            SortOptions: {order: string, legacySortOptions: any}
            """.replace("SELECTING", SELECTING).replace("GENERATING", GENERATING))
            .asObject();

    private Grammar() {}

    /** The file with its keys in their usual spelling, and without nulls. */
    static JsonObject read(Json file) {
        return read(file, Json.of("Kustomization"), "").asObject();
    }

    /** @param field as Go's message names it: the struct that has it, then the keys from the top */
    private static Json read(Json value, Json type, String field) {
        String name = type.asText();
        if (value.isNull() || name.equals("any")) {
            return value;
        } else if (type instanceof JsonArray element && value instanceof JsonArray items) {
            return items.map(item -> read(item, element.get(0), field));
        } else if (value instanceof JsonObject object && name.equals("map")) {
            return object.mapValues((key, inner) -> read(inner, Json.of("string"), field));
        } else if (value instanceof JsonObject object && TYPES.has(name)) {
            return readStruct(object, name, field.isEmpty() ? "" : field.substring(field.indexOf('.')));
        } else if (jsonName(value).equals(name.startsWith("int") ? "number" : name)) {
            return value;
        }
        throw new BadInputException("json: cannot unmarshal " + jsonName(value) + " into Go "
                + (field.isEmpty() ? "value" : "struct field " + field) + " of type " + goName(type));
    }

    private static JsonObject readStruct(JsonObject object, String struct, String path) {
        JsonObject fields = TYPES.object(struct);
        JsonObject read = JsonObject.EMPTY;
        for (String written : object.keys()) {
            String key = fields.keys().stream()
                    .filter(written::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(() -> new BadInputException("json: unknown field " + GoStrings.quote(written)));
            Json value = read(object.get(written), fields.get(key), struct + path + embedding(struct, key) + "." + key);
            read = value.isNull() ? read : read.with(key, value);
        }
        return read;
    }

    /** The structs that Go names on the way to a generator's field. */
    private static String embedding(String struct, String key) {
        if (!struct.endsWith("Args") || key.equals("type")) {
            return "";
        }
        return ".GeneratorArgs" + (List.of("literals", "files", "envs", "env").contains(key) ? ".KvPairSources" : "");
    }

    private static String goName(Json type) {
        if (type instanceof JsonArray element) {
            return "[]" + goName(element.get(0));
        }
        return TYPES.has(type.asText())
                ? "types." + type.asText()
                : type.asText().replace("map", "map[string]string");
    }

    private static String jsonName(Json value) {
        return value instanceof JsonNumber
                ? "number"
                : value instanceof JsonArray
                        ? "array"
                        : value instanceof JsonObject ? "object" : GoValues.typeOf(value);
    }
}
