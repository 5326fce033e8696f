package dev.kubesim.engine.program.helm.release;

import static dev.kubesim.engine.text.GoStrings.quote;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.program.chart.ManifestSorter;
import dev.kubesim.engine.program.helm.kube.HelmClient;
import dev.kubesim.engine.program.helm.kube.ManifestObjects;
import dev.kubesim.engine.program.helm.kube.ReleaseObject;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.program.helm.run.HelmTimes;
import dev.kubesim.engine.text.BadInputException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Deletes a release's objects, and its history unless that is to be kept. */
public final class ReleaseUninstall {
    public static final Flag CASCADE = Flag.text(
                    "cascade", "What becomes of dependents: background, foreground or orphan.")
            .byDefault("background");
    private static final Flag KEEP_HISTORY =
            Flag.bool("keep-history", "Keep the revisions, so that one can be rolled back to.");
    private static final Flag IGNORE_NOT_FOUND = Flag.bool("ignore-not-found", "Succeed if there is no such release.");
    private static final Flag DRY_RUN = Flag.bool("dry-run", "Change nothing.");
    public static final List<Flag> FLAGS = List.of(CASCADE, KEEP_HISTORY, IGNORE_NOT_FOUND, DRY_RUN);

    public static final ImmutableMap<String, String> PROPAGATIONS =
            ImmutableMap.of("background", "Background", "foreground", "Foreground", "orphan", "Orphan");
    private static final String PURGE_FAILED = "uninstall: Failed to purge the release";

    private final HelmClient cluster;
    private final HelmCall call;
    private final ReleaseStore store;

    public ReleaseUninstall(HelmClient cluster) {
        this.cluster = cluster;
        this.call = cluster.call();
        this.store = new ReleaseStore(cluster);
    }

    /** Gives the objects that their policy kept, a line for each. */
    public String run(String name) {
        cluster.requireReachable();
        boolean isDryRun = call.isOn(DRY_RUN);
        HelmRelease.requireValidName(name, (isDryRun ? "releaseContent" : "uninstall") + ": Release name is invalid");
        HelmRelease release;
        try {
            release = store.last("last", name).orElseThrow(() -> new BadInputException(ReleaseStore.NOT_FOUND));
        } catch (BadInputException e) {
            if (call.isOn(IGNORE_NOT_FOUND)) {
                return "";
            }
            throw isDryRun ? e : HelmFailure.of(e).after("uninstall: Release not loaded: " + name);
        }
        if (isDryRun) {
            return "";
        } else if (!release.is(HelmRelease.UNINSTALLED)) {
            return uninstall(release.withStatus(HelmRelease.UNINSTALLING, "Deletion in progress (or silently failed)")
                    .withInfo("deleted", HelmTimes.stored(call.steps().now("time"))));
        } else if (call.isOn(KEEP_HISTORY)) {
            throw new BadInputException("the release named " + quote(name) + " is already deleted");
        }
        HelmFailure.explain(PURGE_FAILED, () -> store.purge(name));
        return "";
    }

    private String uninstall(HelmRelease release) {
        RevisionRollout rollout = new RevisionRollout(cluster, release, ReleaseFlags.patience(call), true);
        rollout.runHooks("pre-delete");
        HelmFailure.attempt(() -> store.update("uninstalling", rollout.release()));
        JsonArray parts;
        List<ReleaseObject> objects;
        try {
            parts = call.steps().tree("sort", () -> doomedAndKept(release)).asArray();
            objects = ManifestObjects.read(cluster, "objects", parts.get(0).asText(), false);
        } catch (HelmFailure unbuildable) {
            throw new BadInputException("failed to delete release: " + release.name(), unbuildable);
        }
        if (!rollout.delete("delete", objects, requireNonNull(PROPAGATIONS.get(call.text(CASCADE))))
                .isEmpty()) {
            throw new BadInputException("failed to delete release: " + release.name());
        }
        List<String> errors = Stream.<Runnable>of(
                        () -> rollout.waiter().untilGone("wait", objects),
                        () -> rollout.runHooks("post-delete"),
                        () -> close(rollout.release()))
                .flatMap(action -> HelmFailure.attempt(action).stream())
                .map(HelmFailure::message)
                .toList();
        if (!errors.isEmpty()) {
            throw new BadInputException(
                    "uninstallation completed with " + errors.size() + " error(s): " + String.join("; ", errors));
        }
        return parts.get(1).asText();
    }

    /** The manifest of what is to be deleted, and the list of what is kept. Any other policy keeps an object unlisted. */
    private Json doomedAndKept(HelmRelease release) {
        call.context().charge(5L * release.manifest().length());
        List<Resource> documents = JsonArray.copyOf(
                        call.steps().each("read", ManifestSorter.split(release.manifest()), this::headOf))
                .view(Resource::new);
        StringBuilder doomed = new StringBuilder();
        StringBuilder kept = new StringBuilder();
        for (Resource document : documents.stream()
                .sorted(Comparator.comparing(Resource::kind, ManifestSorter.uninstalling()))
                .toList()) {
            JsonObject annotations = document.annotations();
            if (!annotations.has(ReleaseObject.RESOURCE_POLICY)) {
                doomed.append("\n---\n").append(document.json().string("text"));
            } else if (annotations.string(ReleaseObject.RESOURCE_POLICY).strip().equalsIgnoreCase("keep")) {
                kept.append("[" + document.kind() + "] " + document.name() + "\n");
            }
        }
        return JsonArray.of(doomed.toString(), kept.toString());
    }

    private JsonObject headOf(String text) {
        Resource object = new Resource(YamlText.parse(text, call.context()).asObject());
        return JsonObject.of("kind", object.kind(), "metadata", object.metadata(), "text", text);
    }

    private void close(HelmRelease release) {
        if (!call.isOn(KEEP_HISTORY)) {
            HelmFailure.explain(PURGE_FAILED, () -> store.purge(release.name()));
            return;
        }
        String description = ReleaseFlags.description(call, "Uninstallation complete");
        HelmFailure.attempt(
                () -> store.update("uninstalled", release.withStatus(HelmRelease.UNINSTALLED, description)));
        store.supersedeDeployed(release.name());
    }
}
