package dev.kubesim.engine.referee;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.scenario.ScenarioReader;
import dev.kubesim.engine.text.Bytes;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What checks read of containers and deletions follows what happens, however it was written. */
final class FactsTest {
    private static final String SCENARIO = """
            title: Facts
            setup: |
              kubectl create deployment web --image=nginx:1.27-alpine --replicas=2
              kubectl expose deployment web --port=80
              kubectl rollout status deployment/web
            objectives:
              - {id: a, title: A, holdSeconds: 40, checks: [{cel: "%s"}], solution: "true"}
            """;

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            true  ; true ; running['deployment/web'].all(c, c.image == 'docker.io/library/nginx' && c.version.startsWith('1.27') && 'nginx' in c.programs && c.ports == [80] && c.ready)
            true  ; true ; serving['web:80'].map(c, c.workload) == ['deployment/web', 'deployment/web']
            true  ; kubectl create cm a --from-literal=A=b && kubectl set env deploy/web --from=cm/a ; running['deployment/web'].all(c, c.env.A == 'b')
            true  ; kubectl set resources deploy/web --limits=cpu=0.5,memory=1Gi ; running['deployment/web'].all(c, c.cpuRequest == 500 && c.memoryLimit == 1073741824)
            true  ; kubectl run idle --image=nginx -l app=web -- sleep 999 ; running['pod/idle'][0].programs == [] && serving['web:80'].size() == 2
            true  ; kubectl run other --image=httpd -l app=web ; serving['web:80'].exists(c, c.workload == 'pod/other')
            true  ; kubectl patch service web -p '{"spec":{"sessionAffinity":"ClientIP"}}' ; service.web.spec.sessionAffinity == 'ClientIP' && serving['web:80'].size() == 2
            true  ; kubectl create ns shop && kubectl -n shop run a --image=nginx --port=80 --expose ; serving['shop/a:80'] == running['shop/pod/a']
            false ; kubectl run a --image=nginx:none && kubectl patch pod a --subresource=status -p '{"status":{"phase":"Running"}}' ; 'pod/a' in running
            true  ; kubectl delete pods --all ; history.deletedPods.map(p, p.workload) == ['deployment/web', 'deployment/web']
            true  ; kubectl drain node-1 node-2 node-3 ; history.deletedPods.exists(p, p.ready)
            true  ; true ; objects['deployments.apps'].size() == 1 && objects.pods.size() == 2 && !('backups.example.com' in objects)
            false ; kubectl scale deploy/web --replicas=0 ; history.deletedPods.size() > 0
            """)
    void aFactFollowsTheCluster(boolean holds, String script, String expression) {
        RefereedLab<Simulation> lab = RefereedLab.start(
                ScenarioReader.read(Bytes.utf8(SCENARIO.formatted(expression))), 1, Simulation::start);
        assertThat(lab.execute(script).exitCode()).isZero();
        lab.advance(Duration.ofSeconds(90));
        assertThat(lab.referee().progress().isComplete()).isEqualTo(holds);
    }
}
