package dev.kubesim.engine.controller.deployment;

import static java.util.Objects.requireNonNullElse;

import dev.kubesim.engine.apiserver.ApiServer;
import dev.kubesim.engine.apiserver.Component;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.kernel.Invariant;
import dev.kubesim.engine.model.Deployment;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.ReplicaSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * No step of a rolling update adds Pods beyond maxSurge or takes available ones beyond maxUnavailable. Failures and
 * users can cross those bounds too, so this judges the controller's writes as they happen rather than the state.
 */
public final class RolloutBounds implements Invariant {
    private final StoreReader store;
    private Optional<String> firstViolation = Optional.empty();

    public RolloutBounds(ApiServer server) {
        this.store = server.store();
        String writer = Component.controller(DeploymentController.NAME).user().name();
        server.onChange(ReplicaSet.KIND, change -> {
            if (firstViolation.isEmpty()
                    && !change.isDeletion()
                    && change.writer().equals(writer)) {
                ReplicaSet after = new ReplicaSet(change.latest());
                ReplicaSet before = new ReplicaSet(
                        requireNonNullElse(change.before(), after.json().with("spec", JsonObject.of("replicas", 0))));
                firstViolation = after.controller()
                        .flatMap(owner -> store.find(Deployment.KIND, new ObjectKey(after.namespace(), owner.name())))
                        .flatMap(deployment -> judge(deployment, before, after));
            }
        });
    }

    private Optional<String> judge(Deployment deployment, ReplicaSet before, ReplicaSet after) {
        if (deployment.isPaused() || !deployment.isRolling()) {
            return Optional.empty();
        }
        List<ReplicaSet> sets = store.ownedBy(deployment, ReplicaSet.KIND);
        // A change of spec.replicas moves the bounds, and following it is no step of the rollout.
        if (sets.stream().anyMatch(set -> set.replicas() > 0 && !isSizedFor(deployment, set))
                || (before.replicas() > 0 && !isSizedFor(deployment, before))) {
            return Optional.empty();
        }
        long total = sets.stream().mapToLong(ReplicaSet::replicas).sum();
        long available = sets.stream().mapToLong(RollingUpdate::healthy).sum();
        String subject = "Deployment " + deployment.key();
        if (after.replicas() > before.replicas() && total > deployment.maxReplicas()) {
            return Optional.of(subject + " grew to " + total + " Pods, above its bound of " + deployment.maxReplicas());
        }
        if (RollingUpdate.healthy(after) < RollingUpdate.healthy(before) && available < deployment.minAvailable()) {
            return Optional.of(subject + " shrank to " + available + " available, below its bound of "
                    + deployment.minAvailable());
        }
        return Optional.empty();
    }

    private static boolean isSizedFor(Deployment deployment, ReplicaSet set) {
        return SetAnnotations.desiredReplicas(set).orElse(deployment.replicas()) == deployment.replicas();
    }

    @Override
    public void check(Consumer<String> violations) {
        firstViolation.ifPresent(violations);
    }
}
