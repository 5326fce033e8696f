package dev.kubesim.engine.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.EventType;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.kernel.SimulationEvent;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each fault says that it did, and how long it stays listed. */
final class FaultEffectsTest {
    private static final String CLUSTER = """
            set -e
            kubectl apply -f - <<EOF
            apiVersion: apps/v1
            kind: StatefulSet
            metadata: {name: db}
            spec:
              replicas: 2
              selector: {matchLabels: {app: db}}
              template:
                metadata: {labels: {app: db}}
                spec:
                  containers:
                    - name: main
                      image: nginx:1.27
                      readinessProbe: {tcpSocket: {port: 80}}
                      livenessProbe: {tcpSocket: {port: 80}}
            ---
            apiVersion: draforge.oaslananka/v1alpha1
            kind: SimulatedDevicePool
            metadata: {name: gpus}
            spec: {driverName: gpu.example.com, deviceType: gpu, deviceCount: 1, targetNodes: [node-1]}
            EOF
            kubectl run plain --image=nginx:1.27
            kubectl run typo --image=ngnix:0
            kubectl run once --image=busybox --restart=Never -- sleep 300
            sleep 60
            """;
    private static final Simulation START = start();

    private final Simulation lab = START.fork();

    private static Simulation start() {
        Simulation simulation = Simulation.start(Settings.withSeed(7));
        assertThat(simulation.execute(CLUSTER).stderr()).isEmpty();
        return simulation;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            node-kill, target: {node: node-2}                   | is already off
            node-partition, target: {node: node-2}              | already has this fault
            node-memory-pressure, target: {node: node-2}        | already has this fault
            node-disk-pressure, target: {node: node-2}          | already has this fault
            liveness-fail, target: {pod: db-0}                  | already has this fault
            readiness-fail, target: {pod: db-0}                 | already has this fault
            container-crash, target: {pod: plain}               | plain
            network-partition, target: {pod: plain}             | already cut off
            dns-outage                                          | coredns is already stopped
            registry-outage                                     | registry is already stopped
            component-stop                                      | scheduler is already stopped
            device-health                                       | already in the mode unhealthy
            device-plugin-fail, target: {node: node-1}          | already fail
            """)
    void theSecondOfTwoChangesNothing(String fault, String reason) {
        assertThat(inject(fault).bool("changed")).isTrue();
        expectNoChange(fault, reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            node-restore                                        | no node has               | false
            node-restore, target: {node: node-2}                | node-2 has no             | false
            container-crash, target: {pod: typo}                | no running container      | false
            liveness-fail, target: {pod: plain}                 | has no livenessProbe      | false
            readiness-fail, target: {pod: plain}                | has no readinessProbe     | false
            load-calm                                           | no load-spike             | false
            memory-fill, target: {pod: typo}                    | no running container      | true
            memory-leak, target: {pod: typo}                    | no running container      | true
            cpu-burn, target: {pod: typo}                       | no running container      | true
            network-delay, target: {selector: app=none}         | no Pod matches            | true
            network-loss, target: {selector: app=none}          | no Pod matches            | true
            network-partition, to: {selector: app=none}         | no Pod matches            | true
            load-spike                                          | no steady traffic         | true
            load-stop                                           | no steady traffic         | true
            device-health, health: healthy                      | already in the mode       | true
            device-plugin-fail, target: {node: node-2}          | has no devices            | true
            """)
    void oneWithNothingToActOnLastsOnlyIfItMayYetAct(String fault, String reason, boolean lasts) {
        assertThat(expectNoChange(fault, reason).bool("active")).isEqualTo(lasts);
        assertThat(lab.faults()).hasSize(lasts ? 1 : 0);
    }

    @Test
    void loadIsJudgedByTheClientsRates() {
        lab.apply(new Input.SetTraffic(Actor.ADMIN, "visitors", "http://web", 10));
        assertThat(inject("load-stop").bool("changed")).isTrue();
        expectNoChange("load-spike", "stays as it was");
        assertThat(inject("load-calm").bool("changed")).isTrue();
        assertThat(inject("load-spike").bool("changed")).isTrue();
    }

    @Test
    void theSeedPicksAVictimThatItCanHarm() {
        List<JsonObject> probes = List.of(inject("readiness-fail"), inject("readiness-fail"));
        assertThat(probes).flatMap(FaultEffectsTest::victims).containsExactlyInAnyOrder("db-0", "db-1");
        List<JsonObject> kills = List.of(inject("node-kill"), inject("node-kill"), inject("node-kill"));
        assertThat(kills).flatMap(FaultEffectsTest::victims).containsExactlyInAnyOrder("node-1", "node-2", "node-3");
        expectNoChange("node-kill", "is already off");
        assertThat(inject("node-restore").bool("changed")).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            container-crash, durationSeconds: 999, target: {pod: db-0} | kubectl delete pod db-0
            liveness-fail, target: {pod: db-0}                  | kubectl delete pod db-0
            readiness-fail, target: {pod: db-0}                 | kubectl delete pod db-0 --force
            memory-fill, mebibytes: 1, target: {pod: plain}     | kubectl delete pod plain
            memory-leak, target: {selector: app=db}             | kubectl delete statefulset db
            cpu-burn, target: {pod: once}                       | sleep 300
            network-delay, target: {pod: db-0}                  | kubectl delete pod db-0
            network-loss, target: {selector: app=db, count: 2}  | kubectl delete pod db-0 db-1
            network-partition, target: {pod: db-0}              | kubectl delete pod db-0
            network-partition, target: {pod: db-0}, to: {pod: plain} | kubectl delete pod plain
            device-health                                       | kubectl delete simulateddevicepool gpus
            """)
    void aFaultEndsWithWhatItActedOn(String fault, String command) {
        assertThat(inject(fault).bool("changed")).isTrue();
        assertThat(lab.faults()).hasSize(1);
        lab.execute(command + "; sleep 40");
        assertThat(lab.faults()).isEmpty();
        assertThat(chaosEvents()).last().asString().contains(" ended with ");
    }

    @Test
    void aFaultEndsWithItsClientOrItsPassingNode() {
        lab.apply(new Input.SetTraffic(Actor.ADMIN, "visitors", "http://web", 10));
        inject("load-spike, traffic: visitors");
        inject("node-add, target: {node: spot}, durationSeconds: 30");
        inject("node-partition, target: {node: spot}");
        inject("network-delay, target: {node: spot}");
        lab.apply(new Input.RemoveTraffic(Actor.ADMIN, "visitors"));
        lab.advance(Duration.ofSeconds(29));
        assertThat(lab.faults())
                .map(fault -> fault.string("type"))
                .containsExactly("node-add", "node-partition", "network-delay");
        lab.advance(Duration.ofSeconds(1));
        assertThat(lab.faults()).isEmpty();
    }

    @Test
    void aFaultOnSeveralPodsSparesTheSuccessorOfOneThatIsGone() {
        inject("network-loss, percent: 100, target: {selector: app=db, count: 2}");
        inject("cpu-burn, target: {selector: app=db}");
        inject("network-delay, delayMillis: 1, target: {selector: app=db}");
        lab.execute("kubectl delete pod db-0; sleep 40");

        assertThat(lab.faults())
                .map(FaultEffectsTest::victims)
                .containsOnly(List.of("db-1"))
                .hasSize(3);
        String reach =
                "kubectl exec plain -- curl -s -m 2 -o /dev/null $(kubectl get pod %s -o jsonpath={.status.podIP})";
        assertThat(lab.execute(reach.replace("%s", "db-0")).exitCode()).isZero();
        assertThat(lab.execute(reach.replace("%s", "db-1")).exitCode()).isNotZero();
        lab.execute("kubectl delete statefulset db; sleep 40");
        assertThat(lab.faults()).map(fault -> fault.string("type")).containsExactly("network-delay");
    }

    private JsonObject expectNoChange(String fault, String reason) {
        lab.drainEvents();
        JsonObject answer = inject(fault);
        assertThat(answer.bool("changed")).isFalse();
        assertThat(answer.strings("warnings")).singleElement().asString().contains(reason);
        assertThat(chaosEvents().get(0)).contains("changed nothing", reason).doesNotContain("Injected");
        return answer;
    }

    private JsonObject inject(String fault) {
        JsonObject answer = lab.apply(new Input.InjectFault(
                Actor.ADMIN, YamlText.parse("{type: " + fault + "}").asObject()));
        lab.advance(Duration.ZERO);
        return answer;
    }

    private List<String> chaosEvents() {
        return lab.drainEvents().stream()
                .filter(event -> event.type() == EventType.CHAOS)
                .map(SimulationEvent::message)
                .toList();
    }

    private static List<String> victims(JsonObject fault) {
        return fault.objects("affected").stream().map(ref -> ref.string("name")).toList();
    }
}
