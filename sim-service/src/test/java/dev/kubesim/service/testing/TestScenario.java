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
