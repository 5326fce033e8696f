package dev.kubesim.engine.program.helm.release;

import com.google.common.base.CaseFormat;
import com.google.re2j.Pattern;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.program.chart.Chart;
import dev.kubesim.engine.program.chart.ChartFile;
import dev.kubesim.engine.program.chart.ChartHost;
import dev.kubesim.engine.program.chart.ChartMetadata;
import dev.kubesim.engine.program.chart.ChartValues;
import dev.kubesim.engine.program.chart.ReleaseOptions;
import dev.kubesim.engine.program.chart.UserValues;
import dev.kubesim.engine.program.helm.run.FieldOrder;
import dev.kubesim.engine.program.helm.run.HelmSteps;
import dev.kubesim.engine.program.helm.run.HelmTimes;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Work;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * One revision of a release, as helm's Secrets hold it. What another version of helm wrote into it is kept.
 *
 * @param labels those of its Secret
 */
public record HelmRelease(JsonObject json, JsonObject labels) {
    public static final String DEPLOYED = "deployed";
    public static final String FAILED = "failed";
    public static final String SUPERSEDED = "superseded";
    public static final String UNINSTALLED = "uninstalled";
    public static final String UNINSTALLING = "uninstalling";
    public static final String PENDING = "pending-";
    static final String DRY_RUN_COMPLETE = "Dry run complete";

    private static final FieldOrder FILE = FieldOrder.of("name", "data", "modtime");
    public static final FieldOrder ORDER = FieldOrder.of(
                    "name", "info", "chart", "config", "manifest", "hooks", "version", "namespace", "apply_method")
            .holding(
                    "info",
                    FieldOrder.of("first_deployed", "last_deployed", "deleted", "description", "status", "notes"))
            .holding(
                    "chart",
                    FieldOrder.of(
                                    "metadata",
                                    "lock",
                                    "templates",
                                    "values",
                                    "schema",
                                    "schemamodtime",
                                    "files",
                                    "modtime")
                            .holding("metadata", FieldOrder.METADATA)
                            .holding(
                                    "lock",
                                    FieldOrder.of("generated", "digest", "dependencies")
                                            .holding("dependencies", FieldOrder.DEPENDENCY))
                            .holding("templates", FILE)
                            .holding("files", FILE))
            .holding("hooks", ReleaseHook.ORDER);

    private static final int MAX_NAME_LENGTH = 53;
    private static final String NAME_FORM = "^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$";
    private static final Pattern NAME = Pattern.compile(NAME_FORM);

    /** A revision that is yet to be rendered. Helm stores no subchart. */
    static HelmRelease of(ReleaseOptions identity, Chart chart, UserValues values, long nowMillis, Work work) {
        String now = HelmTimes.stored(nowMillis);
        JsonObject storedChart = JsonObject.of(
                "metadata",
                chart.metadata().json(),
                "lock",
                chart.lock().isEmpty() ? JsonNull.NULL : chart.lock(),
                "templates",
                stored(chart.templates(), now, work),
                "values",
                chart.values(),
                "schema",
                chart.schema().isEmpty() ? JsonNull.NULL : encoded(chart.schema(), work),
                "schemamodtime",
                chart.schema().isEmpty() ? HelmTimes.ZERO : now,
                "files",
                stored(chart.files(), now, work),
                "modtime",
                now);
        return new HelmRelease(
                JsonObject.of(
                                "name", identity.name(),
                                "namespace", identity.namespace(),
                                "version", identity.revision(),
                                "chart", storedChart,
                                "info", JsonObject.of("first_deployed", now, "last_deployed", now))
                        .withUnlessEmpty("config", values.tree()),
                JsonObject.EMPTY);
    }

    private static Json stored(List<ChartFile> files, String time, Work work) {
        return files.isEmpty()
                ? JsonNull.NULL
                : JsonArray.copyOf(files.stream()
                        .map(file ->
                                JsonObject.of("name", file.name(), "data", encoded(file.data(), work), "modtime", time))
                        .toList());
    }

    private static String encoded(Bytes data, Work work) {
        work.charge(3L * data.size());
        return Base64.getEncoder().encodeToString(data.toArray());
    }

    /** The release that a step gives. */
    public static HelmRelease from(HelmSteps steps, String step, Supplier<HelmRelease> body) {
        return fromTree(steps.tree(step, () -> body.get().toTree()));
    }

    public static HelmRelease fromTree(Json tree) {
        return new HelmRelease(
                tree.asArray().get(0).asObject(), tree.asArray().get(1).asObject());
    }

    public Json toTree() {
        return JsonArray.of(json, labels);
    }

    static Optional<String> whyBadName(String name) {
        if (name.isEmpty()) {
            return Optional.of("no name provided");
        }
        return name.length() <= MAX_NAME_LENGTH && NAME.matches(name)
                ? Optional.empty()
                : Optional.of("invalid release name, must match regex " + NAME_FORM
                        + " and the length must not be longer than " + MAX_NAME_LENGTH);
    }

    /** @param complaint each command has its own */
    public static void requireValidName(String name, String complaint) {
        if (whyBadName(name).isPresent()) {
            throw new BadInputException(complaint + ": " + name);
        }
    }

    public String name() {
        return json.string("name");
    }

    public String namespace() {
        return json.string("namespace");
    }

    ObjectKey key() {
        return new ObjectKey(namespace(), name());
    }

    public int revision() {
        return json.integer("version");
    }

    public String status() {
        return info().string("status");
    }

    public boolean is(String status) {
        return status().equals(status);
    }

    public String description() {
        return info().string("description");
    }

    public String notes() {
        return info().string("notes");
    }

    public String lastDeployed() {
        return info().string("last_deployed");
    }

    public String manifest() {
        return json.string("manifest");
    }

    /** The values that its user gave. */
    public JsonObject config() {
        return json.object("config");
    }

    /** The same as Go prints it: null if there are none. */
    public Json userValues() {
        return json.get("config");
    }

    /** "ssa", "csa", or "" for one of helm 3. */
    public String applyMethod() {
        return json.string("apply_method");
    }

    boolean isAppliedOnServer() {
        return applyMethod().equals("ssa");
    }

    public ChartMetadata chartMetadata() {
        return new ChartMetadata(json.at("chart", "metadata"));
    }

    /** "nginx-1.0.0". */
    public String chartName() {
        return chartMetadata().name() + "-" + chartMetadata().version();
    }

    public JsonObject computedValues(ChartHost host) {
        Chart chart = new Chart(
                chartMetadata(),
                JsonObject.EMPTY,
                json.at("chart", "values"),
                Bytes.EMPTY,
                Bytes.EMPTY,
                List.of(),
                List.of(),
                List.of());
        return ChartValues.coalesce(chart, UserValues.of(config()), host);
    }

    public List<ReleaseHook> hooks() {
        return json.array("hooks").view(ReleaseHook::new);
    }

    ReleaseHook hook(int index) {
        return new ReleaseHook(json.array("hooks").get(index).asObject());
    }

    /** Under the names that a Go template knows its fields by. */
    public JsonObject asGoStruct() {
        return JsonObject.of(
                "Name", name(),
                "Namespace", namespace(),
                "Version", revision(),
                "Manifest", manifest(),
                "Config", config(),
                "Labels", labels,
                "ApplyMethod", applyMethod(),
                "Hooks", hooks().stream().map(hook -> withGoNames(hook.json())).toList(),
                "Info",
                        withGoNames(info())
                                .with("FirstDeployed", HelmTimes.plain(info().string("first_deployed")))
                                .with("LastDeployed", HelmTimes.plain(lastDeployed())),
                "Chart",
                        JsonObject.of(
                                "Name", chartMetadata().name(),
                                "AppVersion", chartMetadata().appVersion(),
                                "Metadata", withGoNames(chartMetadata().json()),
                                "Values", json.at("chart", "values")));
    }

    private static JsonObject withGoNames(JsonObject fields) {
        Map<String, Json> renamed = new TreeMap<>();
        fields.forEach((key, value) -> renamed.put(
                key.equals("apiVersion")
                        ? "APIVersion"
                        : (key.contains("_") ? CaseFormat.LOWER_UNDERSCORE : CaseFormat.LOWER_CAMEL)
                                .to(CaseFormat.UPPER_CAMEL, key),
                value));
        return JsonObject.copyOf(renamed);
    }

    /** Without what makes it large, for listings. */
    public HelmRelease summary() {
        return with(json.without("manifest")
                .without("hooks")
                .without("config")
                .with("chart", JsonObject.of("metadata", chartMetadata().json())));
    }

    HelmRelease withStatus(String status) {
        return withInfo("status", status);
    }

    HelmRelease withStatus(String status, String description) {
        return withStatus(status).withInfo("description", description);
    }

    HelmRelease withInfo(String key, String value) {
        return with(json.update("info", info -> info.withUnlessEmpty(key, value)));
    }

    /** As the revision after another. */
    HelmRelease succeeding(HelmRelease last) {
        return with(json.with("version", last.revision() + 1))
                .withInfo("first_deployed", last.info().string("first_deployed"));
    }

    HelmRelease withRevision(int revision) {
        return with(json.with("version", revision));
    }

    HelmRelease withLabels(JsonObject others) {
        return new HelmRelease(json, others);
    }

    HelmRelease appliedOnServer(boolean isServerSide) {
        return with(json.with("apply_method", isServerSide ? "ssa" : "csa"));
    }

    HelmRelease withManifest(String manifest) {
        return with(json.withUnlessEmpty("manifest", manifest));
    }

    HelmRelease withHooks(List<ReleaseHook> hooks) {
        return with(json.withUnlessEmpty(
                "hooks", hooks.stream().map(ReleaseHook::json).toList()));
    }

    HelmRelease withHook(int index, ReleaseHook hook) {
        return with(json.with("hooks", json.array("hooks").with(index, hook.json())));
    }

    private HelmRelease with(JsonObject changed) {
        return new HelmRelease(changed, labels);
    }

    private JsonObject info() {
        return json.object("info");
    }
}
