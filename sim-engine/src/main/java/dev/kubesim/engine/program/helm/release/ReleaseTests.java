package dev.kubesim.engine.program.helm.release;

import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.program.helm.kube.HelmClient;
import dev.kubesim.engine.program.helm.kube.ObjectWaiter;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Runs the hooks that are a release's tests. */
public final class ReleaseTests {
    private ReleaseTests() {}

    public static void run(HelmClient cluster, String name, Predicate<ReleaseHook> isChosen, boolean showsLogs) {
        HelmCall call = cluster.call();
        ReleaseStore store = new ReleaseStore(cluster);
        cluster.requireReachable();
        HelmRelease.requireValidName(name, "releaseTest: Release name is invalid");
        HelmRelease release = store.last("last", name).orElseThrow(() -> new BadInputException(ReleaseStore.NOT_FOUND));
        ObjectWaiter.Patience patience = new ObjectWaiter.Patience(
                ObjectWaiter.Strategy.WATCHER, call.arguments().millis(ReleaseFlags.TIMEOUT), "");
        // Helm moves the hooks that it skips to the front.
        List<ReleaseHook> hooks = release.hooks().stream()
                .sorted(Comparator.comparing(isChosen::test))
                .toList();
        RevisionRollout rollout =
                new RevisionRollout(cluster, release.withHooks(hooks), patience, release.isAppliedOnServer());
        List<String> errors = new ArrayList<>();
        Optional<HelmFailure> failure =
                HelmFailure.attempt(() -> rollout.runHooks(ReleaseHook.TEST, isChosen, _failure -> {
                    HelmFailure.attempt(() -> store.update("tested", rollout.release()))
                            .ifPresent(refusal -> errors.add(refusal.message()));
                    call.steps().act("report", () -> call.print(new ReleaseReport(call, rollout.release()).ofTests()));
                    if (showsLogs) {
                        call.println("");
                        HelmFailure.attempt(() -> showLogs(
                                        cluster, hooks.stream().filter(isChosen).toList()))
                                .ifPresent(refusal -> errors.add(refusal.message()));
                    }
                }));
        failure.ifPresent(error -> errors.add(0, error.message()));
        if (!errors.isEmpty()) {
            throw new BadInputException(String.join("\n", errors));
        }
    }

    private static void showLogs(HelmClient cluster, List<ReleaseHook> hooks) {
        HelmCall call = cluster.call();
        List<ReleaseHook> tests = hooks.stream()
                .filter(hook -> hook.runsAt(ReleaseHook.TEST))
                .sorted(ReleaseHook.BY_WEIGHT)
                .toList();
        call.steps().each("logs", tests, hook -> {
            String log = HelmFailure.explaining(
                    "unable to get pod logs for " + hook.name(),
                    () -> cluster.log(new ObjectKey(call.settings().namespace(), hook.name()), ""));
            call.println("POD LOGS: " + hook.name() + "\n" + log);
            return JsonNull.NULL;
        });
    }
}
