package dev.kubesim.engine.kubectl.kustomize;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.kubectl.data.Entries;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Builds a kustomization: gathers its resources and those of its bases, then transforms them, layer by layer. */
public final class Kustomizer {
    private static final int MAX_LAYERS = 30;
    private static final int MAX_OBJECTS = 2_000;

    /** What others depend on goes first, and what could block the rest goes last. */
    private static final List<String> FIRST = List.of(
            "Namespace",
            "ResourceQuota",
            "StorageClass",
            "CustomResourceDefinition",
            "ServiceAccount",
            "PodSecurityPolicy",
            "Role",
            "ClusterRole",
            "RoleBinding",
            "ClusterRoleBinding",
            "ConfigMap",
            "Secret",
            "Endpoints",
            "Service",
            "LimitRange",
            "PriorityClass",
            "PersistentVolume",
            "PersistentVolumeClaim",
            "Deployment",
            "StatefulSet",
            "CronJob",
            "PodDisruptionBudget");

    private final Context context;
    private final Set<String> openFolders = new TreeSet<>();

    private Kustomizer(Context context) {
        this.context = context;
    }

    public static List<JsonObject> build(Context context, String folder) {
        if (!context.files().isDirectory(folder)) {
            throw new BadInputException("must build at directory: not a valid directory: "
                    + (folder.contains("://") ? "a lab has no way to the internet" : folder));
        }
        List<Part> parts = new ArrayList<>();
        new Kustomizer(context).layer(context.files().realPath(folder), parts);
        NameReferences.rename(context, parts, part -> part.needsHash() ? part.name() + "-" + hash(part) : part.name());
        return parts.stream()
                .sorted(Comparator.comparingInt(Kustomizer::rank)
                        .thenComparing(part -> (part.group().isEmpty() ? "~G" : part.group()) + "_" + part.version()
                                + "_" + part.kind())
                        .thenComparing(part -> part.namespace().isEmpty() ? "~X" : part.namespace())
                        .thenComparing(Part::name))
                .map(Part::json)
                .toList();
    }

    /** Unlike {@code kubectl create --append-hash}, kustomize leaves the name out of the hash. */
    private static String hash(Part part) {
        return Entries.hash(
                part.json(), "", part.json().has("data") ? part.json().get("data") : Json.of(""));
    }

    private static int rank(Part part) {
        return FIRST.contains(part.kind())
                ? FIRST.indexOf(part.kind())
                : FIRST.size() + (part.kind().endsWith("WebhookConfiguration") ? 1 : 0);
    }

    /** Adds to the parts and transforms them all. A base starts with none; a component works on those of its user. */
    private void layer(String folder, List<Part> parts) {
        if (!openFolders.add(folder) || openFolders.size() > MAX_LAYERS) {
            throw new BadInputException("cycle detected: '" + folder + "' includes itself, or lies more than "
                    + MAX_LAYERS + " layers deep");
        }
        Kustomization kustomization = Kustomization.read(context, folder);
        for (String path : Iterables.concat(
                kustomization.json().strings("resources"), kustomization.json().strings("bases"))) {
            try {
                resources(kustomization, path).forEach(part -> add(parts, part));
            } catch (BadInputException e) {
                throw new BadInputException("accumulating resources from '" + path + "': " + e.getMessage(), e);
            }
        }
        Generators.run(kustomization, parts);
        kustomization.json().strings("components").forEach(path -> layer(FilePaths.absolute(folder, path), parts));
        Patches.applyEarly(kustomization, parts);
        Transformers.place(kustomization, parts);
        Transformers.mark(kustomization, parts);
        Patches.applyLate(kustomization, parts);
        Transformers.adjust(kustomization, parts);
        Replacements.apply(kustomization, parts);
        openFolders.remove(folder);
    }

    private List<Part> resources(Kustomization kustomization, String path) {
        String absolute = FilePaths.absolute(kustomization.folder(), path);
        if (path.contains("://") || path.startsWith("github.com/")) {
            throw new BadInputException("a lab has no way to the internet");
        } else if (context.files().isDirectory(absolute)) {
            List<Part> base = new ArrayList<>();
            layer(context.files().realPath(absolute), base);
            return base;
        }
        return kustomization.documents(path).stream()
                .map(Json::asObject)
                .flatMap(object ->
                        object.string("kind").equals("List") ? object.objects("items").stream() : Stream.of(object))
                .map(Part::of)
                .toList();
    }

    private void add(List<Part> parts, Part part) {
        context.spend(1 + parts.size() / 10);
        context.charge(1000 + 30L * parts.size());
        if (part.kind().isEmpty() || part.name().isEmpty()) {
            throw new BadInputException(
                    "missing " + (part.kind().isEmpty() ? "kind" : "metadata.name") + " in object " + part.json());
        } else if (parts.stream()
                .anyMatch(
                        other -> other.name().equals(part.name()) && other.id().equals(part.id()))) {
            throw new BadInputException("may not add resource with an already registered id: " + part.id());
        } else if (parts.size() >= MAX_OBJECTS) {
            throw new BadInputException("a kustomization is limited to " + MAX_OBJECTS + " objects");
        }
        parts.add(part);
    }
}
