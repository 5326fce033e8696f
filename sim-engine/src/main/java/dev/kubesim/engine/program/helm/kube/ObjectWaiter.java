package dev.kubesim.engine.program.helm.kube;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.WatchPage;
import dev.kubesim.engine.kubectl.client.Client;
import dev.kubesim.engine.model.Deployment;
import dev.kubesim.engine.model.Job;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ReplicaSet;
import dev.kubesim.engine.model.StatefulSet;
import dev.kubesim.engine.model.Workload;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.program.helm.run.HelmSteps;
import dev.kubesim.engine.program.helm.run.StepResult;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Waits for objects to be ready, to end or to be gone. Each wait has the whole timeout. */
public final class ObjectWaiter {
    private static final long POLL_MILLIS = 2000;
    private static final long TIMEOUT_FOR_ZERO_MILLIS = 30_000;
    private static final String TIMED_OUT = "context deadline exceeded";

    public enum Strategy {
        HOOK_ONLY,
        WATCHER,
        LEGACY
    }

    /** @param cancelled what is printed when a signal ends the wait; "" if none does */
    public record Patience(Strategy strategy, long timeoutMillis, String cancelled) {
        public Patience cancellable(String line) {
            return new Patience(strategy, timeoutMillis, line);
        }
    }

    private final HelmClient cluster;
    private final HelmSteps steps;
    private final Context context;
    private final Patience patience;

    public ObjectWaiter(HelmClient cluster, Patience patience) {
        this.cluster = cluster;
        this.steps = cluster.call().steps();
        this.context = cluster.call().context();
        this.patience = patience;
    }

    public void untilReady(String step, List<ReleaseObject> objects, boolean waitsForJobs) {
        if (patience.strategy == Strategy.LEGACY) {
            poll(step, objects, object -> LegacyReadiness.isReady(cluster, object, waitsForJobs));
        } else if (patience.strategy == Strategy.WATCHER) {
            watch(
                    step,
                    objects.stream()
                            .filter(object -> !object.is(Deployment.KIND) || !new Deployment(object.json()).isPaused())
                            .toList(),
                    object -> waitsForJobs && object.is(Job.KIND) ? ending(object) : readiness(object));
        }
    }

    /** For hooks, whatever the strategy. */
    public void untilEnded(String step, List<ReleaseObject> objects) {
        if (patience.strategy != Strategy.LEGACY) {
            watch(step, objects, this::ending);
            return;
        }
        poll(step, objects, object -> {
            Optional<ReleaseObject> live = find(object);
            Readiness readiness = live.map(Readiness::ofHook).orElse(Readiness.CURRENT);
            if (readiness.state() == Readiness.State.FAILED) {
                throw LegacyReadiness.failureOf(cluster.call(), live.orElseThrow());
            }
            return readiness.isSettled();
        });
    }

    public void untilGone(String step, List<ReleaseObject> objects) {
        Predicate<ReleaseObject> isGone = object -> find(object).isEmpty();
        if (patience.strategy == Strategy.LEGACY) {
            poll(step, objects, isGone);
        } else if (patience.strategy == Strategy.WATCHER) {
            steps.act(step, () -> {
                if (!await(objects, isGone)) {
                    throw failure(
                            objects.stream()
                                    .filter(isGone.negate())
                                    .map(object -> describe(object, "still exists", readiness(object))),
                            false);
                }
            });
        }
    }

    private void poll(String step, List<ReleaseObject> objects, Predicate<ReleaseObject> isDone) {
        steps.act(step, () -> {
            if (!await(objects, isDone)) {
                throw new BadInputException(TIMED_OUT);
            }
        });
    }

    /** What has failed is not waited for, but the others still are. */
    private void watch(String step, List<ReleaseObject> objects, Function<ReleaseObject, Readiness> judge) {
        steps.act(step, () -> {
            boolean isInTime = await(objects, object -> judge.apply(object).isSettled());
            List<String> problems = objects.stream()
                    .flatMap(object -> Stream.of(judge.apply(object))
                            .filter(readiness -> readiness.state() != Readiness.State.CURRENT)
                            .map(readiness -> describe(object, "not ready", readiness)))
                    .toList();
            if (!isInTime || !problems.isEmpty()) {
                throw failure(problems.stream(), isInTime);
            }
        });
    }

    private static String describe(ReleaseObject object, String complaint, Readiness readiness) {
        return "resource " + object.kind() + "/" + object.namespace() + "/" + object.name() + " " + complaint + ". "
                + readiness.describe();
    }

    private static BadInputException failure(Stream<String> problems, boolean isInTime) {
        return new BadInputException(Stream.concat(problems, isInTime ? Stream.empty() : Stream.of(TIMED_OUT))
                .collect(Collectors.joining("\n")));
    }

    /** Pauses until all are done at one time, or the time is up. Only the one that held it up is read at each change. */
    private boolean await(List<ReleaseObject> objects, Predicate<ReleaseObject> isDone) {
        JsonObject progress = steps.progress(StepResult.Tree.class)
                .map(tree -> tree.json().asObject())
                .orElseGet(() -> begin(objects));
        if (context.signals().take().isPresent() && !patience.cancelled.isEmpty()) {
            cluster.call().println(patience.cancelled);
            throw new HelmFailure(HelmFailure.Cause.CANCELLED, "context canceled", "");
        }
        long deadline = progress.longInteger("deadline", Long.MAX_VALUE);
        for (int offset = 0; offset < objects.size(); offset++) {
            int index = (progress.integer("index") + offset) % objects.size();
            Optional<Wait> wait = waitFor(objects.get(index), isDone);
            if (wait.isPresent() && context.now() >= deadline) {
                return false;
            } else if (wait.isPresent()) {
                throw steps.pause(
                        wait.get().or(Wait.until(deadline)), new StepResult.Tree(progress.with("index", index)));
            }
        }
        return true;
    }

    private JsonObject begin(List<ReleaseObject> objects) {
        boolean isLegacy = patience.strategy == Strategy.LEGACY;
        if (!isLegacy) {
            requireListable(objects);
        }
        long millis = patience.timeoutMillis == 0 && !isLegacy ? TIMEOUT_FOR_ZERO_MILLIS : patience.timeoutMillis;
        return JsonObject.of("deadline", millis > 0 ? context.now() + millis : null);
    }

    private Optional<Wait> waitFor(ReleaseObject object, Predicate<ReleaseObject> isDone) {
        Wait soon = Wait.until(context.now() + POLL_MILLIS);
        try {
            if (isDone.test(object)) {
                return Optional.empty();
            }
        } catch (ApiException refusal) {
            if (refusal.code() < 500 && refusal.code() != 429) {
                throw refusal;
            }
            return Optional.of(soon);
        }
        if (patience.strategy == Strategy.LEGACY) {
            return Optional.of(soon);
        }
        Wait change = Wait.topic(object.type().resource());
        // These can fail with no change of their own: by the time that passes, or by their Pods.
        boolean mayFailUnseen = object.is(Kinds.POD) || object.is(StatefulSet.KIND) || object.is(ReplicaSet.KIND);
        return Optional.of(mayFailUnseen ? change.or(soon) : change);
    }

    /** The real one watches each kind in its namespace, and gives up if it may not. */
    private void requireListable(List<ReleaseObject> objects) {
        Set<String> seen = new TreeSet<>();
        for (ReleaseObject object : objects) {
            if (seen.add(Client.path(object.type(), object.namespace()))) {
                whyUnlistable(object.type(), object.namespace()).ifPresent(refusal -> {
                    throw new BadInputException("failed to list " + object.fullKind() + ": " + refusal);
                });
            }
        }
    }

    private Optional<String> whyUnlistable(Kind<?> kind, String namespace) {
        try {
            cluster.client()
                    .send(cluster.client().listing(kind, namespace, "", "").withQuery("limit", "1"));
            return Optional.empty();
        } catch (ApiException refusal) {
            return Optional.ofNullable(refusal.code() == 403 ? refusal.getMessage() : null);
        }
    }

    private Optional<ReleaseObject> find(ReleaseObject object) {
        return cluster.client().find(object.path()).map(object::with);
    }

    private Readiness readiness(ReleaseObject object) {
        return find(object).map(this::withItsPods).orElse(Readiness.NOT_FOUND);
    }

    private Readiness withItsPods(ReleaseObject live) {
        Readiness own = Readiness.of(live, context.now());
        boolean ownsPods = live.is(StatefulSet.KIND) || live.is(ReplicaSet.KIND);
        if ((ownsPods || live.is(Deployment.KIND))
                && whyUnlistable(ownsPods ? Kinds.POD : Kinds.REPLICA_SET, live.namespace())
                        .isPresent()) {
            return Readiness.UNKNOWN;
        } else if (!ownsPods || own.state() != Readiness.State.IN_PROGRESS) {
            return own;
        }
        Workload owner = live.is(StatefulSet.KIND) ? new StatefulSet(live.json()) : new ReplicaSet(live.json());
        long failed = LegacyReadiness.selected(cluster, Kinds.POD, owner)
                .filter(pod -> !pod.isTerminating() && !Readiness.crashing(pod).isEmpty())
                .count();
        return failed == 0 ? own : Readiness.failed(failed + " pods have failed");
    }

    /** A Job may be deleted at the instant that it ends, which a watch sees and a later look does not. */
    private Readiness ending(ReleaseObject object) {
        return find(object).or(() -> lastSeen(object)).map(Readiness::ofHook).orElse(Readiness.NOT_FOUND);
    }

    private Optional<ReleaseObject> lastSeen(ReleaseObject object) {
        ApiRequest request = cluster.client()
                .listing(object.type(), object.namespace(), "", "metadata.name=" + object.name())
                .withQuery("resourceVersion", object.resourceVersion());
        for (WatchPage page = cluster.client().watch(request, "");
                ;
                page = cluster.client().watch(request, page.cursor())) {
            Optional<ReleaseObject> ended = page.events().stream()
                    .filter(event -> event.string("type").equals("DELETED"))
                    .map(event -> object.with(event.object("object")))
                    .filter(last -> Readiness.ofHook(last).isSettled())
                    .findFirst();
            if (ended.isPresent() || !page.more()) {
                return ended;
            }
        }
    }
}
