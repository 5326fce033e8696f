package dev.kubesim.engine.controller;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiServer;
import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.apiserver.Component;
import dev.kubesim.engine.kernel.EventType;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Limits;
import dev.kubesim.engine.kernel.MessageKind;
import dev.kubesim.engine.kernel.SystemComponent;
import dev.kubesim.engine.kernel.Timers;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.ObjectKey;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Runs controllers: maps changes to keys, queues each key once, and retries a failed pass with a back-off.
 *
 * <p>Controllers see what users and other controllers write at the same instant, as they have on a real cluster by
 * the time kubectl exits. What kubelets and the scheduler write reaches them a moment later, and so in batches.
 */
public final class ControllerManager {
    private static final long WATCH_DELAY_MILLIS = 20;

    private static final long NANOS_PER_WAKE = 300;

    /** client-go's default controller rate limiter: 5 ms, doubling to 1000 s. */
    private static final long FIRST_RETRY_MILLIS = 5;

    private static final long LAST_RETRY_MILLIS = 1_000_000;
    private static final long RUNAWAY_PAUSE_MILLIS = 1000;

    private record Pass(String controller, ObjectKey key) {}

    private record Running(Controller controller, Api api, Timers<ObjectKey> queue) {}

    private static final class State {
        final SortedMap<String, Integer> failures = new TreeMap<>();
        final Set<Pass> held = new LinkedHashSet<>();
        final SortedMap<String, Integer> passesAtInstant = new TreeMap<>();
        long instant;
    }

    private final Kernel kernel;
    private final ApiServer server;
    private final State state;
    private final SortedMap<String, Running> controllers = new TreeMap<>();

    public ControllerManager(Kernel kernel, ApiServer server) {
        this.kernel = kernel;
        this.server = server;
        this.state = kernel.state("controller-manager", State.class, State::new);
        kernel.outages().onChange(component -> releaseHeld());
        server.onAnyChange(this::noteWrite);
    }

    public void add(Controller controller) {
        String name = controller.name();
        Timers<ObjectKey> queue = kernel.timers(name, ObjectKey.class, key -> run(new Pass(name, key)));
        Component component = Component.controller(name);
        controllers.put(name, new Running(controller, server.client(component), queue));
        for (Watch watch : controller.watches()) {
            Consumer<Change> listener = change -> watch.mapper().map(change, server.store(), key -> {
                kernel.meter().note(NANOS_PER_WAKE);
                queue.setNoLaterThan(
                        key, kernel.now() + (Component.isNodeOrScheduler(change) ? WATCH_DELAY_MILLIS : 0));
                kernel.feed()
                        .message(
                                MessageKind.WATCH,
                                "apiserver",
                                component.place(),
                                () -> change.kind().name() + " " + change.key());
            });
            Kind<?> kind = watch.kind();
            if (kind == null) {
                server.onAnyChange(listener);
            } else {
                server.onChange(kind, listener);
            }
        }
    }

    /** Queues a key for a reason that no change in the store shows. */
    public void enqueue(String controller, ObjectKey key) {
        running(controller).queue().setNoLaterThan(key, kernel.now());
    }

    public List<String> names() {
        return List.copyOf(controllers.keySet());
    }

    /** Whether it has changes that it has not yet acted on, or a pass that failed. */
    public boolean hasWork(String controller) {
        return running(controller).queue().anyDueBy(kernel.now() + WATCH_DELAY_MILLIS)
                || state.held.stream().anyMatch(pass -> pass.controller().equals(controller))
                || !state.failures.subMap(controller + " ", controller + "!").isEmpty();
    }

    private Running running(String controller) {
        return requireNonNull(controllers.get(controller), controller);
    }

    private void run(Pass pass) {
        if (kernel.outages().isStopped(new SystemComponent.Controller(pass.controller()))
                || kernel.outages().isStopped(SystemComponent.Server.API_SERVER)) {
            state.held.add(pass);
            return;
        }
        Running running = running(pass.controller());
        String id = pass.controller() + " " + pass.key();
        Outcome outcome = isRunaway(id)
                ? Outcome.requeueAt(kernel.now() + RUNAWAY_PAUSE_MILLIS)
                : reconcile(running, pass.key(), id);
        if (!outcome.isDone()) {
            running.queue().setNoLaterThan(pass.key(), outcome.requeueAtMillis());
        }
    }

    private Outcome reconcile(Running running, ObjectKey key, String id) {
        try {
            Outcome outcome = running.api()
                    .unlessLong(() -> running.controller().reconcile(key, running.api()))
                    .orElse(Outcome.requeueAt(kernel.now()));
            state.failures.remove(id);
            return outcome;
        } catch (ApiException refusal) {
            int failures = state.failures.merge(id, 1, Integer::sum);
            long delay = Math.min(LAST_RETRY_MILLIS, FIRST_RETRY_MILLIS << Math.min(failures - 1, 20));
            String name = running.controller().name();
            kernel.feed()
                    .emit(
                            EventType.DECISION,
                            null,
                            "Could not sync " + key + ", and will try again in " + delay + " ms: "
                                    + refusal.getMessage(),
                            JsonObject.of(
                                    "component",
                                    name,
                                    "key",
                                    key.toString(),
                                    "failures",
                                    failures,
                                    "retryMillis",
                                    delay));
            return Outcome.requeueAt(kernel.now() + delay);
        }
    }

    /** Two controllers that undo each other's work would otherwise hold the clock still for ever. */
    private boolean isRunaway(String id) {
        if (state.instant != kernel.now()) {
            state.instant = kernel.now();
            state.passesAtInstant.clear();
        }
        return state.passesAtInstant.merge(id, 1, Integer::sum) > Limits.MAX_PASSES_PER_INSTANT;
    }

    /** A user's write starts the count anew: a paused clock may see any number of them. */
    private void noteWrite(Change change) {
        if (!change.writer().startsWith("system:") && !state.passesAtInstant.isEmpty()) {
            state.passesAtInstant.clear();
        }
    }

    private void releaseHeld() {
        state.held.forEach(pass -> enqueue(pass.controller(), pass.key()));
        state.held.clear();
    }
}
