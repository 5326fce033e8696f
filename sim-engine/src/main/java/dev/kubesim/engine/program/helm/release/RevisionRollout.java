package dev.kubesim.engine.program.helm.release;

import com.google.common.collect.Lists;
import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.program.helm.kube.HelmClient;
import dev.kubesim.engine.program.helm.kube.ManifestObjects;
import dev.kubesim.engine.program.helm.kube.ObjectWaiter;
import dev.kubesim.engine.program.helm.kube.ObjectWriter;
import dev.kubesim.engine.program.helm.kube.ReleaseObject;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.program.helm.run.HelmSteps;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A revision on its way into or out of the cluster. It runs the hooks, and notes in the release how they went. */
final class RevisionRollout {
    private final HelmClient cluster;
    private final HelmCall call;
    private final HelmSteps steps;
    private final ReleaseStore store;
    private final ObjectWaiter waiter;
    private final ObjectWriter writer;
    private HelmRelease release;

    RevisionRollout(HelmClient cluster, HelmRelease release, ObjectWaiter.Patience patience, boolean isServerSide) {
        this.cluster = cluster;
        this.call = cluster.call();
        this.steps = call.steps();
        this.store = new ReleaseStore(cluster);
        this.waiter = new ObjectWaiter(cluster, patience);
        this.writer = new ObjectWriter(cluster, ObjectWriter.Method.plain(isServerSide));
        this.release = release;
    }

    /** From here on, Ctrl-C fails the release. Without this, it kills helm and leaves the release pending. */
    static ObjectWaiter.Patience cancellably(HelmCall call) {
        call.context().signals().trap(Signal.INT);
        call.context().signals().trap(Signal.TERM);
        return ReleaseFlags.patience(call).cancellable("Release " + call.operand(0) + " has been cancelled.");
    }

    HelmRelease release() {
        return release;
    }

    ObjectWaiter waiter() {
        return waiter;
    }

    void awaitReady(List<ReleaseObject> objects) {
        waiter.untilReady("wait", objects, call.isOn(ReleaseFlags.WAIT_FOR_JOBS));
    }

    /** Gives the errors. */
    List<String> delete(String step, List<ReleaseObject> objects, String propagation) {
        return writer.delete(step, objects, propagation);
    }

    void runHooks(String event) {
        if (!call.isOn(ReleaseFlags.NO_HOOKS)) {
            runHooks(event, _hook -> true, _failure -> {});
        }
    }

    /** @param beforeCleaning is told how they went, while their objects are still there */
    void runHooks(String event, Predicate<ReleaseHook> isChosen, Consumer<Optional<HelmFailure>> beforeCleaning) {
        List<ReleaseHook> hooks = release.hooks();
        call.context().charge(1000L * hooks.size());
        List<Integer> chosen = IntStream.range(0, hooks.size())
                .boxed()
                .filter(index -> hooks.get(index).runsAt(event) && isChosen.test(hooks.get(index)))
                .sorted(Comparator.comparing(hooks::get, ReleaseHook.BY_WEIGHT))
                .toList();
        List<Integer> started = new ArrayList<>();
        List<Integer> succeeded = new ArrayList<>();
        Optional<HelmFailure> failure =
                HelmFailure.attempt(() -> chosen.forEach(index -> steps.group(event + "/" + index, () -> {
                    List<ReleaseObject> objects = start(event, index);
                    started.add(index);
                    finish(index, objects);
                    succeeded.add(index);
                })));
        if (failure.filter(error -> error.is(HelmFailure.Cause.CANCELLED)).isPresent()) {
            throw failure.get();
        }
        beforeCleaning.accept(failure);
        if (failure.isEmpty()) {
            Lists.reverse(succeeded).forEach(index -> cleanUp(event, index, ReleaseHook.ON_SUCCESS, true));
            return;
        } else if (started.size() > succeeded.size()) {
            HelmFailure.attempt(() -> cleanUp(event, started.get(succeeded.size()), ReleaseHook.ON_FAILURE, false));
            succeeded.forEach(index -> cleanUp(event, index, ReleaseHook.ON_SUCCESS, false));
        }
        throw failure.get();
    }

    private List<ReleaseObject> start(String event, int index) {
        ReleaseHook hook = hook(index).withUsualPolicy();
        release = release.withHook(index, hook);
        deleteBy(ReleaseHook.BEFORE_CREATION, hook);
        List<ReleaseObject> objects = HelmFailure.explaining(
                "unable to build kubernetes object for " + event + " hook " + hook.path(),
                () -> ManifestObjects.read(cluster, "build", hook.manifest(), true));
        release = release.withHook(index, hook.startedAt(steps.now("started")));
        store.record("record", release);
        try {
            return writer.create("create", objects, false);
        } catch (BadInputException refusal) {
            complete(index, false);
            throw HelmFailure.of(refusal).after("warning: Hook " + event + " " + hook.path() + " failed");
        }
    }

    private void finish(int index, List<ReleaseObject> objects) {
        Optional<HelmFailure> failure = HelmFailure.attempt(() -> waiter.untilEnded("wait", objects));
        if (failure.filter(error -> error.is(HelmFailure.Cause.CANCELLED)).isEmpty()) {
            complete(index, failure.isEmpty());
            if (failure.isPresent()) {
                showLogsBy(ReleaseHook.ON_FAILURE, hook(index));
            }
        }
        if (failure.isPresent()) {
            throw failure.get();
        }
    }

    private void complete(int index, boolean hasSucceeded) {
        release = release.withHook(index, hook(index).completedAt(steps.now("completed"), hasSucceeded));
    }

    private void cleanUp(String event, int index, String policy, boolean showsLogs) {
        steps.group(event + "/" + index, () -> {
            if (showsLogs) {
                showLogsBy(policy, hook(index));
            }
            deleteBy(policy, hook(index));
        });
    }

    private void deleteBy(String policy, ReleaseHook hook) {
        if (!hook.isDeleted(policy)) {
            return;
        }
        steps.act(policy, () -> {
            List<ReleaseObject> objects = HelmFailure.explaining(
                    "unable to build kubernetes object for deleting hook " + hook.path(),
                    () -> ManifestObjects.read(cluster, "build", hook.manifest(), false));
            List<String> errors = delete("delete", objects, "Background");
            if (!errors.isEmpty()) {
                throw new BadInputException(String.join("; ", errors));
            }
            waiter.untilGone("wait", objects);
        });
    }

    private void showLogsBy(String policy, ReleaseHook hook) {
        boolean isJob = hook.kind().equals("Job");
        if (!hook.showsLogs(policy) || !(isJob || hook.kind().equals("Pod"))) {
            return;
        }
        steps.act(
                "logs",
                () -> HelmFailure.attempt(() -> {
                            String named = new Resource(YamlText.parse(hook.manifest(), call.context())
                                            .asObject())
                                    .namespace();
                            cluster.client()
                                    .list(
                                            Kinds.POD,
                                            named.isEmpty() ? release.namespace() : named,
                                            isJob ? "job-name=" + hook.name() : "",
                                            isJob ? "" : "metadata.name=" + hook.name())
                                    .forEach(pod -> showLogs(new Pod(pod)));
                        })
                        .ifPresent(
                                failure -> call.log("error outputting logs for hook failure: " + failure.message())));
    }

    private void showLogs(Pod pod) {
        for (Container container : pod.containers()) {
            String log = cluster.log(pod.key(), container.name());
            if (!log.isEmpty()) {
                call.log(log.endsWith("\n") ? log.substring(0, log.length() - 1) : log);
            }
        }
    }

    private ReleaseHook hook(int index) {
        return release.hook(index);
    }
}
