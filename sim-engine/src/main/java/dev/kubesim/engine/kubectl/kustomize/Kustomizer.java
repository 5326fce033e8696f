package dev.kubesim.engine.kubectl.kustomize;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.kubesim.engine.kubectl.data.Entries;
import dev.kubesim.engine.model.GoValues;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Builds a kustomization: gathers its resources and those of its bases, then transforms them, layer by layer. */
public final class Kustomizer {
    public static final ImmutableList<String> FILE_NAMES =
            ImmutableList.of("kustomization.yaml", "kustomization.yml", "Kustomization");

    private static final int MAX_LAYERS = 30;
    private static final int MAX_OBJECTS = 2_000;
    private static final int MAX_CAUSE_LENGTH = 4_000;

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

    private static final Comparator<Part> ORDER = Comparator.comparingInt(Kustomizer::rank)
            .thenComparing(
                    part -> (part.id().group().isEmpty() ? "~G" : part.id().group()) + "_"
                            + part.id().version() + "_" + part.kind())
            .thenComparing(part -> (part.namespace().isEmpty() ? "~X" : part.namespace()) + "|" + part.name());

    /** Marks an object that only serves the build. */
    private static final String LOCAL_CONFIG = "config.kubernetes.io/local-config";

    private final Context context;
    private final Loader loader;
    private final List<String> openFolders = new ArrayList<>();

    private Kustomizer(Context context) {
        this.context = context;
        this.loader = new Loader(context);
    }

    public static List<JsonObject> build(Context context, String folder) {
        Kustomizer kustomizer = new Kustomizer(context);
        Kustomization top = Kustomization.read(context, kustomizer.loader, kustomizer.root("", folder));
        List<Part> parts = kustomizer.layer(top, new ArrayList<>());
        top.visit(parts);
        parts.replaceAll(part -> part.needsHash() ? part.renamed(part.name() + "-" + hash(part)) : part);
        NameReferences.follow(parts, context);
        parts.removeIf(part -> !part.annotations().string(LOCAL_CONFIG, "false").equals("false"));
        JsonObject sorting = top.json().object("sortOptions");
        if (sorting.has("legacySortOptions")) {
            throw new NotSimulatedException("the kustomization field \"legacySortOptions\" is not simulated");
        } else if (!sorting.string("order").equals("fifo")) {
            parts.sort(ORDER);
        }
        return parts.stream()
                .map(part -> part.json()
                        .with(
                                "metadata",
                                part.metadata()
                                        .withUnlessEmpty(
                                                "annotations",
                                                part.annotations().mapValues((key, value) -> Json.of(value.asText())))))
                .toList();
    }

    /** A kustomization file's fields, in their usual spelling. */
    public static JsonObject parse(String text, Context context) {
        return Kustomization.during("invalid Kustomization", () -> Grammar.read(YamlText.parse(text, context)));
    }

    /** The real path of a folder or a repository that could be built. */
    public static String folderOf(Context context, String path) {
        return new Loader(context).folder(context.directory(), path);
    }

    /** Gives an entry of a generator back, if its object can be made in the working directory. */
    public static JsonObject checkGenerator(Context context, JsonObject entry) {
        String folder = context.files().realPath(".");
        JsonObject json = JsonObject.of("configMapGenerator", List.of(entry.without("behavior")));
        Generators.run(new Kustomization(context, new Loader(context), folder, json), new ArrayList<>());
        return entry;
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
    private List<Part> layer(Kustomization kustomization, List<Part> parts) {
        openFolders.add(kustomization.folder());
        for (String path : Iterables.concat(
                kustomization.json().strings("resources"), kustomization.json().strings("bases"))) {
            Kustomization.during("accumulating resources", () -> addResource(kustomization, path, parts));
        }
        Generators.run(kustomization, parts);
        for (String path : kustomization.json().strings("components")) {
            Kustomization.during("accumulating components", () -> addComponent(kustomization, path, parts));
        }
        Patches patches = new Patches(kustomization, parts);
        patches.applyEarly();
        Transformers.place(kustomization, parts);
        Marks.apply(kustomization, parts);
        patches.applyLate();
        Transformers.adjust(kustomization, parts);
        Replacements.apply(kustomization, parts);
        openFolders.remove(kustomization.folder());
        return parts;
    }

    private String root(String from, String path) {
        String root = loader.folder(from, path);
        if (openFolders.size() >= MAX_LAYERS) {
            throw new BadInputException("a kustomization is limited to " + MAX_LAYERS + " layers");
        }
        for (String open : Lists.reverse(openFolders)) {
            if (FilePaths.isWithin(open, root)) {
                throw new BadInputException(
                        "cycle detected: candidate root '" + root + "' contains visited root '" + open + "'");
            }
        }
        return root;
    }

    /** A path is tried as a file and then as a base, and a failure tells of both. */
    private List<Part> addResource(Kustomization kustomization, String path, List<Part> parts) {
        if (loader.isRepository(path)) {
            return addFolder(root(kustomization.folder(), path), false, parts);
        }
        try {
            List<Part> read = Kustomization.during(
                    "accumulating resources from '" + path + "'",
                    () -> addAll(new ArrayList<>(), objects(kustomization, path)));
            return Kustomization.during("merging resources from '" + path + "'", () -> addAll(parts, read));
        } catch (NotSimulatedException e) {
            throw e;
        } catch (BadInputException asFile) {
            if (asFile.getCause() instanceof Kustomization.NoFolder) {
                throw asFile;
            }
            return Kustomization.during(
                    "accumulation err='" + asFile.getMessage() + "'",
                    () -> addFolder(root(kustomization.folder(), path), false, parts));
        }
    }

    private List<Part> addComponent(Kustomization kustomization, String path, List<Part> parts) {
        String doing = "loader.New ";
        try {
            String root = root(kustomization.folder(), path);
            doing = "accumulateDirectory: ";
            return addFolder(root, true, parts);
        } catch (NotSimulatedException e) {
            throw e;
        } catch (BadInputException e) {
            // Each level quotes the one below, which would double the message.
            throw new BadInputException(
                    doing + GoStrings.quote(Texts.truncate(String.valueOf(e.getMessage()), MAX_CAUSE_LENGTH, "...")),
                    e);
        }
    }

    private List<Part> addFolder(String root, boolean asComponent, List<Part> parts) {
        Kustomization inner = Kustomization.during(
                "couldn't make target for path '" + root + "'", () -> Kustomization.read(context, loader, root));
        if (inner.isComponent() != asComponent) {
            throw new BadInputException(
                    asComponent
                            ? "expected kind 'Component' for path '" + root + "' but got '" + inner.declaredKind() + "'"
                            : "expected kind != 'Component' for path '" + root + "'");
        }
        List<Part> built = Kustomization.during(
                "recursed accumulation of path '" + root + "'",
                () -> layer(inner, asComponent ? parts : new ArrayList<>()));
        return asComponent
                ? built
                : Kustomization.during("recursed merging from path '" + root + "'", () -> addAll(parts, built));
    }

    private List<Part> addAll(List<Part> parts, List<Part> more) {
        more.forEach(part -> add(parts, part));
        return parts;
    }

    private static List<Part> objects(Kustomization kustomization, String path) {
        return kustomization.documents(path).stream()
                .map(Json::asObject)
                .flatMap(object -> object.string("kind").endsWith("List") && object.has("items")
                        ? object.objects("items").stream()
                        : Stream.of(object))
                .map(Part::of)
                .toList();
    }

    private void add(List<Part> parts, Part part) {
        context.spend(1 + parts.size() / 10);
        context.charge(1000 + 30L * parts.size());
        if (part.kind().isEmpty() || part.name().isEmpty()) {
            throw new BadInputException(
                    (part.apiVersion() + part.kind() + part.name()).isEmpty()
                            ? "missing Resource metadata"
                            : "missing " + (part.kind().isEmpty() ? "kind" : "metadata.name") + " in object {{"
                                    + part.apiVersion() + " " + part.kind() + "} {{" + part.name() + " "
                                    + part.namespace() + "} " + GoValues.format(part.labels()) + " "
                                    + GoValues.format(part.annotations()) + "}}");
        } else if (parts.stream()
                .anyMatch(
                        other -> other.name().equals(part.name()) && other.id().isSameAs(part.id()))) {
            throw new BadInputException("may not add resource with an already registered id: " + part.id());
        } else if (parts.size() >= MAX_OBJECTS) {
            throw new BadInputException("a kustomization is limited to " + MAX_OBJECTS + " objects");
        }
        parts.add(part);
    }
}
