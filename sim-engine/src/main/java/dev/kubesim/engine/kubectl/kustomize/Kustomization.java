package dev.kubesim.engine.kubectl.kustomize;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.model.View;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.SavedText;
import java.util.List;
import java.util.function.Supplier;

/** A kustomization file that has been read and checked, and the folder that its paths start in. */
record Kustomization(Context context, Loader loader, String folder, JsonObject json) implements View {
    private static final List<String> LACKING = List.of(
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
            "imageTags");
    private static final ImmutableMap<String, String> SUCCESSORS = ImmutableMap.of(
            "bases",
            "resources",
            "commonLabels",
            "labels",
            "patchesJson6902",
            "patches",
            "patchesStrategicMerge",
            "patches");

    /** The failure of a URL, or of a file that is there, which is not then tried as a folder. */
    static final class NoFolder extends BadInputException {
        NoFolder(String message) {
            super(message);
        }

        NoFolder(String message, Throwable cause) {
            super(message, cause);
        }
    }

    static Kustomization read(Context context, Loader loader, String folder) {
        List<String> paths = Kustomizer.FILE_NAMES.stream()
                .map(name -> FilePaths.join(folder, name))
                .filter(loader::isFile)
                .toList();
        if (paths.size() != 1) {
            throw new BadInputException(
                    paths.isEmpty()
                            ? "unable to find one of 'kustomization.yaml', 'kustomization.yml' or 'Kustomization' in directory '"
                                    + folder + "'"
                            : "Found multiple kustomization files under: " + folder);
        }
        JsonObject json = Kustomizer.parse(SavedText.decode(loader.content(paths.get(0))), context);
        Kustomization kustomization = new Kustomization(context, loader, folder, json);
        kustomization.check();
        return kustomization;
    }

    private void check() {
        SUCCESSORS.forEach((field, successor) -> {
            if (json.has(field)) {
                context.stderr()
                        .println("# Warning: '" + field + "' is deprecated. Please use '" + successor
                                + "' instead. Run 'kustomize edit fix' to update your Kustomization automatically.");
            }
        });
        String version = "kustomize.config.k8s.io/" + (isComponent() ? "v1alpha1" : "v1beta1");
        String problems = (isComponent() || declaredKind().equals("Kustomization")
                        ? ""
                        : "\nkind should be Kustomization or Component")
                + (json.string("apiVersion", version).equals(version)
                        ? ""
                        : "\napiVersion for " + declaredKind() + " should be " + version);
        if (json.without("apiVersion").without("kind").isEmpty()) {
            throw new BadInputException("kustomization.yaml is empty");
        } else if (!problems.isEmpty()) {
            throw new BadInputException("Failed to read kustomization file under " + folder + ":" + problems);
        }
        for (String field : LACKING) {
            if (json.has(field) && !json.get(field).equals(JsonArray.EMPTY)) {
                throw new NotSimulatedException(
                        "the kustomization field " + GoStrings.quote(field) + " is not simulated");
            }
        }
    }

    String declaredKind() {
        return json.string("kind", "Kustomization");
    }

    boolean isComponent() {
        return declaredKind().equals("Component");
    }

    /** Puts what was being done before the cause of a failure, as kustomize does at every level. */
    static <T> T during(String doing, Supplier<T> action) {
        try {
            return action.get();
        } catch (NotSimulatedException e) {
            throw e;
        } catch (BadInputException e) {
            throw new BadInputException(doing + ": " + e.getMessage(), e);
        }
    }

    /** Pays for going through every part once. */
    void visit(List<Part> parts) {
        parts.forEach(part -> Trees.charge(context, part.json(), 30, 1));
    }

    /** A URL, or a file that lies in this folder or below. */
    Bytes content(String path) {
        Bytes content = loader.read(folder, path);
        context.spendOnBytes(content.size());
        return content;
    }

    String text(String path) {
        return SavedText.decode(content(path));
    }

    List<Json> documents(String path) {
        String text = text(path);
        try {
            return YamlText.parseAllKeepingWords(text, context);
        } catch (BadInputException e) {
            throw new NoFolder("MalformedYAMLError: " + e.getMessage() + " in File: " + path, e);
        }
    }
}
