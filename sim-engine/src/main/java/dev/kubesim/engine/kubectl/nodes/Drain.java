package dev.kubesim.engine.kubectl.nodes;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Failure;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Client;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.command.Deletion;
import dev.kubesim.engine.kubectl.command.DryRun;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Durations;
import dev.kubesim.engine.text.GoStrings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code kubectl drain}: cordons the nodes, then empties them one after another. */
public final class Drain implements Verb {
    private static final Kind<Resource> EVICTION = Kind.of("policy/v1", "Eviction", "eviction", true);
    private static final Flag DISABLE_EVICTION =
            Flag.bool("disable-eviction", "Delete the Pods instead, which no disruption budget can stop.");
    private static final long RETRY_MILLIS = 5_000;

    private static final CommandUsage USAGE = CommandUsage.of("drain", "NODE...", "Cordon a node and evict its Pods")
            .withExamples("node-1 --ignore-daemonsets --delete-emptydir-data")
            .completing("nodes")
            .with(DrainPlan.FLAGS)
            .with(
                    DISABLE_EVICTION,
                    Deletion.GRACE_PERIOD,
                    Flags.SELECTOR,
                    Flags.DRY_RUN,
                    Flags.TIMEOUT,
                    Flags.CHUNK_SIZE);

    /**
     * One node being emptied.
     *
     * @param nodes this one and those after it
     * @param toEvict Pods whose eviction has not been granted yet, and is asked for again at {@code retryAtMillis}
     * @param leaving Pods that were evicted and are still there
     * @param undrained nodes that could not be drained, with the lines that say why in {@code reasons}
     */
    @Stored("kubectl-drain")
    record Emptying(
            List<String> nodes,
            List<Victim> toEvict,
            long retryAtMillis,
            List<Victim> leaving,
            List<String> undrained,
            List<String> reasons) {}

    record Victim(ObjectKey key, String uid) {
        String path(String subresource) {
            return Client.path(Kinds.POD, key, subresource);
        }

        String quoted() {
            return "pods/" + GoStrings.quote(key.name()) + " -n " + GoStrings.quote(key.namespace());
        }
    }

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        Emptying phase = invocation.state(Emptying.class).orElseGet(() -> {
            List<Item> nodes = Cordon.nodes(invocation, USAGE);
            invocation.stages().run(nodes, (node, results) -> Cordon.mark(invocation, node, true));
            return begin(invocation, nodes.stream().map(Item::name).toList(), List.of(), List.of());
        });
        while (!phase.nodes().isEmpty()) {
            phase = advance(invocation, phase);
            long deadline = invocation.deadline(Flags.TIMEOUT);
            if (phase.toEvict().isEmpty() && phase.leaving().isEmpty()) {
                invocation.println("node/" + phase.nodes().get(0) + " drained"
                        + invocation.dryRun().suffix());
                phase = begin(
                        invocation, phase.nodes().subList(1, phase.nodes().size()), phase.undrained(), phase.reasons());
            } else if (invocation.context().now() >= deadline) {
                phase = giveUp(invocation, phase, timeouts(invocation, phase));
            } else {
                long poll = invocation.has(DrainPlan.SKIP_WAIT)
                        ? invocation.context().now() + 1000
                        : Long.MAX_VALUE;
                long retry = phase.toEvict().isEmpty() ? poll : phase.retryAtMillis();
                return Step.await(Wait.topic(Kinds.POD.resource()).or(Wait.until(Math.min(deadline, retry))), phase);
            }
        }
        if (!phase.undrained().isEmpty()) {
            throw new Failure(
                    "There are pending nodes to be drained:\n " + String.join("\n ", phase.undrained()) + "\n"
                            + String.join("\n", phase.reasons()),
                    1);
        }
        return invocation.done();
    }

    /** Starts on the first of the nodes that can be drained at all. */
    private static Emptying begin(
            Invocation invocation, List<String> nodes, List<String> undrained, List<String> reasons) {
        Emptying phase = new Emptying(List.copyOf(nodes), List.of(), 0, List.of(), undrained, reasons);
        while (!phase.nodes().isEmpty()) {
            DrainPlan plan = DrainPlan.of(invocation, phase.nodes().get(0));
            if (plan.obstacles().isEmpty()) {
                if (!plan.warnings().isEmpty()) {
                    invocation.remark("Warning: " + String.join("; ", plan.warnings()));
                }
                List<Victim> victims = plan.pods().stream()
                        .map(pod -> new Victim(pod.key(), pod.uid()))
                        .toList();
                return new Emptying(phase.nodes(), victims, 0, List.of(), phase.undrained(), phase.reasons());
            }
            phase = skip(invocation, phase, plan.obstacles());
        }
        return phase;
    }

    private static Emptying giveUp(Invocation invocation, Emptying phase, List<String> reasons) {
        Emptying rest = skip(invocation, phase, reasons);
        return begin(invocation, rest.nodes(), rest.undrained(), rest.reasons());
    }

    private static Emptying skip(Invocation invocation, Emptying phase, List<String> reasons) {
        String node = phase.nodes().get(0);
        invocation.remark("error: unable to drain node " + GoStrings.quote(node) + " due to error: "
                + Failure.joined(reasons) + ", continuing command...");
        return new Emptying(
                List.copyOf(phase.nodes().subList(1, phase.nodes().size())),
                List.of(),
                0,
                List.of(),
                Stream.concat(phase.undrained().stream(), Stream.of(node)).toList(),
                Stream.concat(phase.reasons().stream(), reasons.stream()).toList());
    }

    private static Emptying advance(Invocation invocation, Emptying phase) {
        long now = invocation.context().now();
        boolean isDue = now >= phase.retryAtMillis();
        List<Victim> refused = new ArrayList<>();
        List<Victim> leaving = new ArrayList<>(phase.leaving());
        for (Victim victim : phase.toEvict()) {
            if (!isDue || !evict(invocation, victim)) {
                refused.add(victim);
            } else if (invocation.dryRun() == DryRun.NONE) {
                leaving.add(victim);
            }
        }
        leaving.removeIf(victim -> hasLeft(invocation, victim));
        return new Emptying(
                phase.nodes(),
                refused,
                isDue ? now + RETRY_MILLIS : phase.retryAtMillis(),
                leaving,
                phase.undrained(),
                phase.reasons());
    }

    /** False if a disruption budget says "not now". */
    private static boolean evict(Invocation invocation, Victim victim) {
        JsonObject options = Deletion.options(invocation, invocation.number(Deletion.GRACE_PERIOD));
        if (!invocation.isOn(DISABLE_EVICTION)) {
            invocation.println(
                    "evicting pod " + victim.key() + invocation.dryRun().suffix());
        }
        if (invocation.dryRun() == DryRun.CLIENT) {
            return true;
        }
        try {
            invocation
                    .client()
                    .send(
                            invocation.isOn(DISABLE_EVICTION)
                                    ? invocation
                                            .client()
                                            .request("DELETE", victim.path(""))
                                            .withBody(options)
                                    : invocation
                                            .client()
                                            .request("POST", victim.path("eviction"))
                                            .withBody(EVICTION.newObject(victim.key())
                                                    .with("deleteOptions", options)));
            return true;
        } catch (ApiException e) {
            if (e.code() == 429) {
                invocation.remark("error when evicting " + victim.quoted() + " (will retry after "
                        + Durations.format(RETRY_MILLIS) + "): " + e.getMessage());
            } else if (!e.isNotFound()) {
                throw new BadInputException("error when evicting " + victim.quoted() + ": " + e.getMessage(), e);
            }
            return e.isNotFound();
        }
    }

    private static boolean hasLeft(Invocation invocation, Victim victim) {
        Optional<Pod> pod = invocation
                .client()
                .find(victim.path(""))
                .map(Pod::new)
                .filter(found -> found.uid().equals(victim.uid()));
        if (pod.isEmpty()) {
            invocation.println(
                    "pod/" + victim.key().name() + (invocation.isOn(DISABLE_EVICTION) ? " deleted" : " evicted"));
        }
        return pod.isEmpty() || DrainPlan.isLongGone(invocation, pod.get());
    }

    private static List<String> timeouts(Invocation invocation, Emptying phase) {
        List<String> reasons = new ArrayList<>();
        phase.toEvict()
                .forEach(victim -> reasons.add("error when evicting " + victim.quoted() + ": global timeout reached: "
                        + invocation.text(Flags.TIMEOUT)));
        phase.leaving()
                .forEach(victim -> reasons.add("error when waiting for pod "
                        + GoStrings.quote(victim.key().name()) + " in namespace "
                        + GoStrings.quote(victim.key().namespace()) + " to terminate: context deadline exceeded"));
        invocation.remark("There are pending pods in node "
                + GoStrings.quote(phase.nodes().get(0)) + " when an error occurred: " + Failure.joined(reasons));
        Stream.concat(phase.toEvict().stream(), phase.leaving().stream())
                .forEach(victim -> invocation.remark("pod/" + victim.key().name()));
        return reasons;
    }
}
