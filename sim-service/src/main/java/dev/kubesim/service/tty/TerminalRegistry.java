package dev.kubesim.service.tty;

import dev.kubesim.service.budget.Budget;
import dev.kubesim.service.budget.Payer;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.storage.StoredTab;
import dev.kubesim.service.storage.TabStore;
import dev.kubesim.service.threads.Workers;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** The terminals of the labs that this replica hosts. */
@Component
public final class TerminalRegistry implements DisposableBean {
    final TabWriter writer;

    private final ConcurrentMap<SimulationKey, LabTerminals> labs = new ConcurrentHashMap<>();
    private final TabStore store;
    private final Budget budget;
    private final Workers workers;
    private final long heartbeatNanos;
    private volatile @Nullable Host host;

    /** The way up to the labs' actors. */
    public interface Host {
        /**
         * Runs it in a turn of the lab, which it wakes if need be.
         *
         * @param breaksIn whether it may interrupt a command that keeps the lab busy
         */
        Mono<?> call(SimulationKey key, Consumer<TerminalLink> errand, boolean breaksIn);

        /** Whether the lab is loaded, or being loaded. */
        boolean has(SimulationKey key);
    }

    TerminalRegistry(
            TabStore store, Budget budget, Workers workers, @Value("${kubesim.hosting.heartbeat}") Duration heartbeat) {
        this.store = store;
        this.budget = budget;
        this.workers = workers;
        heartbeatNanos = heartbeat.toNanos();
        writer = new TabWriter(store);
    }

    public void serve(Host actors) {
        host = actors;
    }

    /** For a lab that is being loaded. Unless that is new, it may wait for the database. */
    public LabTerminals open(SimulationKey key, boolean isNew) {
        // Within the map's lock, so that a sweep which has just found the lab unloaded is over.
        LabTerminals known = labs.computeIfPresent(key, (same, terminals) -> terminals);
        if (known != null) {
            return known;
        }
        List<StoredTab> stored = isNew ? List.of() : store.read(key);
        return labs.computeIfAbsent(
                key,
                absent -> new LabTerminals(key, stored, this, budget.open(Payer.ofOutput(key.tenant(), key.name()))));
    }

    /** It neither wakes the lab nor waits for its turn. */
    public <R> Mono<R> reach(SimulationKey key, TerminalCall<R> call) {
        return Mono.fromFuture(() -> {
            LabTerminals lab = labs.get(key);
            if (lab == null) {
                throw moved();
            }
            return CompletableFuture.completedFuture(call).thenComposeAsync(same -> serve(lab, same), lab::execute);
        });
    }

    /**
     * Stores terminals with what is half typed, tells their viewers, and lets go of them. They take no more keys from now on,
     * since a line would wake its lab again.
     *
     * @param unload unloads their labs, which gives them the last of their output
     */
    public CompletableFuture<Void> release(
            Predicate<SimulationKey> chosen, Supplier<CompletableFuture<Void>> unload, RuntimeException toViewers) {
        labs.values().stream().filter(lab -> chosen.test(lab.key)).forEach(lab -> lab.isLeaving = true);
        return unload.get().thenCompose(unloaded -> {
            labs.values().stream().filter(lab -> chosen.test(lab.key)).forEach(lab -> {
                lab.tabs().filter(tab -> !tab.viewers.isEmpty()).forEach(tab -> writer.add(tab, false));
                drop(lab.key, toViewers);
            });
            return writer.flush();
        });
    }

    /** For a lab that has been deleted, or is released. */
    public void drop(SimulationKey key, RuntimeException toViewers) {
        LabTerminals lab = labs.remove(key);
        if (lab != null) {
            lab.held()
                    .forEach(terminal -> terminal.change(() -> {
                        terminal.viewers.dropBacklog();
                        terminal.viewers.end(toViewers);
                    }));
            lab.close();
        }
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void sweep() {
        writer.writeSoon();
        for (LabTerminals lab : labs.values()) {
            List<Terminal> viewed = lab.viewed();
            viewed.stream()
                    .filter(terminal -> terminal.isSweepDue(heartbeatNanos))
                    .forEach(terminal ->
                            lab.execute(() -> terminal.change(() -> terminal.viewers.sweep(heartbeatNanos))));
            if (viewed.isEmpty() && !isLoaded(lab.key)) {
                labs.computeIfPresent(
                        lab.key, (key, same) -> isLoaded(key) || writer.hasAnyOf(same) ? same : gone(same));
            }
        }
    }

    @Override
    public void destroy() {
        writer.close();
    }

    void call(SimulationKey key, Consumer<TerminalLink> errand, boolean breaksIn, Consumer<Throwable> onFailure) {
        Mono.justOrEmpty(host)
                .flatMap(actors -> actors.call(key, errand, breaksIn))
                .subscribe(done -> {}, onFailure);
    }

    void execute(SimulationKey key, long rank, Runnable work) {
        workers.typing.execute(key.tenant(), rank, work);
    }

    boolean isLoaded(SimulationKey key) {
        Host actors = host;
        return actors != null && actors.has(key);
    }

    private static <R> CompletableFuture<R> serve(LabTerminals lab, TerminalCall<R> call) {
        LabTerminals.Seat seat = lab.seat(call.viewer()).orElseThrow(TerminalRegistry::moved);
        return seat.terminal().changeAndGet(() -> TerminalCalls.serve(call, seat));
    }

    private static Problem moved() {
        return Problem.unavailable("the terminal has moved; connect again");
    }

    private static @Nullable LabTerminals gone(LabTerminals lab) {
        lab.close();
        return null;
    }
}
