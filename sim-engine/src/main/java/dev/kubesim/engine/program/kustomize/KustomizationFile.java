package dev.kubesim.engine.program.kustomize;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.kubectl.client.LocalFiles;
import dev.kubesim.engine.kubectl.kustomize.Kustomizer;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The working directory's kustomization, as {@code kustomize edit} rewrites it. Its fields keep their order, and comments on
 * lines of their own move in front of their field. Other comments are lost, as with the real one.
 */
record KustomizationFile(Context context, String name, String text) {
    static final String USUAL_NAME = "kustomization.yaml";

    /** The order in which new fields are written. */
    private static final ImmutableList<String> FIELDS = ImmutableList.copyOf(Splitter.on(' ')
            .split("apiVersion kind metadata sortOptions resources bases namePrefix nameSuffix namespace crds"
                    + " commonLabels labels commonAnnotations patchesStrategicMerge patchesJson6902 patches"
                    + " configMapGenerator secretGenerator helmCharts helmGlobals generatorOptions vars images"
                    + " replacements replicas configurations generators transformers validators components openapi"
                    + " buildMetadata"));

    static List<String> namesIn(String folder, Context context) {
        return Kustomizer.FILE_NAMES.stream()
                .filter(name -> context.files().exists(folder + "/" + name))
                .toList();
    }

    static KustomizationFile open(Context context) {
        List<String> names = namesIn(".", context);
        if (names.size() != 1) {
            throw new BadInputException(
                    names.isEmpty()
                            ? "Missing kustomization file '" + USUAL_NAME + "'.\n"
                            : "Found multiple kustomization file: [" + String.join(" ", names) + "]\n");
        }
        return new KustomizationFile(context, names.get(0), LocalFiles.readText(context, names.get(0)));
    }

    void update(UnaryOperator<JsonObject> change) {
        write(change.apply(read()));
    }

    /** With its type, and with the fields that only changed their names under the new ones. */
    JsonObject read() {
        JsonObject json = Kustomizer.parse(text, context).withDefault("kind", "Kustomization");
        UnaryOperator<JsonObject> generator = entry -> entry.has("env")
                ? entry.without("env").with("envs", entry.array("envs").plus(entry.get("env")))
                : entry;
        String version = json.string("kind").equals("Component") ? "v1alpha1" : "v1beta1";
        return moved(moved(json, "bases", "resources"), "imageTags", "images")
                .withDefault("apiVersion", "kustomize.config.k8s.io/" + version)
                .updateEach("configMapGenerator", generator)
                .updateEach("secretGenerator", generator);
    }

    void write(JsonObject json) {
        Map<String, StringBuilder> comments = commentsByField();
        FIELDS.forEach(field -> comments.putIfAbsent(field, new StringBuilder()));
        StringBuilder out = new StringBuilder();
        comments.forEach((field, comment) -> {
            JsonObject alone = JsonObject.EMPTY.withUnlessEmpty(field, json.get(field));
            out.append(comment).append(alone.isEmpty() ? "" : YamlText.write(alone, context));
        });
        context.files().write(name, Bytes.utf8(out.toString()));
    }

    /** Adds one list to the end of another. */
    static JsonObject moved(JsonObject json, String from, String to) {
        return appended(json.without(from), to, json.array(from).items());
    }

    static JsonObject appended(JsonObject json, String field, List<?> more) {
        return json.withUnlessEmpty(
                field,
                Json.of(ImmutableList.builder()
                        .addAll(json.array(field).items())
                        .addAll(more)
                        .build()));
    }

    private Map<String, StringBuilder> commentsByField() {
        Map<String, StringBuilder> comments = new LinkedHashMap<>();
        StringBuilder waiting = new StringBuilder();
        StringBuilder current = new StringBuilder();
        for (String line : text.lines().toList()) {
            context.charge(1000 + 5L * line.length());
            if (line.isBlank() || line.stripLeading().startsWith("#")) {
                waiting.append(line).append('\n');
                continue;
            }
            Cut pair = Cut.at(':', line);
            Optional<String> field = FIELDS.stream()
                    .filter(known -> pair.found() && known.equalsIgnoreCase(pair.before()))
                    .findFirst();
            if (field.isPresent()) {
                current = comments.computeIfAbsent(field.get(), absent -> new StringBuilder());
            }
            if (!comments.isEmpty()) {
                current.append(waiting);
                waiting.setLength(0);
            }
        }
        return comments;
    }
}
