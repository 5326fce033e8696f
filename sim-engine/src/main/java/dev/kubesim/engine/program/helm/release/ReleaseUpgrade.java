package dev.kubesim.engine.program.helm.release;

import static dev.kubesim.engine.text.GoStrings.quote;

import com.google.common.collect.Maps;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.program.chart.Chart;
import dev.kubesim.engine.program.chart.ChartHost;
import dev.kubesim.engine.program.chart.ReleaseOptions;
import dev.kubesim.engine.program.chart.UserValues;
import dev.kubesim.engine.program.helm.kube.Adoption;
import dev.kubesim.engine.program.helm.kube.HelmClient;
import dev.kubesim.engine.program.helm.kube.ManifestObjects;
import dev.kubesim.engine.program.helm.kube.ObjectWriter;
import dev.kubesim.engine.program.helm.kube.ReleaseObject;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.program.helm.run.HelmSteps;
import dev.kubesim.engine.program.helm.run.ProcessChartHost;
import dev.kubesim.engine.program.helm.run.StepResult;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes a new revision from a chart. */
public final class ReleaseUpgrade {
    private static final Flag RESET_VALUES = Flag.bool("reset-values", "Forget the values that were given before.");
    private static final Flag REUSE_VALUES =
            Flag.bool("reuse-values", "Keep all the last revision's values, its chart's too, and add these.");
    private static final Flag RESET_THEN_REUSE =
            Flag.bool("reset-then-reuse-values", "Take the new chart's values, then those given before, then these.");
    public static final List<Flag> FLAGS = List.of(RESET_VALUES, REUSE_VALUES, RESET_THEN_REUSE);

    private final HelmClient cluster;
    private final HelmCall call;
    private final HelmSteps steps;
    private final ReleaseStore store;
    private final String name;
    private final ReleaseFlags.Rehearsal rehearsal;

    public ReleaseUpgrade(HelmClient cluster, String name, ReleaseFlags.Rehearsal rehearsal) {
        this.cluster = cluster;
        this.call = cluster.call();
        this.steps = call.steps();
        this.store = new ReleaseStore(cluster);
        this.name = name;
        this.rehearsal = rehearsal;
    }

    public HelmRelease run(Chart chart, UserValues values) {
        cluster.requireReachable();
        HelmRelease.requireValidName(name, "release name is invalid");
        if (rehearsal == ReleaseFlags.Rehearsal.NONE && call.isOn(ReleaseFlags.HIDE_SECRET)) {
            throw new BadInputException("hiding Kubernetes secrets requires a dry-run mode");
        }
        HelmRelease last = store.last("last", name).orElseThrow(this::noneDeployed);
        HelmRelease current = currentOf(last);
        HelmRelease release = HelmRelease.from(steps, "prepare", () -> prepare(chart, values, last, current));
        List<ReleaseObject> objects =
                ReleaseRendering.ownedObjects(cluster, release, !call.isOn(ReleaseFlags.SKIP_OPENAPI));
        List<ReleaseObject> before = new ArrayList<>(HelmFailure.explaining(
                "unable to build kubernetes objects from current release manifest",
                () -> ManifestObjects.read(cluster, "current", current.manifest(), false)));
        before.addAll(HelmFailure.explaining(
                "unable to continue with update",
                () -> Adoption.existing(
                        cluster,
                        Adoption.added(before, objects),
                        release.key(),
                        call.isOn(ReleaseFlags.TAKE_OWNERSHIP))));
        return rehearsal == ReleaseFlags.Rehearsal.NONE
                ? upgrade(current, release, before, objects)
                : release.withInfo("description", ReleaseFlags.description(call, HelmRelease.DRY_RUN_COMPLETE));
    }

    /** The revision whose objects the cluster is taken to have. */
    private HelmRelease currentOf(HelmRelease last) {
        if (last.status().startsWith(HelmRelease.PENDING)) {
            throw new BadInputException("another operation (install/upgrade/rollback) is in progress");
        } else if (last.is(HelmRelease.DEPLOYED)) {
            return last;
        }
        return store.lastDeployed("deployed", name)
                .or(() -> Optional.of(last)
                        .filter(release -> release.is(HelmRelease.FAILED) || release.is(HelmRelease.SUPERSEDED)))
                .orElseThrow(this::noneDeployed);
    }

    private BadInputException noneDeployed() {
        return new BadInputException(quote(name) + " has no deployed releases");
    }

    private HelmRelease prepare(Chart given, UserValues typed, HelmRelease last, HelmRelease current) {
        ChartHost offline = new ProcessChartHost(call);
        UserValues values = steps.once(
                        "reuse", StepResult.Merged.class, () -> new StepResult.Merged(reused(typed, current, offline)))
                .values();
        Chart chart = call.isOn(REUSE_VALUES) && !call.isOn(RESET_VALUES)
                ? given.withValues(steps.tree("defaults", () -> current.computedValues(offline))
                        .asObject())
                : given;
        HelmRelease release = ReleaseRendering.render(
                        call,
                        ReleaseRendering.enable(call, chart, values),
                        values,
                        new ReleaseOptions(name, current.namespace(), last.revision() + 1, true),
                        cluster.capabilities(),
                        () -> rehearsal == ReleaseFlags.Rehearsal.CLIENT ? offline : cluster.host())
                .release();
        ReleaseStore.requireOwnLabelsFree(ReleaseFlags.labels(call));
        Map<String, Json> labels =
                last.labels().withAll(ReleaseFlags.labels(call)).toMap();
        return release.succeeding(last)
                .withLabels(JsonObject.copyOf(
                        Maps.filterValues(labels, value -> !value.asText().equals("null"))))
                .appliedOnServer(ReleaseFlags.appliesOnServer(call, last))
                .withStatus(HelmRelease.PENDING + "upgrade", "Preparing upgrade");
    }

    /** With no flag, the old values count only if no new one is given. */
    private UserValues reused(UserValues typed, HelmRelease current, ChartHost host) {
        if (call.isOn(RESET_VALUES)) {
            return typed;
        } else if (call.isOn(REUSE_VALUES) || call.isOn(RESET_THEN_REUSE)) {
            return typed.over(current.config(), host);
        }
        return typed.tree().isEmpty() ? UserValues.of(current.config()) : typed;
    }

    private HelmRelease upgrade(
            HelmRelease current, HelmRelease release, List<ReleaseObject> before, List<ReleaseObject> objects) {
        store.create(release, ReleaseFlags.maxHistory(call));
        boolean isServerSide = release.isAppliedOnServer();
        RevisionRollout rollout =
                new RevisionRollout(cluster, release, RevisionRollout.cancellably(call), isServerSide);
        List<ReleaseObject> created = new ArrayList<>();
        HelmFailure.attempt(() -> {
                    HelmFailure.explain("pre-upgrade hooks failed", () -> rollout.runHooks("pre-upgrade"));
                    ObjectWriter.Outcome outcome = new ObjectWriter(cluster, ReleaseFlags.method(call, isServerSide))
                            .update(
                                    before,
                                    objects,
                                    current.isAppliedOnServer()
                                            ? ObjectWriter.Origin.SAME
                                            : ObjectWriter.Origin.PATCHED);
                    created.addAll(outcome.created());
                    if (outcome.failure().isPresent()) {
                        throw outcome.failure().get();
                    }
                    rollout.awaitReady(objects);
                    HelmFailure.explain("post-upgrade hooks failed", () -> rollout.runHooks("post-upgrade"));
                })
                .ifPresent(failure -> {
                    throw fail(rollout, failure.is(HelmFailure.Cause.CANCELLED) ? List.of() : created, failure);
                });
        store.record("supersede", current.withStatus(HelmRelease.SUPERSEDED));
        HelmRelease deployed =
                rollout.release().withStatus(HelmRelease.DEPLOYED, ReleaseFlags.description(call, "Upgrade complete"));
        store.update("upgraded", deployed);
        return deployed;
    }

    private HelmFailure fail(RevisionRollout rollout, List<ReleaseObject> created, HelmFailure failure) {
        call.warn("upgrade failed", "name", name, "error", failure.message());
        String description = "Upgrade " + quote(name) + " failed: " + failure.message();
        store.record("failed", rollout.release().withStatus(HelmRelease.FAILED, description));
        String original = ". original upgrade error: " + failure.message();
        List<String> errors =
                call.isOn(ReleaseFlags.CLEANUP) ? rollout.delete("clean", created, "Background") : List.of();
        if (!errors.isEmpty()) {
            throw new BadInputException("an error occurred while cleaning up resources" + original
                    + ": unable to cleanup resources: " + String.join(", ", errors));
        } else if (!ReleaseFlags.undoesFailure(call)) {
            return failure.settled();
        }
        HelmRelease good = store.history("history", name).stream()
                .filter(release -> release.is(HelmRelease.SUPERSEDED) || release.is(HelmRelease.DEPLOYED))
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "unable to find a previously successful release when attempting to rollback" + original));
        ReleaseRollback rollback = new ReleaseRollback(cluster, name, 0, false);
        return HelmFailure.attempt(() -> steps.group("undo", () -> rollback.run(good.revision(), false)))
                .map(second -> second.after("an error occurred while rolling back the release" + original))
                .orElse(failure.after(
                        "release " + name + " failed, and has been rolled back due to rollback-on-failure being set"));
    }
}
