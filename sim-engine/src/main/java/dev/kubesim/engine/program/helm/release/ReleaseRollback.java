package dev.kubesim.engine.program.helm.release;

import static dev.kubesim.engine.text.GoStrings.quote;

import dev.kubesim.engine.program.helm.kube.HelmClient;
import dev.kubesim.engine.program.helm.kube.ManifestObjects;
import dev.kubesim.engine.program.helm.kube.ObjectWriter;
import dev.kubesim.engine.program.helm.kube.ReleaseObject;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.program.helm.run.HelmTimes;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

/** Makes a new revision from an old one. */
public final class ReleaseRollback {
    private final HelmClient cluster;
    private final HelmCall call;
    private final ReleaseStore store;
    private final String name;
    private final long maxHistory;
    private final boolean cleansUp;

    public ReleaseRollback(HelmClient cluster, String name, long maxHistory, boolean cleansUp) {
        this.cluster = cluster;
        this.call = cluster.call();
        this.store = new ReleaseStore(cluster);
        this.name = name;
        this.maxHistory = maxHistory;
        this.cleansUp = cleansUp;
    }

    /** @param revision 0 for the one before the last */
    public void run(long revision, boolean isDryRun) {
        cluster.requireReachable();
        HelmRelease.requireValidName(name, "prepareRollback: Release name is invalid");
        if (revision < 0) {
            throw new BadInputException("invalid release revision");
        }
        HelmRelease current = store.last("last", name).orElseThrow(() -> new BadInputException(ReleaseStore.NOT_FOUND));
        long wanted = revision == 0 ? current.revision() - 1 : revision;
        HelmRelease earlier = store.revision("earlier", name, wanted)
                .orElseThrow(() -> new BadInputException("release has no " + wanted + " version"));
        HelmRelease release = earlier.succeeding(current)
                .withInfo("last_deployed", HelmTimes.stored(call.steps().now("time")))
                .withInfo("deleted", "")
                .withStatus(HelmRelease.PENDING + "rollback", "Rollback to " + wanted)
                .appliedOnServer(ReleaseFlags.appliesOnServer(call, earlier));
        if (!isDryRun) {
            store.create(release, maxHistory);
            rollBack(current, release);
        }
    }

    /** A hook that fails leaves the new revision pending, as the real one does. */
    private void rollBack(HelmRelease current, HelmRelease release) {
        List<ReleaseObject> before = HelmFailure.explaining(
                "unable to build kubernetes objects from current release manifest",
                () -> ManifestObjects.read(cluster, "current", current.manifest(), false));
        List<ReleaseObject> objects = HelmFailure.explaining(
                "unable to build kubernetes objects from new release manifest",
                () -> ReleaseRendering.ownedObjects(cluster, release, false));
        RevisionRollout rollout =
                new RevisionRollout(cluster, release, ReleaseFlags.patience(call), release.isAppliedOnServer());
        rollout.runHooks("pre-rollback");
        ObjectWriter.Outcome outcome = new ObjectWriter(cluster, ReleaseFlags.method(call, release.isAppliedOnServer()))
                .update(before, objects, ObjectWriter.Origin.PATCHED);
        if (outcome.failure().isPresent()) {
            throw fail(current, rollout, outcome.created(), outcome.failure().get());
        }
        HelmFailure.attempt(() -> rollout.awaitReady(objects)).ifPresent(failure -> {
            String description = "Release " + quote(name) + " failed: " + failure.message();
            store.record("failed", rollout.release().withStatus(HelmRelease.FAILED, description));
            throw failure.after("release " + name + " failed");
        });
        rollout.runHooks("post-rollback");
        store.supersedeDeployed(name);
        store.update("deployed", rollout.release().withStatus(HelmRelease.DEPLOYED));
    }

    private HelmFailure fail(
            HelmRelease current, RevisionRollout rollout, List<ReleaseObject> created, HelmFailure failure) {
        String description = "Rollback " + quote(name) + " failed: " + failure.message();
        call.warn(description);
        store.record("superseded", current.withStatus(HelmRelease.SUPERSEDED));
        store.record("failed", rollout.release().withStatus(HelmRelease.FAILED, description));
        List<String> errors = !cleansUp
                ? List.of()
                : created.isEmpty()
                        ? List.of("object not found, skipping delete: no objects visited")
                        : rollout.delete("clean", created, "Background");
        return errors.isEmpty()
                ? failure
                : HelmFailure.of(
                        new BadInputException("an error occurred while cleaning up resources. original rollback"
                                + " error: unable to cleanup resources: " + String.join(", ", errors)));
    }
}
