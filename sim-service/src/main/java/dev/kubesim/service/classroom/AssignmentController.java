package dev.kubesim.service.classroom;

import static java.util.Objects.requireNonNullElse;

import dev.kubesim.service.contract.AssignmentRequest;
import dev.kubesim.service.contract.AssignmentsApi;
import dev.kubesim.service.contract.ClassChange;
import dev.kubesim.service.contract.Classroom;
import dev.kubesim.service.contract.ExtensionRequest;
import dev.kubesim.service.contract.ExtensionView;
import dev.kubesim.service.contract.Student;
import dev.kubesim.service.contract.StudentChange;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.tenant.Caller;
import java.util.List;
import java.util.function.BiFunction;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
class AssignmentController implements AssignmentsApi {
    private final Classes classes;
    private final Members members;
    private final Assignments assignments;
    private final AssignmentDrafts drafts;
    private final AssignmentChanges changes;
    private final ClassViews views;

    AssignmentController(
            Classes classes,
            Members members,
            Assignments assignments,
            AssignmentDrafts drafts,
            AssignmentChanges changes,
            ClassViews views) {
        this.classes = classes;
        this.members = members;
        this.assignments = assignments;
        this.drafts = drafts;
        this.changes = changes;
        this.views = views;
    }

    @Override
    public Mono<Classroom> changeClass(String name, Mono<ClassChange> body, ServerWebExchange exchange) {
        return change(
                name,
                exchange,
                (group, present) -> body.flatMap(
                        request -> drafts.of(group, present, requireNonNullElse(request.getAssignments(), List.of()))));
    }

    @Override
    public Mono<Classroom> putAssignment(
            String name, String assignment, Mono<AssignmentRequest> body, ServerWebExchange exchange) {
        return change(
                name,
                exchange,
                (group, present) -> body.flatMap(request -> {
                    if (!request.getName().equals(assignment)) {
                        throw Problem.badRequest("name: must be \"" + assignment + "\", as in the path");
                    }
                    return drafts.of(group, present, request, 0, AssignmentDrafts.Rest.IS_UNSET)
                            .map(List::of);
                }));
    }

    private Mono<Classroom> change(
            String name,
            ServerWebExchange exchange,
            BiFunction<ClassRecord, List<ClassAssignment>, Mono<List<AssignmentDrafts.Draft>>> drafting) {
        return classes.manage(Caller.of(exchange), name, "change assignments")
                .flatMap(group -> Blocking.call(() -> assignments.of(group))
                        .flatMap(present -> drafting.apply(group, present))
                        .flatMap(wanted -> changes.store(group, wanted, exchange))
                        .then(Blocking.call(() -> views.whole(group))));
    }

    @Override
    public Mono<Void> deleteAssignment(String name, String assignment, ServerWebExchange exchange) {
        return classes.manage(Caller.of(exchange), name, "delete an assignment")
                .flatMap(group -> Blocking.run(() -> classes.delete(assignments.get(group, assignment))));
    }

    @Override
    public Mono<ExtensionView> putExtension(
            String name, String assignment, String subject, Mono<ExtensionRequest> body, ServerWebExchange exchange) {
        return student(name, subject, "grant an extension", exchange)
                .flatMap(student -> body.map(Extension::of)
                        .flatMap(extension -> changes.extend(
                                        student.group(),
                                        assignment,
                                        student.member().subject(),
                                        extension,
                                        200,
                                        exchange)
                                .thenReturn(extension.view(student.member().subject()))));
    }

    @Override
    public Mono<Void> deleteExtension(String name, String assignment, String subject, ServerWebExchange exchange) {
        return student(name, subject, "take an extension back", exchange)
                .flatMap(student -> changes.extend(
                        student.group(), assignment, student.member().subject(), Extension.NONE, 204, exchange));
    }

    @Override
    public Mono<Student> changeStudent(
            String name, String subject, Mono<StudentChange> body, ServerWebExchange exchange) {
        return student(name, subject, "change a student", exchange)
                .flatMap(student -> body.flatMap(request ->
                                changes.change(student.group(), student.member().subject(), request, exchange))
                        .then(Blocking.call(() -> members.get(student.group(), subject)
                                .view(classes.preparedFor(student.group(), student.member())
                                        .orElse(null)))));
    }

    private Mono<Classes.Attendance> student(String name, String subject, String action, ServerWebExchange exchange) {
        return classes.manage(Caller.of(exchange), name, action)
                .flatMap(group -> Blocking.call(() -> new Classes.Attendance(group, members.get(group, subject))));
    }
}
