package dev.kubesim.engine.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.cel.Fields;
import dev.kubesim.engine.referee.RefereedLab;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A field that cannot exist is refused with its line, and nothing that can exist is. */
final class MisspeltFieldsTest {
    private static Bytes fileWith(String expression) {
        return Bytes.utf8("""
                title: Spelling
                variables: {fault: {oneOf: [{port: 1}]}}
                setup: |
                  kubectl create deployment web --image=nginx:1.27 --port=80 --replicas=2
                  kubectl expose deployment web
                  kubectl create rolebinding see --clusterrole=view --serviceaccount=default:default
                  kubectl rollout status deployment/web
                traffic: {visitors: {url: "http://web/", requestsPerSecond: 1}}
                objectives:
                  - id: one
                    title: One
                    solution: "true"
                    checks:
                      - cel: |
                          1 == 1 &&
                          EXPRESSION
                """.replace("EXPRESSION", expression));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            deployment.web.status.readyReplica == 3                      | deployment.web.status has no field "readyReplica"; did you mean "readyReplicas"?
            deployment['shop/web'].spec['replica'] == 3                  | deployment['shop/web'].spec has no field "replica"; did you mean "replicas"?
            has(deployment.web.spec.Paused)                              | deployment.web.spec has no field "Paused"; did you mean "paused"?
            deployment.web.?status.?redy.orValue(0) == 1                 | deployment.web.?status has no field "redy"
            pods.all(p, p.status.phaze == 'Running')                     | p.status has no field "phaze"; did you mean "phase"?
            pods.exists(p, p.spec.containers.all(c, has(c.readyness)))   | c has no field "readyness"
            pods.filter(p, true).map(p, p.spec).exists(s, s.node == 'a') | s has no field "node"
            pods[0].spec.containers[0].imag == 'a'                       | pods[...].spec.containers[...] has no field "imag"; did you mean "image"?
            pods[0].spec.containers.image == 'a'                         | pods[...].spec.containers has no field "image"
            pod.exists(name, pod[name].spek == 1)                        | pod[...] has no field "spek"
            pod.all(name, p, p.spek == 1)                                | p has no field "spek"
            cel.bind(s, service.web.spec, s.port == 80)                  | s has no field "port"; did you mean "ports"?
            (true ? pods : pods).all(p, p.x == 1)                        | p has no field "x"; its fields are apiVersion, kind, metadata, spec, status
            (deployments + statefulsets).all(w, w.spec.replica == 1)     | w.spec has no field "replica"
            [node['node-1']].all(n, n.spec.unschedulabel)                | n.spec has no field "unschedulabel"
            pods.sortBy(p, p.metadata.name)[0].stats == 1                | (...)[...] has no field "stats"
            'nodeSelecter' in pod.a.spec                                 | pod.a.spec has no field "nodeSelecter"
            pod.a.spec.nodeName.name == 'a'                              | pod.a.spec.nodeName has no field "name"
            objects['ingressclasses.networking.k8s.io'][0].spec.x == 1   | objects['ingressclasses.networking.k8s.io'][...].spec has no field "x"
            objects.deployments.size() == 1                              | objects has no field "deployments"; did you mean "deployments.apps"?
            traffic.visitors.succesRate == 1.0                           | traffic.visitors has no field "succesRate"; did you mean "successRate"?
            health.web.reachible                                         | health.web has no field "reachible"; did you mean "reachable"?
            'a' in history.incident                                      | history has no field "incident"; did you mean "incidents"?
            history.commands.exists(c, c.exitcode == 0)                  | c has no field "exitcode"; did you mean "exitCode"?
            running['deployment/web'].all(c, c.memorylimit > 0)          | c has no field "memorylimit"
            podsOf.deployment.web.all(p, p.spec.nodename == 'a')         | p.spec has no field "nodename"
            grants.default.all(g, g.verbs == 'get')                      | g has no field "verbs"
            variables.fault.prot == 1                                    | variables.fault has no field "prot"
            """)
    void itIsRefusedAtItsOwnLineUnlessItWasStored(String expression, String message) {
        assertThatThrownBy(() -> ScenarioReader.read(fileWith(expression)))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("line 16: objectives[0].checks[0].cel: " + message);
        assertThat(ScenarioReader.readStored(fileWith(expression)).objectives()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "configmap.a.data.anything == pod.a.metadata.labels.whatever + node.a.status.capacity['example.com/gpu']",
                "(deployments + statefulsets).all(w, has(w.spec.strategy) || has(w.spec.updateStrategy))",
                "deployment.all(name, name.startsWith('a')) && 'web' in deployment && 'x' in pod.a.metadata.labels",
                "objects['backups.example.com'].all(b, b.spec.anything.goes)",
                "pods.map(p, {'at': p.spec.nodeName}).all(row, row.at == 'a')",
                "[1].all(pods, pods > 0) && [{'own': 1}].all(deployment, deployment.own == 1)",
                "pods.map(p, p.spec.containers).flatten().all(c, c.image != '')",
                "pod.a.spec.?nodeSelector.orValue({}).disk == 'ssd' && [].all(p, p.any)",
                "pod.a.?spec.optMap(s, s.nodeName).orValue('') == pods.first().value().spec.nodeName",
                "horizontalpodautoscalers.all(h, h.status.currentMetrics[0].resource.current.averageUtilization > 0)",
                "history.events.Killing > 0 && manifests['a.yaml'][0].anything == events[0].involvedObject.name",
                "pod.a.metadata.managedFields[0].fieldsV1['f:spec'].x == variables.fault.port"
            })
    void whatCanExistPasses(String expression) {
        assertThat(ScenarioReader.read(fileWith(expression)).objectives()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            incidents: [{id: a, message: m, when: pod.a.x}]         | incidents[0].when
            constraints: [{id: a, title: A, cost: 1, cel: pod.a.x}] | constraints[0].cel
            """)
    void everyExpressionOfAFileIsRead(String line, String path) {
        assertThatThrownBy(() -> ScenarioReader.read(Bytes.utf8(fileWith("true").text() + line)))
                .hasMessageStartingWith("line 17: " + path + ": pod.a has no field");
    }

    /** Whoever gives a fact another field must list it, or no check could read it. */
    @Test
    void everyFieldThatALabShowsIsKnown() {
        RefereedLab<Simulation> lab = RefereedLab.start(ScenarioReader.read(fileWith("false")), 1, Simulation::start);
        lab.execute("kubectl delete $(kubectl get pods -o name | head -n 1)");
        lab.advance(Duration.ofMinutes(1));
        Facts facts = lab.simulation().backstage().facts();
        JsonObject shown = JsonObject.of(
                        "health",
                        facts.health().get(),
                        "traffic",
                        facts.traffic().get())
                .with("history", facts.stage().history())
                .with("running", facts.containers().byWorkload())
                .with("serving", facts.containers().byServicePort());
        for (var kind : Expression.KINDS) {
            shown = shown.with(kind.plural(), facts.store().list(kind));
        }

        assertThat(shown.object("history").array("deletedPods")).isNotEmpty();
        shown.forEach((variable, value) -> assertKnown(variable, value, FactFields.of(variable, JsonObject.EMPTY)));
    }

    private static void assertKnown(String path, Json value, Fields fields) {
        if (value instanceof JsonArray items) {
            items.forEach(item -> assertKnown(path + "[]", item, fields.item()));
        } else if (value instanceof JsonObject object) {
            object.forEach((name, field) -> {
                assertThat(fields.field(name)).as(path + "." + name).isPresent();
                assertKnown(path + "." + name, field, fields.field(name).orElseThrow());
            });
        }
    }
}
