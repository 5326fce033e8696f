package dev.kubesim.engine.program.helm.repository;

import static dev.kubesim.engine.text.GoStrings.quote;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSet;
import com.google.common.hash.Hashing;
import dev.kubesim.engine.apiserver.schema.Decoder;
import dev.kubesim.engine.model.GoValues;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.program.chart.ChartMetadata;
import dev.kubesim.engine.program.helm.run.FieldOrder;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.program.helm.run.HelmTimes;
import dev.kubesim.engine.program.sprig.SemanticVersion;
import dev.kubesim.engine.program.sprig.VersionConstraint;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.SavedText;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A repository's {@code index.yaml}: for each chart its versions, the newest first. */
public record RepositoryIndex(JsonObject json) {
    private static final FieldOrder ORDER = FieldOrder.of("serverInfo", "apiVersion", "generated", "entries")
            .holding("entries", FieldOrder.MAP.holding("*", FieldOrder.METADATA));
    private static final ImmutableSet<String> FIELDS =
            ImmutableSet.of("serverInfo", "apiVersion", "generated", "entries", "publicKeys", "annotations");
    private static final int NANOS_PER_VERSION = 20_000;

    /** One version of a chart: its Chart.yaml, and where its archive is. */
    public record Entry(JsonObject json) {
        public String name() {
            return json.string("name");
        }

        public String version() {
            return text("version");
        }

        public String appVersion() {
            return text("appVersion");
        }

        public String description() {
            return CharMatcher.whitespace().replaceFrom(json.string("description"), ' ');
        }

        public List<String> keywords() {
            return json.strings("keywords");
        }

        Optional<String> url() {
            return json.strings("urls").stream().findFirst();
        }

        public boolean satisfies(VersionConstraint constraint) {
            return SemanticVersion.tryParse(version())
                    .filter(constraint::allows)
                    .isPresent();
        }

        /** An index that was written by hand may have a version as a number. */
        private String text(String key) {
            return json.get(key).isNull() ? "" : GoValues.format(json.get(key));
        }
    }

    public static RepositoryIndex empty(long nowMillis) {
        return new RepositoryIndex(JsonObject.of(
                "apiVersion", "v1", "generated", HelmTimes.stored(nowMillis), "entries", JsonObject.EMPTY));
    }

    /** @param source as a warning names it */
    static RepositoryIndex parse(Bytes file, String source, HelmCall call) {
        if (file.isEmpty()) {
            throw new BadInputException("empty index.yaml file");
        }
        Json tree = HelmFailure.explaining(
                "error converting YAML to JSON", () -> YamlText.parse(SavedText.decode(file), call.context()));
        String undecodable = "error unmarshaling JSON: while decoding JSON: json: ";
        if (!tree.isNull() && !(tree instanceof JsonObject)) {
            throw new BadInputException(undecodable + "cannot unmarshal " + Decoder.describe(tree)
                    + " into Go value of type repo.IndexFile");
        }
        JsonObject index = tree.asObject();
        index.keys().stream().filter(key -> !FIELDS.contains(key)).findFirst().ifPresent(key -> {
            throw new BadInputException(undecodable + "unknown field " + quote(key));
        });
        if (index.string("apiVersion").isEmpty()) {
            throw new BadInputException("no API version specified");
        }
        return new RepositoryIndex(index.with("entries", index.object("entries").mapValues((chart, versions) -> {
            call.context().charge((long) NANOS_PER_VERSION * versions.asArray().size());
            return newestFirst(versions.asArray().view(Entry::new).stream()
                    .filter(entry -> isValid(entry, chart, source, call))
                    .toList());
        })));
    }

    private static boolean isValid(Entry entry, String chart, String source, HelmCall call) {
        String problem = entry.name().isEmpty()
                ? "name is required"
                : entry.version().isEmpty()
                        ? "version is required"
                        : SemanticVersion.tryParse(entry.version()).isEmpty()
                                ? "version " + quote(entry.version()) + " is invalid"
                                : "";
        if (!problem.isEmpty()) {
            call.warn("skipping loading invalid entry for chart " + quote(chart) + " " + quote(entry.version())
                    + " from " + source + ": validation: chart.metadata." + problem);
        }
        return problem.isEmpty();
    }

    private static JsonArray newestFirst(List<Entry> entries) {
        return JsonArray.copyOf(entries.stream()
                .map(entry ->
                        Map.entry(SemanticVersion.tryParse(entry.version()).orElseThrow(), entry.json))
                .sorted(Map.Entry.<SemanticVersion, JsonObject>comparingByKey().reversed())
                .map(Map.Entry::getValue)
                .toList());
    }

    public List<String> charts() {
        return json.object("entries").keys();
    }

    public List<Entry> versions(String chart) {
        return json.object("entries").array(chart).view(Entry::new);
    }

    /** The version that is named, or else the newest that satisfies it as a constraint. */
    Entry find(String chart, String version, HelmCall call) {
        if (!charts().contains(chart)) {
            throw new BadInputException("no chart name found");
        }
        VersionConstraint constraint = VersionConstraint.parse(version.isEmpty() ? "*" : version);
        List<Entry> versions = versions(chart);
        call.context().charge((long) NANOS_PER_VERSION * versions.size());
        Entry found = versions.stream()
                .filter(entry -> entry.version().equals(version))
                .findFirst()
                .or(() -> versions.stream()
                        .filter(entry -> entry.satisfies(constraint))
                        .findFirst())
                .orElseThrow(() -> new BadInputException("no chart version found for " + chart + "-" + version));
        if (!version.isEmpty() && !found.version().equals(version)) {
            call.warn(
                    "unable to find exact version requested; falling back to closest available version",
                    "chart",
                    chart,
                    "requested",
                    version,
                    "selected",
                    found.version());
        }
        return found;
    }

    public RepositoryIndex plus(ChartMetadata chart, Bytes archive, String url, Work work) {
        work.charge(5L * archive.size());
        return plus(
                new Entry(chart.json()
                        .with("urls", List.of(url))
                        .with("created", json.string("generated"))
                        .with(
                                "digest",
                                Hashing.sha256().hashBytes(archive.toArray()).toString())),
                work);
    }

    /** With the versions of another that it lacks. */
    public RepositoryIndex merging(RepositoryIndex other, Work work) {
        RepositoryIndex merged = this;
        for (String chart : other.charts()) {
            Set<String> known =
                    versions(chart).stream().map(Entry::version).collect(Collectors.toCollection(TreeSet::new));
            merged = merged.plus(
                    chart,
                    other.versions(chart).stream()
                            .filter(entry -> !known.contains(entry.version()))
                            .toList(),
                    work);
        }
        return merged;
    }

    private RepositoryIndex plus(Entry entry, Work work) {
        return plus(entry.name(), List.of(entry), work);
    }

    private RepositoryIndex plus(String chart, List<Entry> more, Work work) {
        List<Entry> all = Stream.concat(versions(chart).stream(), more.stream()).toList();
        work.charge((long) NANOS_PER_VERSION * all.size() + 50L * charts().size());
        return new RepositoryIndex(json.update("entries", entries -> entries.with(chart, newestFirst(all))));
    }

    public Bytes toFile(boolean asJson, Work work) {
        return Bytes.utf8(asJson ? ORDER.indented(json, work) : YamlText.write(json, work));
    }
}
