package dev.kubesim.engine.program.helm.repository;

import static dev.kubesim.engine.text.GoStrings.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.program.chart.Chart;
import dev.kubesim.engine.program.chart.ChartDependency;
import dev.kubesim.engine.program.helm.run.FieldOrder;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.program.helm.run.HelmFiles;
import dev.kubesim.engine.program.helm.run.HelmSteps;
import dev.kubesim.engine.program.helm.run.HelmTimes;
import dev.kubesim.engine.program.sprig.PathFunctions;
import dev.kubesim.engine.program.sprig.SemanticVersion;
import dev.kubesim.engine.program.sprig.VersionConstraint;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Fills a chart's {@code charts} folder with what its Chart.yaml or its Chart.lock names. */
public final class ChartDependencies {
    /** How the cache names the index of a repository that was not added. */
    static final String UNMANAGED = "helm-manager-";

    private static final String LOCAL = "file://";
    private static final String HOW_TO_NAME = """

            Note that repositories must be URLs or aliases. For example, to refer to the "example"
            repository, use "https://charts.example.com/" or "@example" instead of
            "example". Don't forget to add the repo, too ('helm repo add').""";

    private final HelmCall call;
    private final HelmSteps steps;
    private final ChartRepositories repositories;
    private final ChartSource source;
    private final String folder;
    private final boolean refreshes;
    private final Consumer<String> out;

    /** @param out takes the lines that say what it does */
    public ChartDependencies(HelmCall call, String folder, boolean refreshes, Consumer<String> out) {
        this.call = call;
        this.steps = call.steps();
        this.repositories = new ChartRepositories(call);
        this.source = new ChartSource(call);
        this.folder = folder;
        this.refreshes = refreshes;
        this.out = out;
    }

    public static void requirePresent(Chart chart) {
        if (!chart.missingDependencies().isEmpty()) {
            throw new BadInputException("found in Chart.yaml, but missing in charts/ directory: "
                    + String.join(", ", chart.missingDependencies()));
        }
    }

    /** Takes the newest versions that Chart.yaml allows, and locks them. One step. */
    public void update() {
        steps.act("dependencies", () -> update(load()));
    }

    /** Takes the versions that are locked. One step. */
    public void build() {
        steps.act("dependencies", () -> {
            Chart chart = load();
            if (chart.lock().isEmpty()) {
                update(chart);
                return;
            }
            List<ChartRepositories.Repository> added = repositories.all("repositories");
            List<ChartDependency> locked = chart.lock().array("dependencies").view(ChartDependency::new);
            requireInStep(chart, withoutAliases(chart, added), locked);
            List<String> missing = locked.stream()
                    .map(ChartDependency::repository)
                    .filter(url -> ChartRepositories.isWebAddress(url)
                            && at(added, url).isEmpty())
                    .toList();
            if (!missing.isEmpty()) {
                throw new BadInputException("no repository definition for " + String.join(", ", missing)
                        + ". Please add the missing repos via 'helm repo add'");
            }
            refresh(added);
            save(locked, added);
        });
    }

    private Chart load() {
        steps.act("find", () -> {
            if (!HelmFailure.explaining(
                            "could not find " + folder, () -> call.files().stat(folder))
                    .isDirectory()) {
                throw new BadInputException("only unpacked charts can be updated");
            }
        });
        return source.load("load", folder);
    }

    private void update(Chart chart) {
        if (chart.metadata().dependencies().isEmpty()) {
            return;
        }
        List<ChartRepositories.Repository> added = repositories.all("repositories");
        List<ChartDependency> wanted = withoutAliases(chart, added);
        List<ChartRepositories.Repository> unmanaged = wanted.stream()
                .map(ChartDependency::repository)
                .filter(url ->
                        ChartRepositories.isWebAddress(url) && at(added, url).isEmpty())
                .distinct()
                .map(ChartDependencies::unmanaged)
                .toList();
        if (refreshes && !unmanaged.isEmpty()) {
            out.accept("Getting updates for unmanaged Helm repositories...");
            repositories.refreshAll("unmanaged", unmanaged, out);
        }
        refresh(added);
        List<ChartDependency> locked = resolve(wanted, added);
        save(locked, added);
        String digest = digest(JsonArray.of(trees(wanted), trees(locked)));
        if (!digest.equals(chart.lock().string("digest"))) {
            steps.act("lock", () -> {
                JsonObject lock = JsonObject.of(
                        "dependencies",
                        trees(locked),
                        "digest",
                        digest,
                        "generated",
                        HelmTimes.stored(call.context().now()));
                String file = isOld(chart) ? "requirements.lock" : "Chart.lock";
                call.files().write(HelmFiles.join(folder, file), Bytes.utf8(YamlText.write(lock, call.context())));
            });
        }
    }

    private void requireInStep(Chart chart, List<ChartDependency> wanted, List<ChartDependency> locked) {
        String digest = chart.lock().string("digest");
        if (digest.equals(digest(JsonArray.of(trees(wanted), trees(locked))))) {
            return;
        } else if (!isOld(chart)) {
            throw new BadInputException(
                    "the lock file (Chart.lock) is out of sync with the dependencies file (Chart.yaml)."
                            + " Please update the dependencies with 'helm dependency update'");
        }
        call.log("warning: a valid Helm v3 hash was not found. Checking against Helm v2 hash...");
        if (!digest.equals(
                digest(JsonObject.of("dependencies", trees(chart.metadata().dependencies()))))) {
            throw new BadInputException("the lock file (requirements.lock) is out of sync with the dependencies file"
                    + " (requirements.yaml). Please update the dependencies");
        }
    }

    /** With a URL in place of each "@name". */
    private List<ChartDependency> withoutAliases(Chart chart, List<ChartRepositories.Repository> added) {
        List<String> missing = new ArrayList<>();
        List<ChartDependency> resolved = new ArrayList<>();
        for (ChartDependency dependency : chart.metadata().dependencies()) {
            String place = dependency.repository();
            Optional<ChartRepositories.Repository> named = added.stream()
                    .filter(repository ->
                            place.equals("@" + repository.name()) || place.equals("alias:" + repository.name()))
                    .findFirst();
            if (place.contains("://") && !place.startsWith(LOCAL)) {
                ChartRepositories.requireProtocol(place);
            } else if (named.isEmpty() && !place.isEmpty() && !place.startsWith(LOCAL)) {
                missing.add(place);
            }
            resolved.add(named.map(
                            found -> new ChartDependency(dependency.json().with("repository", found.url())))
                    .orElse(dependency));
        }
        if (!missing.isEmpty()) {
            boolean needsHelp =
                    missing.stream().anyMatch(place -> !place.startsWith("@") && !place.startsWith("alias:"));
            throw new BadInputException("no repository definition for " + String.join(", ", missing)
                    + ". Please add them via 'helm repo add'" + (needsHelp ? HOW_TO_NAME : ""));
        }
        return resolved;
    }

    private void refresh(List<ChartRepositories.Repository> added) {
        if (refreshes && !added.isEmpty()) {
            out.accept(ChartRepositories.UPDATING);
            repositories.refreshAll("refresh", added, out);
            out.accept(ChartRepositories.UPDATED);
        }
    }

    private List<ChartDependency> resolve(List<ChartDependency> wanted, List<ChartRepositories.Repository> added) {
        List<Json> versions = steps.each(
                "resolve", wanted, dependency -> versionOf(dependency, added).orElse(""));
        List<String> missing = new ArrayList<>();
        List<ChartDependency> locked = new ArrayList<>();
        for (int index = 0; index < wanted.size(); index++) {
            ChartDependency dependency = wanted.get(index);
            if (versions.get(index).asText().isEmpty()) {
                missing.add(quote(dependency.name()) + " (repository " + quote(dependency.repository()) + ", version "
                        + quote(dependency.version()) + ")");
            }
            locked.add(new ChartDependency(JsonObject.of(
                    "name", dependency.name(), "repository", dependency.repository(), "version", versions.get(index))));
        }
        if (!missing.isEmpty()) {
            throw new BadInputException("can't get a valid version for " + missing.size() + " subchart(s): "
                    + String.join(", ", missing) + ". Make sure a matching chart version exists in the repo, or change"
                    + " the version constraint in Chart.yaml");
        }
        return locked;
    }

    private Optional<String> versionOf(ChartDependency dependency, List<ChartRepositories.Repository> added) {
        VersionConstraint constraint = HelmFailure.explaining(
                "dependency " + quote(dependency.name()) + " has an invalid version/constraint format",
                () -> VersionConstraint.parse(dependency.version()));
        String place = dependency.repository();
        if (place.isEmpty()) {
            localPath("charts/" + dependency.name());
            return Optional.of(dependency.version());
        } else if (place.startsWith(LOCAL)) {
            return Optional.of(source.loadNow(localPath(place)).metadata().version())
                    .filter(version -> allows(dependency, version));
        }
        String name = at(added, place).orElse(unmanaged(place)).name();
        RepositoryIndex index = HelmFailure.explaining(
                "no cached repository for " + name + " found. (try 'helm repo update')",
                () -> repositories.cachedIndex("index", name));
        if (!index.charts().contains(dependency.name())) {
            throw new BadInputException(dependency.name() + " chart not found in repo " + place);
        }
        return index.versions(dependency.name()).stream()
                .filter(entry -> entry.url().isPresent() && entry.satisfies(constraint))
                .map(RepositoryIndex.Entry::version)
                .findFirst();
    }

    /** Nothing in the folder changes unless all have come. */
    private void save(List<ChartDependency> locked, List<ChartRepositories.Repository> added) {
        String charts = HelmFiles.join(folder, "charts");
        steps.act("folder", () -> call.files().makeFolders(charts));
        out.accept("Saving " + locked.size() + " charts");
        Map<String, Bytes> archives = new TreeMap<>();
        Set<String> urls = new TreeSet<>();
        try {
            for (int index = 0; index < locked.size(); index++) {
                ChartDependency dependency = locked.get(index);
                steps.within("get/" + index, () -> get(dependency, added, urls))
                        .ifPresent(download -> archives.put(download.fileName(), download.archive()));
            }
        } catch (BadInputException e) {
            out.accept("Save error occurred:  " + e.getMessage());
            throw e;
        }
        steps.act("save", () -> archives.forEach((name, archive) -> call.files().write(charts + "/" + name, archive)));
        out.accept("Deleting outdated charts");
        List<Json> others = steps.tree(
                        "others",
                        () -> call.files().list(charts).stream()
                                .filter(name -> !archives.containsKey(name)
                                        && !call.files().isFolder(charts + "/" + name))
                                .toList())
                .asArray()
                .items();
        steps.each("outdated", others, name -> {
            deleteIfOutdated(charts + "/" + name.asText(), locked);
            return JsonNull.NULL;
        });
    }

    private void deleteIfOutdated(String path, List<ChartDependency> locked) {
        HelmFailure.attempt(() -> {
                    String name = source.loadNow(path).name();
                    if (locked.stream()
                            .noneMatch(kept ->
                                    kept.repository().isEmpty() && kept.name().equals(name))) {
                        call.files().delete(path);
                    }
                })
                .ifPresent(failure ->
                        out.accept("Could not verify " + path + " for deletion: " + failure.message() + " (Skipping)"));
    }

    private Optional<ChartSource.Download> get(
            ChartDependency dependency, List<ChartRepositories.Repository> added, Set<String> urls) {
        String place = dependency.repository();
        if (place.isEmpty()) {
            requireInPlace(dependency);
            return Optional.empty();
        } else if (place.startsWith(LOCAL)) {
            Chart chart = source.load(
                    "load", steps.tree("path", () -> localPath(place)).asText());
            if (!allows(dependency, chart.metadata().version())) {
                throw new BadInputException("can't get a valid version for dependency " + dependency.name());
            }
            return Optional.of(new ChartSource.Download(
                    ChartPackage.fileName(chart),
                    call.content(
                            "pack",
                            () -> ChartPackage.archive(chart, call.context().now(), call.context()))));
        }
        ChartRepositories.Repository repository = at(added, place).orElse(unmanaged(place));
        String url = HelmFailure.explaining(
                        "could not find ", () -> steps.tree("url", () -> urlOf(dependency, repository)))
                .asText();
        boolean isNew = urls.add(url);
        out.accept((isNew ? "Downloading " : "Already downloaded ") + dependency.name() + " from repo " + place);
        return isNew
                ? Optional.of(HelmFailure.explaining("could not download " + url, () -> source.from(repository, url)))
                : Optional.empty();
    }

    private void requireInPlace(ChartDependency dependency) {
        out.accept("Dependency " + dependency.name()
                + " did not declare a repository. Assuming it exists in the charts directory");
        String path = HelmFiles.join(folder, "charts/" + dependency.name());
        String version = HelmFailure.explaining("unable to load chart '" + path + "'", () -> source.load("load", path))
                .metadata()
                .version();
        if (!allows(dependency, version)) {
            throw new BadInputException("dependency " + dependency.name() + " at version " + version
                    + " does not satisfy the constraint " + dependency.version());
        }
    }

    private String urlOf(ChartDependency dependency, ChartRepositories.Repository repository) {
        ChartRepositories.requireProtocol(repository.url());
        RepositoryIndex index = repositories.cachedIndex("index", repository.name());
        if (!index.charts().contains(dependency.name())) {
            throw new BadInputException("entry not found");
        }
        return index.versions(dependency.name()).stream()
                .filter(entry -> entry.version().equals(dependency.version()))
                .flatMap(entry -> entry.url().stream())
                .findFirst()
                .map(repository::resolve)
                .orElseThrow(() -> new BadInputException("no matching version"));
    }

    private String localPath(String place) {
        String named = place.startsWith(LOCAL) ? place.substring(LOCAL.length()) : place;
        String path = named.startsWith("/") ? PathFunctions.clean(named) : HelmFiles.join(folder, named);
        if (!call.files().exists(path)) {
            throw new BadInputException("directory " + path + " not found");
        }
        return path;
    }

    public static boolean allows(ChartDependency dependency, String version) {
        VersionConstraint constraint = VersionConstraint.parse(dependency.version());
        return SemanticVersion.tryParse(version).filter(constraint::allows).isPresent();
    }

    private String digest(Json dependencies) {
        FieldOrder order = FieldOrder.DEPENDENCY.holding("dependencies", FieldOrder.DEPENDENCY);
        return "sha256:" + Hashing.sha256().hashString(order.compact(dependencies, call.context()), UTF_8);
    }

    private static JsonArray trees(List<ChartDependency> dependencies) {
        return JsonArray.copyOf(dependencies.stream().map(ChartDependency::json).toList());
    }

    private static boolean isOld(Chart chart) {
        return chart.metadata().apiVersion().equals("v1");
    }

    private static ChartRepositories.Repository unmanaged(String url) {
        return ChartRepositories.Repository.of(UNMANAGED + Hashing.sha256().hashString(url, UTF_8), url);
    }

    private static Optional<ChartRepositories.Repository> at(List<ChartRepositories.Repository> added, String url) {
        return added.stream().filter(repository -> repository.isAt(url)).findFirst();
    }
}
