package dev.kubesim.service.console;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.TestLab;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A class named "k8s" with one assignment, for tests that begin later than its making. */
record Course(Client instructor, String assignment, Map<String, Client> students) {
    /** Its second check refuses more than three replicas, which the description allows. */
    static final String SCENARIO = """
            title: Shop front
            briefing: The shop expects more visitors.
            setup: kubectl create deployment web --image=nginx:1.27
            objectives:
              - id: scale
                title: Scale web
                description: Ask for **at least three** replicas.
                checks:
                  - {name: More than one, points: 4, cel: deployment.web.spec.replicas > 1}
                  - {name: Enough, points: 6, cel: deployment.web.spec.replicas == 3, missing: web has too few.}
                hints:
                  - {text: Try kubectl scale., cost: 2}
                solution: kubectl scale deployment web --replicas=3
              - id: owner
                title: Name the owner
                points: 10
                checks:
                  - question: {text: 'What kind of object owns its Pods?', answers: [ReplicaSet], tries: 2}
                solution: answer owner ReplicaSet
            """;

    static void upload(Client instructor, String scenario) {
        instructor.send("PUT", "/scenarios/shop", Bytes.utf8(scenario)).expect(200);
    }

    static Course create(Client instructor, JsonObject assignment, String... students) {
        upload(instructor, SCENARIO);
        JsonObject request = JsonObject.of(
                "name",
                "k8s",
                "students",
                List.of(students),
                "assignments",
                List.of(assignment.with("scenario", "shop")));
        return new Course(
                instructor,
                assignment.string("name"),
                instructor.post("/classes", request).expect(201).objects("students").stream()
                        .collect(Collectors.toMap(
                                student -> student.string("subject"),
                                student -> instructor.as(student.string("token")))));
    }

    Client student(String subject) {
        return students.get(subject);
    }

    /** The student starts, runs these commands and submits. */
    void handIn(String subject, String... commands) {
        Client student = student(subject);
        String name = student.post("/classes/k8s/assignments/" + assignment + "/attempts", JsonObject.EMPTY)
                .expect(201)
                .string("simulation");
        TestLab lab = new TestLab(student, name);
        for (String command : commands) {
            student.post(lab.path("/exec"), JsonObject.of("command", command)).expect(200);
        }
        student.post(lab.path("/submit"), JsonObject.EMPTY).expect(200);
    }
}
