package dev.kubesim.engine.kubectl.kustomize;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.kubectl.client.LocalFiles;
import dev.kubesim.engine.model.GoValues;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.model.View;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.List;

/** A kustomization file that has been read and checked, and the folder that its paths start in. */
record Kustomization(Context context, String folder, JsonObject json) implements View {
    private static final List<String> FILE_NAMES = List.of("kustomization.yaml", "kustomization.yml", "Kustomization");

    private static final ImmutableSet<String> LISTS = ImmutableSet.of(
            "resources",
            "bases",
            "components",
            "configMapGenerator",
            "secretGenerator",
            "labels",
            "images",
            "replicas",
            "patches",
            "patchesStrategicMerge",
            "patchesJson6902",
            "replacements");
    private static final ImmutableSet<String> OTHERS = ImmutableSet.of(
            "apiVersion",
            "kind",
            "metadata",
            "namespace",
            "namePrefix",
            "nameSuffix",
            "commonLabels",
            "commonAnnotations",
            "generatorOptions");
    private static final ImmutableSet<String> LACKING = ImmutableSet.of(
            "vars",
            "helmCharts",
            "helmGlobals",
            "generators",
            "transformers",
            "validators",
            "configurations",
            "crds",
            "openapi",
            "buildMetadata",
            "sortOptions");
    private static final ImmutableMap<String, String> SUCCESSORS = ImmutableMap.of(
            "bases",
            "resources",
            "commonLabels",
            "labels",
            "patchesJson6902",
            "patches",
            "patchesStrategicMerge",
            "patches");

    static Kustomization read(Context context, String folder) {
        String path = FILE_NAMES.stream()
                .map(name -> FilePaths.join(folder, name))
                .filter(context.files()::exists)
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "unable to find one of 'kustomization.yaml', 'kustomization.yml' or 'Kustomization' in directory '"
                                + folder + "'"));
        JsonObject json;
        try {
            json = YamlText.parse(LocalFiles.readText(context, path), context).asObject();
        } catch (BadInputException e) {
            throw new BadInputException("invalid Kustomization: " + e.getMessage(), e);
        }
        if (json.isEmpty()) {
            throw new BadInputException("kustomization.yaml is empty");
        }
        json.forEach((field, value) -> check(context, field, value));
        return new Kustomization(context, folder, json);
    }

    private static void check(Context context, String field, Json value) {
        if (LACKING.contains(field)) {
            throw new BadInputException(
                    "the kustomization field " + GoStrings.quote(field) + " is not available in this simulation");
        } else if (!LISTS.contains(field) && !OTHERS.contains(field)) {
            throw new BadInputException("invalid Kustomization: json: unknown field " + GoStrings.quote(field));
        } else if (!value.isNull()
                && (LISTS.contains(field) != value instanceof JsonArray
                        || (field.startsWith("name") && !(value instanceof JsonString)))) {
            throw new BadInputException("invalid Kustomization: json: cannot unmarshal " + GoValues.typeOf(value)
                    + " into Go struct field Kustomization." + field);
        } else if (SUCCESSORS.containsKey(field)) {
            context.stderr()
                    .println("# Warning: '" + field + "' is deprecated. Please use '" + SUCCESSORS.get(field)
                            + "' instead. Run 'kustomize edit fix' to update your Kustomization automatically.");
        }
    }

    /** The entries of a list, none of which may have other fields than these. */
    List<JsonObject> entries(String list, String... fields) {
        for (Json entry : json.array(list)) {
            if (!(entry instanceof JsonObject object)) {
                throw new BadInputException("invalid Kustomization: json: cannot unmarshal " + GoValues.typeOf(entry)
                        + " into Go struct field Kustomization." + list);
            }
            object.keys().stream()
                    .filter(key -> !List.of(fields).contains(key))
                    .findFirst()
                    .ifPresent(key -> {
                        throw new BadInputException(
                                "invalid Kustomization: json: unknown field " + GoStrings.quote(key));
                    });
        }
        return json.objects(list);
    }

    /** Pays for going through every part once. */
    void visit(List<Part> parts) {
        parts.forEach(part -> Trees.charge(context, part.json(), 30, 1));
    }

    /** The documents of a file, which must lie in this folder or below. */
    List<Json> documents(String path) {
        String absolute = FilePaths.absolute(folder, path);
        if (!FilePaths.isWithin(absolute, folder)) {
            throw new BadInputException("security; file '" + absolute + "' is not in or below '" + folder + "'");
        }
        String text = LocalFiles.readText(context, absolute);
        context.spendOnBytes(text.length());
        return YamlText.parseAll(text, context);
    }
}
