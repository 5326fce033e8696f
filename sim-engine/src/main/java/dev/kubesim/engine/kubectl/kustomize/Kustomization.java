package dev.kubesim.engine.kubectl.kustomize;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.kubectl.client.LocalFiles;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.model.View;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;
import java.util.function.Supplier;

/** A kustomization file that has been read and checked, and the folder that its paths start in. */
record Kustomization(Context context, String folder, JsonObject json) implements View {
    private static final List<String> FILE_NAMES = List.of("kustomization.yaml", "kustomization.yml", "Kustomization");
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

    /** A file that is there, so that it is not tried as a folder. */
    static final class MalformedYaml extends BadInputException {
        MalformedYaml(String message, Throwable cause) {
            super(message, cause);
        }
    }

    static Kustomization read(Context context, String folder) {
        List<String> paths = FILE_NAMES.stream()
                .map(name -> FilePaths.join(folder, name))
                .filter(context.files()::exists)
                .toList();
        if (paths.size() != 1) {
            throw new BadInputException(
                    paths.isEmpty()
                            ? "unable to find one of 'kustomization.yaml', 'kustomization.yml' or 'Kustomization' in directory '"
                                    + folder + "'"
                            : "Found multiple kustomization files under: " + folder);
        }
        JsonObject json = during(
                "invalid Kustomization",
                () -> Grammar.read(YamlText.parse(LocalFiles.readText(context, paths.get(0)), context)));
        Kustomization kustomization = new Kustomization(context, folder, json);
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

    /** The real path of a file or folder that exists. The folder is "" for a path that was typed. */
    static String resolve(Context context, String folder, String path) {
        String absolute = FilePaths.absolute(folder.isEmpty() ? context.directory() : folder, path);
        if (path.contains("://") || path.startsWith("github.com/") || path.startsWith("git@")) {
            throw new NotSimulatedException(
                    "remote kustomizations are not simulated: a lab has no way to the internet");
        } else if (!context.files().exists(absolute)) {
            String missing = absolute;
            while (!context.files().exists(FilePaths.parent(missing))) {
                missing = FilePaths.parent(missing);
            }
            throw new BadInputException("evalsymlink failure on '" + (folder.isEmpty() ? path : absolute) + "' : lstat "
                    + missing + ": no such file or directory");
        }
        return context.files().realPath(absolute);
    }

    /** The real path of a file, which must lie in this folder or below. */
    String file(String path) {
        String real = resolve(context, folder, path);
        if (context.files().isDirectory(real)) {
            throw new BadInputException("'" + real + "' must resolve to a file");
        } else if (!FilePaths.isWithin(real, folder)) {
            throw new BadInputException("security; file '" + real + "' is not in or below '" + folder + "'");
        }
        return real;
    }

    String text(String path) {
        String text = LocalFiles.readText(context, file(path));
        context.spendOnBytes(text.length());
        return text;
    }

    List<Json> documents(String path) {
        String text = text(path);
        try {
            return YamlText.parseAllKeepingWords(text, context);
        } catch (BadInputException e) {
            throw new MalformedYaml("MalformedYAMLError: " + e.getMessage() + " in File: " + path, e);
        }
    }
}
