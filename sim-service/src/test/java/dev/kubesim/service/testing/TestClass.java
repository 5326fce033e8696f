package dev.kubesim.service.testing;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.classroom.Deadlines;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A class with assignments, as its instructor and its students reach it. */
public record TestClass(Client instructor, String name, Map<String, String> tokens) {
    /** The class "term", in a tenant of its own that has {@link TestScenario}. */
    public static TestClass create(List<String> students, JsonObject... assignments) {
        return create(TestScenario.newTenant(), JsonObject.of("students", students), assignments);
    }

    /** @param request has the students or the roster */
    public static TestClass create(Client instructor, JsonObject request, JsonObject... assignments) {
        JsonObject made = instructor
                .post(
                        "/classes",
                        JsonObject.of(
                                        "name",
                                        "term",
                                        "clock",
                                        JsonObject.of("mode", "onDemand"),
                                        "assignments",
                                        List.of(assignments))
                                .withAll(request))
                .expect(201);
        Map<String, String> tokens = new LinkedHashMap<>();
        made.objects("students").forEach(student -> tokens.put(student.string("subject"), student.string("token")));
        return new TestClass(instructor, made.string("name"), tokens);
    }

    /** Of {@link TestScenario}, unless the fields say otherwise. */
    public static JsonObject assignment(String name, Object... fields) {
        return JsonObject.of("name", name, "scenario", "maps").withAll(JsonObject.of(fields));
    }

    /** Moves the shared service's real time on, and waits until it has acted on the deadlines that have passed. */
    public static void pass(Duration time) {
        TestService.CLOCK.advance(time);
        TestService.bean(Deadlines.class).sweep();
    }

    /** The same class, on another replica or after a restart. */
    public TestClass at(String url) {
        return new TestClass(new Client(url, instructor.token()), name, tokens);
    }

    public String path(String rest) {
        return "/classes/" + name + rest;
    }

    public Client student(String subject) {
        return instructor.as(requireNonNull(tokens.get(subject)));
    }

    public Client.Reply tryToStart(String subject, String assignment) {
        return student(subject).post(path("/assignments/" + assignment + "/attempts"), "");
    }

    @CanIgnoreReturnValue
    public TestLab start(String subject, String assignment) {
        return new TestLab(
                student(subject), tryToStart(subject, assignment).expect(201).string("simulation"));
    }

    public Client.Reply change(String assignment, Object... fields) {
        JsonObject change = JsonObject.of(fields).with("name", assignment);
        return instructor.send("PATCH", path(""), JsonObject.of("assignments", List.of(change)));
    }

    public Client.Reply extend(String subject, String assignment, Object... fields) {
        return instructor.send(
                "PUT", path("/assignments/" + assignment + "/extensions/" + subject), JsonObject.of(fields));
    }

    public Client.Reply mark(String subject, String assignment, Object... fields) {
        return instructor.send("PUT", path("/assignments/" + assignment + "/marks/" + subject), JsonObject.of(fields));
    }

    /** As the staff see it. */
    public JsonObject row(String subject) {
        return instructor.get(path("/grades?limit=1000")).expect(200).objects("items").stream()
                .filter(row -> row.string("subject").equals(subject))
                .findFirst()
                .orElseThrow();
    }

    public JsonObject grade(String subject, String assignment) {
        return row(subject).at("assignments", assignment);
    }

    /** As the student's own page has it. */
    public JsonObject own(String subject, String assignment) {
        return student(subject).get("/me/classes").expect(200).objects("items").get(0).objects("assignments").stream()
                .filter(each -> each.string("name").equals(assignment))
                .findFirst()
                .orElseThrow();
    }
}
