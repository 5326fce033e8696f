package dev.kubesim.engine.scenario;

import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.apiserver.rest.KubeApiServer;
import dev.kubesim.engine.apiserver.rules.Access;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.Resource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * What has been done through the API since the set-up, whichever client did it and whoever it claimed to be. A student is
 * an administrator, so the objects alone cannot tell a status that is true from one that was typed.
 */
public final class Evidence {
    private static final int MAX_KINDS_OF_REQUEST = 1000;
    private static final int MAX_FORGED_NAMES = 100;

    /** Controllers have made their own statuses from a forged one, and take a moment to make them again. */
    private static final long AFTERMATH_MILLIS = 1000;

    /** Those whose status only the cluster has reason to write, and writes anew each time. */
    private static final List<Kind<?>> REWRITTEN = List.of(
            Kinds.POD,
            Kinds.NODE,
            Kinds.DEPLOYMENT,
            Kinds.REPLICA_SET,
            Kinds.STATEFUL_SET,
            Kinds.DAEMON_SET,
            Kinds.HORIZONTAL_POD_AUTOSCALER,
            Kinds.POD_DISRUPTION_BUDGET,
            Kinds.RESOURCE_QUOTA);

    /** Those for which it goes on from the status that it finds, so that a forgery lasts as long as the object. */
    private static final List<Kind<?>> CONTINUED = List.of(
            Kinds.JOB, Kinds.CRON_JOB, Kinds.PERSISTENT_VOLUME, Kinds.PERSISTENT_VOLUME_CLAIM, Kinds.RESOURCE_CLAIM);

    private static final List<String> KUBELETS_CONDITIONS =
            List.of("Ready", "ContainersReady", "Initialized", "PodScheduled", "PodReadyToStartContainers");

    /** Who takes the step that is under way. */
    public enum Hand {
        PERSON,
        /** A process in a container. */
        WORKLOAD,
        SCENARIO
    }

    /** A status that was written by hand, and when it stops counting; {@link Long#MAX_VALUE} until it is replaced. */
    public record Forgery(String object, long untilMillis) {}

    private static final class State {
        final SortedSet<String> originalUids = new TreeSet<>();
        final SortedMap<String, Integer> requests = new TreeMap<>();
        final SortedSet<String> everForged = new TreeSet<>();
        final SortedMap<String, Long> forgedUntil = new TreeMap<>();
    }

    private final KubeApiServer server;
    private final Supplier<Hand> hand;
    private final Consumer<String> publish;
    private final State state;

    Evidence(Kernel kernel, KubeApiServer server, Supplier<Hand> hand, Consumer<String> publish) {
        this.server = server;
        this.hand = hand;
        this.publish = publish;
        this.state = kernel.stateOutsideDigest("scenario-evidence", State.class, State::new);
    }

    /** The set-up has ended. */
    void begin() {
        Expression.KINDS.stream()
                .filter(kind -> !kind.equals(Kinds.EVENT))
                .forEach(kind -> server.store().list(kind).forEach(object -> state.originalUids.add(object.uid())));
    }

    /** It grows with each write, and with each command that is run in a container. */
    public long requestCount() {
        return state.requests.values().stream().mapToLong(count -> count).sum();
    }

    boolean isEmpty() {
        return state.requests.isEmpty();
    }

    boolean isOriginal(KubeObject object) {
        return state.originalUids.contains(object.uid());
    }

    /** Whether a client, and not a part of the cluster, is making the change that is under way. */
    boolean isByClient() {
        return server.clientWrite().isPresent();
    }

    void noteRequest(Access request) {
        if (hand.get() == Hand.SCENARIO
                || request.resource().isEmpty()
                || request.resource().endsWith("reviews")) {
            return;
        }
        String name = request.verb() + " " + resourceOf(request);
        if (state.requests.size() < MAX_KINDS_OF_REQUEST || state.requests.containsKey(name) || isBuiltIn(request)) {
            state.requests.merge(name, 1, Integer::sum);
        }
        publish.accept(Expression.HISTORY);
        if (request.subresource().equals("exec") && hand.get() == Hand.PERSON) {
            publish.accept(Expression.INTERVENTION);
        }
    }

    private static boolean isBuiltIn(Access request) {
        return Expression.KINDS.stream().anyMatch(kind -> kind.plural().equals(request.resource()));
    }

    static String resourceOf(Access access) {
        return access.resource() + (access.subresource().isEmpty() ? "" : "/" + access.subresource());
    }

    void noteChange(Change change) {
        Optional<Access> request = server.clientWrite().filter(write -> hand.get() != Hand.SCENARIO);
        if (request.filter(write -> write.subresource().equals("status")).isPresent() && isForgery(change)) {
            state.forgedUntil.put(nameOf(change), Long.MAX_VALUE);
            publish.accept(Expression.ATTENTION);
            if (state.everForged.size() < MAX_FORGED_NAMES) {
                state.everForged.add(nameOf(change));
            }
        } else if (!state.forgedUntil.isEmpty()) {
            long now = server.store().now();
            if (state.forgedUntil.getOrDefault(nameOf(change), 0L) == Long.MAX_VALUE
                    && (change.isDeletion() || isOwnersStatus(change))) {
                server.store().meter().note(20L * state.forgedUntil.size());
                state.forgedUntil.values().removeIf(until -> until < now);
                state.forgedUntil.put(nameOf(change), now + AFTERMATH_MILLIS);
                publish.accept(Expression.ATTENTION);
            }
        }
        if (request.isPresent() && hand.get() == Hand.PERSON) {
            publish.accept(Expression.WRITE_BY_HAND);
        }
    }

    private static boolean isForgery(Change change) {
        return (REWRITTEN.contains(change.kind()) || CONTINUED.contains(change.kind()))
                && change.changed(object -> clustersPart(change.kind(), object.object("status")));
    }

    /** A Pod's readiness gates and a node's extended resources are meant to be written from outside. */
    private static JsonObject clustersPart(Kind<?> kind, JsonObject status) {
        if (kind.equals(Kinds.POD)) {
            return status.with(
                    "conditions",
                    status.objects("conditions").stream()
                            .filter(condition -> KUBELETS_CONDITIONS.contains(condition.string("type")))
                            .toList());
        }
        return kind.equals(Kinds.NODE) ? status.without("capacity").without("allocatable") : status;
    }

    /** Others only add to what a kubelet writes. */
    private boolean isOwnersStatus(Change change) {
        boolean isKubelets = change.kind().equals(Kinds.POD) || change.kind().equals(Kinds.NODE);
        return !isByClient()
                && REWRITTEN.contains(change.kind())
                && (!isKubelets || change.writer().startsWith("system:node:"))
                && change.changed(object -> object.object("status"));
    }

    private static String nameOf(Change change) {
        return Expression.singularOf(change.kind()) + "/" + Expression.nameOf(new Resource(change.latest()));
    }

    /** The one that lasts longest. */
    public Optional<Forgery> standingForgery() {
        return state.forgedUntil.entrySet().stream()
                .filter(forged -> forged.getValue() > server.store().now())
                .max(Map.Entry.comparingByValue())
                .map(forged -> new Forgery(forged.getKey(), forged.getValue()));
    }

    JsonObject toJson() {
        return JsonObject.of("requests", state.requests, "forged", state.everForged);
    }
}
