package dev.kubesim.service.testing;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import java.util.List;

/** A small scenario whose secrets are easy to search for. */
public final class TestScenario {
    public static final String SECRET = "top-secret";

    public static final String FILE = """
            title: Two maps
            briefing: Make the ConfigMap first, and then second.
            setup: "kubectl create deployment broken --image=no-such-image:1; sleep 30 # top-secret set-up"
            objectives:
              - id: first
                title: Make first
                points: 10
                checks:
                  - script: "kubectl get configmap first # top-secret check"
                    missing: There is no ConfigMap named first.
                hints:
                  - {text: Try kubectl create., cost: 2}
                  - {text: A top-secret hint., cost: 3}
                solution: "kubectl create configmap first # top-secret solution"
              - id: second
                title: Make second
                points: 10
                requires: [first]
                checks:
                  - script: kubectl get configmap second
                solution: kubectl create configmap second
            """;

    /** With variables, a question, a check that runs on a copy, a constraint and an objective that waits for the end. */
    public static final String QUIZ = """
            title: Quiz
            variables:
              number: {between: [100000000, 999999999]}
              word: {oneOf: [top-secret-heron, top-secret-stoat]}
            briefing: Make the ConfigMap n${{ number }}.
            setup: "kubectl create deployment web --image=nginx:1.27; kubectl rollout status deployment/web # ${{ word }}"
            constraints:
              - {id: kept, title: Keep web, cel: "'web' in deployment", cost: 3}
            objectives:
              - id: why
                title: Say why
                checks: [{question: {text: Why, answers: [because, "${{ word }}"], tries: 2}}]
                hints: [{text: Just because.}]
                solution: answer why because
              - id: serve
                title: Outlive a node
                checks:
                  - missing: One node is all of web.
                    survive:
                      seconds: 60
                      forEach: podsOf.deployment.web.map(p, p.spec.nodeName)
                      fault: {type: node-kill, target: {node: $EACH}}
                      script: "sleep 59 # top-secret"
                      then: [{cel: deployment.web.status.readyReplicas > 0}]
                solution: kubectl scale deployment web --replicas=3
              - id: make
                title: Make it
                judged: atSubmission
                checks: [{cel: "'n${{ number }}' in configmap"}]
                solution: kubectl create configmap n${{ number }}
            """;

    private TestScenario() {}

    /** An instructor of a new tenant that has the scenario as "maps". */
    public static Client newTenant() {
        Client instructor = TestService.newTenant();
        instructor.send("PUT", "/scenarios/maps", Bytes.utf8(FILE)).expect(200);
        return instructor;
    }

    public static JsonObject classRequest(String name, String... students) {
        return JsonObject.of(
                "name",
                name,
                "scenario",
                "maps",
                "students",
                List.of(students),
                "clock",
                JsonObject.of("mode", "onDemand"));
    }

    /** Each student's lab, as that student reaches it. */
    public static List<TestLab> labsOf(Client instructor, JsonObject classroom) {
        return classroom.objects("students").stream()
                .map(student -> new TestLab(instructor.as(student.string("token")), student.string("simulation")))
                .toList();
    }
}
