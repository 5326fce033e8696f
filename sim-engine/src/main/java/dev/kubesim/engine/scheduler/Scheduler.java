package dev.kubesim.engine.scheduler;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiServer;
import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.apiserver.Component;
import dev.kubesim.engine.kernel.EventType;
import dev.kubesim.engine.kernel.Invariant;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.MessageKind;
import dev.kubesim.engine.kernel.ObjectRef;
import dev.kubesim.engine.kernel.SystemComponent;
import dev.kubesim.engine.kernel.Timers;
import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.scheduler.framework.Changes;
import dev.kubesim.engine.scheduler.framework.ClusterView;
import dev.kubesim.engine.scheduler.framework.FilterPlugin;
import dev.kubesim.engine.scheduler.framework.NodeInfo;
import dev.kubesim.engine.scheduler.framework.PodInfo;
import dev.kubesim.engine.scheduler.plugins.Plugins;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gives each waiting Pod a node, one Pod to a step. */
public final class Scheduler {
    static final String NAME = "default-scheduler";

    /** Stands for the plugins in the queue while there is no node for them to judge. */
    private static final String NO_NODES = "NoNodes";

    private static final String CYCLE = "cycle";

    private static final class State {
        /** Where the next search starts, so that on a large cluster every node gets its turn. */
        int nextStart;
    }

    private final Kernel kernel;
    private final Api api;
    private final List<FilterPlugin> plugins;
    private final State state;
    private final Timers<String> cycle;
    private final ClusterView cluster;
    private final Nominations nominations = new Nominations();
    private final SchedulingQueue queue;
    private final Binder binder;

    /** The extra filters run after the default ones. */
    public Scheduler(Kernel kernel, ApiServer server, List<FilterPlugin> extraFilters) {
        this.kernel = kernel;
        api = server.client(Component.SCHEDULER);
        plugins = ImmutableList.copyOf(Iterables.concat(Plugins.FILTERS, extraFilters));
        state = kernel.state("scheduler", State.class, State::new);
        cycle = kernel.timers("scheduler", String.class, unused -> runCycle());
        cluster = new ClusterView(server.store());
        queue = new SchedulingQueue(kernel, this::cycleSoon);
        binder = new Binder(kernel, api, cluster, plugins, this::fail);
        api.list(Kinds.NODE).forEach(node -> cluster.setNode(node.name(), node));
        api.list(Kinds.POD).forEach(this::count);
        server.onAnyChange(this::observe);
        kernel.outages().onChange(component -> resume());
    }

    static boolean isStopped(Kernel kernel) {
        return kernel.outages().isStopped(SystemComponent.Server.SCHEDULER)
                || kernel.outages().isStopped(SystemComponent.Server.API_SERVER);
    }

    /** Why a Pod that has no node has none. This changes nothing. */
    public Explanation explain(Pod pod) {
        String schedulerName = pod.spec().string("schedulerName", NAME);
        List<String> gates = Lists.transform(pod.spec().objects("schedulingGates"), gate -> gate.string("name"));
        Optional<String> held = binder.nodeHeldFor(pod.key());
        if (!gates.isEmpty()) {
            return Explanation.of(
                    "SchedulingGated", "The Pod is not tried until its scheduling gates are removed: " + gates);
        } else if (!schedulerName.equals(NAME)) {
            return Explanation.of(
                    "OtherScheduler",
                    "The Pod waits for the scheduler \"" + schedulerName + "\", or for a Binding made by hand");
        } else if (isStopped(kernel)) {
            return Explanation.of("SchedulerStopped", "The scheduler is not running, or cannot reach the API server");
        } else if (held.isPresent()) {
            return Explanation.of(
                    "WaitingToBind", "The Pod has been given " + held.get() + ", and waits for its volumes or devices");
        }
        return plugins.stream()
                .flatMap(plugin -> plugin.gate(pod, api).stream())
                .findFirst()
                .map(why -> Explanation.of("SchedulingGated", why))
                .orElseGet(() -> explainFit(pod));
    }

    private Explanation explainFit(Pod pod) {
        Search search = Search.exhaustive(new Filters(PodInfo.of(pod), plugins, cluster, nominations), cluster);
        List<String> fitting = search.feasible().stream().map(NodeInfo::name).toList();
        List<NodeVerdict> refusals =
                search.refusals().stream().map(NodeVerdict::of).toList();
        return fitting.isEmpty()
                ? new Explanation(reasonFor(search), search.failure(), fitting, refusals)
                : new Explanation(
                        "Fits", fitting.size() + "/" + search.nodeCount() + " nodes are available", fitting, refusals);
    }

    private static String reasonFor(Search search) {
        return search.endedInError() ? "SchedulerError" : "Unschedulable";
    }

    /** Every waiting Pod is queued, and the running sums equal sums made afresh. */
    public Invariant bookkeeping() {
        return violations -> {
            for (Pod pod : api.podsOn("")) {
                if (isWaiting(pod) && !queue.contains(pod.key())) {
                    violations.accept("Pod " + pod.key() + " waits for a node, but is not in the scheduler's queue");
                }
            }
            for (NodeInfo node : cluster.nodes()) {
                long counted =
                        node.pods().stream().filter(pod -> pod.pod().isBound()).count();
                long bound = api.podsOn(node.name()).stream()
                        .filter(pod -> !pod.isFinished())
                        .count();
                if (counted != bound || !node.copy().requested().equals(node.requested())) {
                    violations.accept("the scheduler's sums for " + node.name() + " differ from its Pods");
                }
            }
        };
    }

    private static boolean isWaiting(Pod pod) {
        return !pod.isBound()
                && pod.isActive()
                && pod.spec().string("schedulerName", NAME).equals(NAME)
                && pod.spec().array("schedulingGates").isEmpty();
    }

    private void observe(Change change) {
        JsonObject after = change.after();
        if (change.kind().equals(Kinds.POD)) {
            observePod(change);
        } else if (change.kind().equals(Kinds.NODE)) {
            cluster.setNode(change.key().name(), after == null ? null : new Node(after));
            if (change.isCreation()) {
                queue.blockedBy(NO_NODES).forEach(queue::wake);
            }
        }
        binder.recheck(change);
        wakeThoseHelpedBy(change);
    }

    private void observePod(Change change) {
        JsonObject before = change.before();
        Pod pod = new Pod(change.latest());
        if (before != null) {
            nominations.remove(new Pod(before));
        }
        if (change.isDeletion() || !isWaiting(pod)) {
            queue.remove(pod.key());
            if (!pod.isBound()) {
                releasePlace(pod);
            }
            binder.forget(pod.key());
        } else if (before == null || !PodInfo.countsTheSame(new Pod(before), pod) || lostNomination(change)) {
            kernel.feed().message(MessageKind.WATCH, "apiserver", "scheduler", () -> "Pod " + pod.key());
            queue.offer(pod);
        }
        if (change.isDeletion()) {
            cluster.unplace(pod.key());
        } else {
            count(pod);
        }
    }

    private static boolean lostNomination(Change change) {
        return Changes.podLeft(change)
                && new Pod(change.latest()).nominatedNode().isEmpty();
    }

    private void count(Pod pod) {
        String node = binder.nodeHeldFor(pod.key()).orElse(pod.nodeName());
        if (!node.isEmpty() && !pod.isFinished()) {
            cluster.place(pod, node);
            return;
        }
        cluster.unplace(pod.key());
        if (isWaiting(pod)) {
            nominations.add(pod);
        }
    }

    /** No change in the store shows that a held place is free again, so the plugins are told of a Pod leaving it. */
    private void releasePlace(Pod pod) {
        binder.nodeHeldFor(pod.key()).ifPresent(node -> {
            binder.forget(pod.key());
            count(pod);
            wakeThoseHelpedBy(new Change(
                    Kinds.POD,
                    pod.key(),
                    0,
                    pod.json().update("spec", spec -> spec.with("nodeName", node)),
                    null,
                    NAME));
        });
    }

    private void wakeThoseHelpedBy(Change change) {
        if (!queue.isAnyBlocked()) {
            return;
        }
        for (FilterPlugin plugin : plugins) {
            if (queue.isAnyBlockedBy(plugin.name()) && plugin.isRelevant(change)) {
                for (ObjectKey key : queue.blockedBy(plugin.name())) {
                    if (api.find(Kinds.POD, key)
                            .filter(pod -> mayHelp(plugin, change, pod))
                            .isPresent()) {
                        queue.wake(key);
                    }
                }
            }
        }
    }

    private boolean mayHelp(FilterPlugin plugin, Change change, Pod pod) {
        kernel.meter().note(200 + 30 * pod.spec().get("affinity").valueCount());
        return plugin.mayHelp(change, pod);
    }

    private void resume() {
        if (!isStopped(kernel)) {
            binder.recheckAll();
            if (queue.hasActive()) {
                cycleSoon();
            }
        }
    }

    private void cycleSoon() {
        cycle.setNoLaterThan(CYCLE, kernel.now() + SchedulingQueue.LATENCY_MILLIS);
    }

    private void runCycle() {
        if (isStopped(kernel) || !queue.hasActive()) {
            return;
        }
        Pod pod = api.find(Kinds.POD, queue.takeNext()).orElseThrow();
        boolean more = queue.hasActive();
        try {
            plugins.stream()
                    .filter(plugin -> plugin.gate(pod, api).isPresent())
                    .findFirst()
                    .ifPresentOrElse(plugin -> queue.gate(pod.key(), plugin.name()), () -> attemptWithinLimit(pod));
        } catch (ApiException refusal) {
            // An admission policy can refuse the scheduler's writes as it can anyone's.
            api.decide(pod, "Could not finish scheduling " + pod.key() + ": " + refusal.getMessage(), JsonObject.EMPTY);
            if (queue.contains(pod.key())) {
                queue.backOff(pod.key());
            }
        }
        if (more) {
            cycle.setAt(CYCLE, kernel.now());
        }
    }

    private void attemptWithinLimit(Pod pod) {
        try {
            api.limited(() -> {
                attempt(pod);
                return pod;
            });
        } catch (Work.Exceeded e) {
            fail(pod, "KubeSim gave up looking for a node: " + e.getMessage());
        }
    }

    private void attempt(Pod pod) {
        Filters filters = new Filters(PodInfo.of(pod), plugins, cluster, nominations);
        Search search = Search.sample(filters, cluster, state.nextStart);
        state.nextStart = (state.nextStart + search.visited()) % Math.max(1, search.nodeCount());
        AttemptReport report = new AttemptReport(pod, queue.countAttempt(pod.key()), search);
        if (search.feasible().isEmpty()) {
            noFit(filters, search, report);
            return;
        }
        Ranking ranking = new Ranking(filters.pod(), search.feasible(), Plugins.SCORES, cluster);
        int[] leaders = ranking.leaders();
        int winner = leaders[
                leaders.length == 1 ? 0 : kernel.random("scheduler-ties").nextInt(leaders.length)];
        report.placed(ranking, winner, leaders.length, kernel.feed());
        binder.start(filters, ranking.node(winner));
    }

    private void noFit(Filters filters, Search search, AttemptReport report) {
        Pod pod = filters.pod().pod();
        // Blocked first, so that what the rest of this attempt frees can wake the Pod.
        queue.block(pod.key(), search.nodeCount() == 0 ? List.of(NO_NODES) : search.refusingPlugins());
        String message = search.failure();
        String nominated = pod.nominatedNode();
        Optional<Preemption.Candidate> candidate = Optional.empty();
        if (search.endedInError()) {
            filters.afterError(api);
        } else if (filters.isRejectedEarly()) {
            // In 1.34 the DynamicResources plugin then misses its own state, says so, and preemption is not reached.
            message += search.nodeCount() > 0 ? " not found" : "";
        } else if (search.nodeCount() > 0) {
            List<String> parts = new ArrayList<>(filters.afterNoFit(api));
            Preemption.Result preemption =
                    new Preemption(filters, cluster).find(search, kernel.random("scheduler-preemption"));
            parts.add(preemption.message());
            candidate = preemption.candidate();
            nominated = preemption.nominatedNode();
            message += candidate.isPresent() ? "" : " " + String.join(", ", parts);
        }
        candidate.ifPresent(report::preempting);
        report.emit(
                search.endedInError() ? "error" : candidate.isPresent() ? "preempting" : "unschedulable",
                message,
                kernel.feed());
        markUnscheduled(pod, reasonFor(search), message, nominated);
        candidate.ifPresent(chosen -> Evictions.makeRoom(pod, chosen, nominations, api));
    }

    private void fail(Pod pod, String message) {
        releasePlace(pod);
        queue.backOff(pod.key());
        kernel.feed().emit(EventType.SCHEDULING, ObjectRef.to(pod), message, JsonObject.of("result", "error"));
        try {
            markUnscheduled(pod, "SchedulerError", message, "");
        } catch (ApiException refusal) {
            api.decide(
                    pod, "Could not update the status of " + pod.key() + ": " + refusal.getMessage(), JsonObject.EMPTY);
        }
    }

    private void markUnscheduled(Pod pod, String reason, String message, String nominatedNode) {
        api.recordWarning(pod, "FailedScheduling", message);
        JsonObject status = Evictions.statusWith(
                        pod, Condition.of("PodScheduled", false, reason, message), kernel.now())
                .withUnlessEmpty("nominatedNodeName", nominatedNode);
        if (!status.equals(pod.status())) {
            api.updateStatus(Kinds.POD, pod, status);
        }
    }
}
