package dev.kubesim.engine.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.CommandResult;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.Settings;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** What multiplies the objects of two kinds stops at a limit, says so, and recovers. */
final class GivingUpTest {
    private final Simulation lab = Simulation.start(Settings.withSeed(1));

    @Test
    void theOverviewTheDiagnosisAndTheClientsGiveUpOnTooManyPaths() {
        run("""
                kubectl create deployment web --image=nginx --replicas=30
                kubectl create service clusterip web --tcp=80:80 ⟦--tcp=9#:80 ⟧/100
                for i in {1..9}; do
                  echo "{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: p$i}, spec: {podSelector: {}, ingress: [{}, ⟦{}, ⟧]}}" | kubectl create -f -
                done; sleep 30""");
        for (int client = 0; client < 4; client++) {
            lab.apply(new Input.SetTraffic(Actor.ADMIN, "c" + client, "http://web", 1));
        }
        assertThat(lab.traffic().get(0).string("reason")).isEmpty();
        assertThat(lab.traffic().get(3).string("reason")).contains("gave up following");
        assertThat(lab.overview().objects("services").get(1).string("reason")).contains("gave up trying");
        assertThat(lab.diagnose("", "").objects("causes").get(0).string("reason"))
                .isEqualTo("DiagnosisIncomplete");

        run("kubectl delete networkpolicies --all; sleep 1");
        assertThat(lab.diagnose("", "").bool("healthy")).isTrue();
    }

    @Test
    void theSchedulerGivesUpOnAPreemptionAmongTooManyBudgetsAndTriesAgain() {
        run("""
                kubectl create deployment low --image=nginx --replicas=0; kubectl set resources deployment low --requests=cpu=100m
                kubectl scale deployment low --replicas=90; sleep 30
                for i in {1..20}; do
                  echo "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: b$i}, spec: {selector: {matchExpressions: [{key: a, operator: In, values: [⟦a, ⟧/2]}]}}}" | kubectl create -f -
                done
                kubectl create priorityclass high --value=9
                echo '{apiVersion: v1, kind: Pod, metadata: {name: high}, spec: {priorityClassName: high, containers: [{name: a, image: nginx, resources: {requests: {cpu: 3}}}]}}' | kubectl create -f -
                sleep 0.1""");
        assertThat(run("kubectl get pod high -o jsonpath={..message}")).contains("gave up looking for a node");

        run("kubectl delete poddisruptionbudgets --all");
        lab.advance(Duration.ofMinutes(1));
        assertThat(run("kubectl get pod high -o jsonpath={.status.phase}")).isEqualTo("Running");
    }

    private String run(String script) {
        CommandResult result = lab.execute(Inflation.text(script, 3600));
        assertThat(result.stderr()).isEmpty();
        return result.stdout();
    }
}
