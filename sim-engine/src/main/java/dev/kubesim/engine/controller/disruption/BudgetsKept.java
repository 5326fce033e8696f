package dev.kubesim.engine.controller.disruption;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.apiserver.ApiServer;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.kernel.Invariant;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.PodDisruptionBudget;
import java.util.Optional;
import java.util.function.Consumer;

/** No eviction of a healthy Pod leaves a budget with fewer healthy Pods than it demands. Judged as each one happens. */
public final class BudgetsKept implements Invariant {
    /** A Pod that has only just failed is not yet in the budget's status, and the Eviction API cannot know of it. */
    private static final long NEWS_MILLIS = 2000;

    private final StoreReader store;
    private Optional<String> firstViolation = Optional.empty();

    public BudgetsKept(ApiServer server) {
        this.store = server.store();
        server.onChange(Kinds.POD, change -> {
            if (firstViolation.isEmpty() && !change.isCreation() && isEvicted(new Pod(change.latest()))) {
                Pod before = new Pod(requireNonNull(change.before()));
                if (DisruptionController.isHealthy(before) && new Pod(change.latest()).isTerminating()) {
                    firstViolation = judge(before);
                }
            }
        });
    }

    private static boolean isEvicted(Pod pod) {
        return pod.isTerminating() && pod.disruptionReason().equals("EvictionByEvictionAPI");
    }

    private Optional<String> judge(Pod evicted) {
        for (PodDisruptionBudget budget : store.list(PodDisruptionBudget.KIND, evicted.namespace())) {
            LabelSelector selector = budget.selector();
            if (selector.matches(evicted.labels())) {
                long left = store.select(Kinds.POD, evicted.namespace(), selector).stream()
                        .filter(this::seemsHealthy)
                        .count();
                if (left < budget.desiredHealthy()) {
                    return Optional.of("evicting Pod " + evicted.key() + " left budget " + budget.name() + " with only "
                            + left + " healthy");
                }
            }
        }
        return Optional.empty();
    }

    private boolean seemsHealthy(Pod pod) {
        return !pod.isTerminating()
                && pod.condition("Ready")
                        .filter(ready -> ready.isTrue() || store.now() - ready.lastTransitionMillis() < NEWS_MILLIS)
                        .isPresent();
    }

    @Override
    public void check(Consumer<String> violations) {
        firstViolation.ifPresent(violations);
    }
}
