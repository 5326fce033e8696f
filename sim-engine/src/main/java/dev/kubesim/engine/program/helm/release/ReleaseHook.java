package dev.kubesim.engine.program.helm.release;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.program.chart.ChartHook;
import dev.kubesim.engine.program.chart.Manifest;
import dev.kubesim.engine.program.helm.run.FieldOrder;
import dev.kubesim.engine.program.helm.run.HelmTimes;
import java.util.Comparator;
import java.util.List;

/** A hook as a release holds it, with its last run. */
public record ReleaseHook(JsonObject json) {
    public static final String TEST = "test";
    static final String BEFORE_CREATION = "before-hook-creation";
    static final String ON_SUCCESS = "hook-succeeded";
    static final String ON_FAILURE = "hook-failed";

    static final FieldOrder ORDER = FieldOrder.of(
                    "name", "kind", "path", "manifest", "events", "last_run", "weight", "delete_policies")
            .holding("last_run", FieldOrder.of("started_at", "completed_at", "phase"));
    static final Comparator<ReleaseHook> BY_WEIGHT = Comparator.<ReleaseHook>comparingInt(
                    hook -> hook.json.integer("weight"))
            .thenComparing(ReleaseHook::name);

    static ReleaseHook of(ChartHook hook) {
        Manifest manifest = hook.manifest();
        return new ReleaseHook(JsonObject.of(
                        "path", manifest.path(),
                        "manifest", manifest.content(),
                        "events", hook.events(),
                        "last_run", JsonObject.of("phase", ""),
                        "weight", hook.weight() == 0 ? null : hook.weight())
                .withUnlessEmpty("name", manifest.name())
                .withUnlessEmpty("kind", manifest.kind())
                .withUnlessEmpty("delete_policies", hook.deletePolicies())
                .withUnlessEmpty("output_log_policies", hook.outputLogPolicies()));
    }

    public String name() {
        return json.string("name");
    }

    String kind() {
        return json.string("kind");
    }

    public String path() {
        return json.string("path");
    }

    String manifest() {
        return json.string("manifest");
    }

    /** As a document of a stream. */
    public String text() {
        return "---\n# Source: " + path() + "\n" + manifest() + "\n";
    }

    public boolean runsAt(String event) {
        return json.strings("events").contains(event);
    }

    /** Deleting a definition would take all its objects along. */
    boolean isDeleted(String policy) {
        return !kind().equals("CustomResourceDefinition")
                && json.strings("delete_policies").contains(policy);
    }

    boolean showsLogs(String policy) {
        return json.strings("output_log_policies").contains(policy);
    }

    String startedAt() {
        return json.object("last_run").string("started_at");
    }

    String completedAt() {
        return json.object("last_run").string("completed_at");
    }

    String phase() {
        return json.object("last_run").string("phase");
    }

    ReleaseHook withUsualPolicy() {
        return new ReleaseHook(json.withDefault("delete_policies", List.of(BEFORE_CREATION)));
    }

    ReleaseHook startedAt(long millis) {
        return new ReleaseHook(
                json.with("last_run", JsonObject.of("started_at", HelmTimes.stored(millis), "phase", "Running")));
    }

    ReleaseHook completedAt(long millis, boolean hasSucceeded) {
        return new ReleaseHook(json.update(
                "last_run",
                run -> run.with("completed_at", HelmTimes.stored(millis))
                        .with("phase", hasSucceeded ? "Succeeded" : "Failed")));
    }
}
