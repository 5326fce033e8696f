package dev.kubesim.engine.controller;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.CommandResult;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.ReplicaSet;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Large sets and Services keep running records, which a fork builds afresh. So the two must agree, and with the Pods. */
final class LargeReplicaSetTest {
    private static final String FIRST = "$(kubectl get pods -l app=web -o name | head -1)";

    private final Simulation straight = Simulation.start(Settings.withSeed(1));
    private Simulation rebuilt = straight.fork();

    @Test
    void countsFollowScalingReleaseAdoptionAndRollouts() {
        run(
                "kubectl create service clusterip web --tcp=80; kubectl create deployment web --image=nginx:1.27 --replicas=110",
                110);
        run("kubectl label node node-1 topology.kubernetes.io/zone=a; kubectl delete " + FIRST, 110);
        run("kubectl delete $(kubectl get endpointslices -l app=web -o name | head -1)", 110);
        run("kubectl label " + FIRST + " app=stray --overwrite", 110);
        run("kubectl label pods -l app=stray app=web --overwrite", 110);
        run("kubectl scale deployment web --replicas=45", 45);
        run("kubectl patch deployment web -p '{\"spec\":{\"minReadySeconds\":1}}'", 45);
        run("kubectl set image deployment/web nginx=nginx:1.28 ", 45);
    }

    private void run(String script, int replicas) {
        for (Simulation simulation : List.of(straight, rebuilt)) {
            CommandResult result = simulation.execute(script);
            assertThat(result.exitCode()).as(result.stderr()).isZero();
        }
        straight.advance(Duration.ofSeconds(15));
        straight.checkInvariants();
        // Soon after each change, controllers act on it. Often that is then the first pass of a fork.
        for (int slice = 0; rebuilt.nowMillis() < straight.nowMillis(); slice++) {
            rebuilt = slice % 8 == 0 ? rebuilt.fork() : rebuilt;
            rebuilt.runUntil(Math.min(rebuilt.nextDueMillis(), straight.nowMillis()), Integer.MAX_VALUE);
        }
        assertThat(rebuilt.stateDigest()).as(script).isEqualTo(straight.stateDigest());
        assertThat(straight.store().list(Kinds.POD))
                .as(script)
                .filteredOn(pod -> pod.labels().string("app").equals("web"))
                .hasSize(replicas)
                .allMatch(Pod::isReady);
        assertThat(straight.store().list(ReplicaSet.KIND).stream()
                        .mapToInt(ReplicaSet::availableReplicas)
                        .sum())
                .as(script)
                .isEqualTo(replicas);
        assertThat(straight.execute(
                                "kubectl get endpointslices -l app=web -o jsonpath='{..addresses[0]}'; echo; kubectl get endpoints web -o jsonpath='{..ip}'")
                        .stdout()
                        .lines())
                .as(script)
                .hasSize(2)
                .allSatisfy(line -> assertThat(line.split(" ")).containsExactlyInAnyOrderElementsOf(addresses()));
    }

    @Test
    void aLargeScaleDownRanksThePodsOnce() {
        CommandResult left = Simulation.start(Settings.withSeed(1)).execute("""
                {
                kubectl cordon node-2 node-3
                kubectl create deployment web --image=nginx:1.27 --replicas=100; kubectl rollout status deployment/web
                kubectl cordon node-1; kubectl uncordon node-2
                kubectl scale deployment web --replicas=190; kubectl rollout status deployment/web
                kubectl scale deployment web --replicas=90; sleep 60
                } > /dev/null
                kubectl get pods --no-headers -o custom-columns=:spec.nodeName | sort -u
                """);

        assertThat(left.stdout()).isEqualTo("node-2\n");
    }

    private List<String> addresses() {
        return straight.store().list(Kinds.POD).stream()
                .filter(pod -> pod.labels().string("app").equals("web"))
                .map(Pod::ip)
                .toList();
    }
}
