package dev.kubesim.service.classroom;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.service.contract.ClassRequest;
import dev.kubesim.service.contract.ClassesApi;
import dev.kubesim.service.contract.Classroom;
import dev.kubesim.service.contract.ClassroomPage;
import dev.kubesim.service.contract.SimulationRequest;
import dev.kubesim.service.contract.Student;
import dev.kubesim.service.contract.StudentsRequest;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.http.Page;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.roster.Person;
import dev.kubesim.service.roster.RosterBodies;
import dev.kubesim.service.roster.Rosters;
import dev.kubesim.service.scenario.Scenarios;
import dev.kubesim.service.simulation.SimulationRequests;
import dev.kubesim.service.storage.Assignment;
import dev.kubesim.service.storage.ClockSetting;
import dev.kubesim.service.supervision.SetUps;
import dev.kubesim.service.tenant.Caller;
import dev.kubesim.service.tenant.IssuedTokens;
import dev.kubesim.service.tenant.Tenants;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
class ClassController implements ClassesApi {
    private final Classes classes;
    private final ClassStore store;
    private final Scenarios scenarios;
    private final SetUps setUps;
    private final Tenants tenants;

    ClassController(Classes classes, ClassStore store, Scenarios scenarios, SetUps setUps, Tenants tenants) {
        this.classes = classes;
        this.store = store;
        this.scenarios = scenarios;
        this.setUps = setUps;
        this.tenants = tenants;
    }

    @Override
    public Mono<Classroom> createClass(
            Mono<ClassRequest> body,
            @Nullable String idempotencyKey,
            @Nullable String name,
            @Nullable String scenario,
            ServerWebExchange exchange) {
        String tenant = Caller.of(exchange).requireInstructor("create a class").tenant();
        if ((name != null || scenario != null)
                && !RosterBodies.isCsv(exchange.getRequest().getHeaders().getContentType())) {
            throw Problem.badRequest("name, scenario: these query parameters go only with a CSV body");
        }
        return body.flatMap(request -> {
            List<String> subjects =
                    Lists.transform(Rosters.people(request.getStudents(), request.getRoster()), Person::subject);
            return Blocking.call(() -> scenarios.pin(tenant, request.getScenario()))
                    .flatMap(pinned -> create(tenant, request, pinned, subjects, exchange));
        });
    }

    private Mono<Classroom> create(
            String tenant,
            ClassRequest request,
            Scenarios.Pinned pinned,
            List<String> subjects,
            ServerWebExchange exchange) {
        SimulationRequest lab =
                new SimulationRequest(request.getName()).seed(request.getSeed()).clock(request.getClock());
        Settings settings = SimulationRequests.settings(lab, pinned.scenario());
        Assignment assignment = pinned.assignment().inClass(request.getName());
        return Mono.zip(setUps.play(tenant, pinned.scenario(), assignment.hash(), settings), tenants.quotaOf(tenant))
                .flatMap(ready -> Blocking.call(() -> {
                    ClassRecord.Plan plan = new ClassRecord.Plan(
                            assignment,
                            settings,
                            SimulationRequests.clock(lab, ClockSetting.DEFAULT),
                            request.getTtlSeconds(),
                            ready.getT1().standing());
                    ClassRecord group = new ClassRecord(
                            UUID.randomUUID(), tenant, request.getName(), System.currentTimeMillis(), plan);
                    return view(
                            group,
                            classes.create(group, ready.getT1().checkpoint(), subjects, ready.getT2()),
                            exchange);
                }));
    }

    @Override
    public Mono<ClassroomPage> listClasses(Integer limit, @Nullable String after, ServerWebExchange exchange) {
        String tenant = Caller.of(exchange).requireInstructor("list classes").tenant();
        return Blocking.call(() -> store.list(tenant, Strings.nullToEmpty(after), limit + 1).stream()
                        .map(this::view)
                        .toList())
                .map(views -> Page.of(views, limit, Classroom::getName))
                .map(page -> new ClassroomPage(page.items(), page.next()));
    }

    @Override
    public Mono<Classroom> getClassroom(String name, ServerWebExchange exchange) {
        return within(
                name,
                exchange,
                group -> view(group)
                        .students(store.seats(group).stream().map(Seat::view).toList()));
    }

    @Override
    public Mono<Void> deleteClass(String name, ServerWebExchange exchange) {
        return classes.open(Caller.of(exchange), name).flatMap(group -> Blocking.run(() -> classes.delete(group)));
    }

    @Override
    public Mono<Classroom> addStudents(
            String name, Mono<StudentsRequest> body, @Nullable String idempotencyKey, ServerWebExchange exchange) {
        Mono<List<String>> subjects = body.map(request ->
                Lists.transform(Rosters.people(request.getStudents(), request.getRoster()), Person::subject));
        return classes.open(Caller.of(exchange), name)
                .flatMap(group -> Mono.zip(subjects, tenants.quotaOf(group.tenant()))
                        .flatMap(ready -> Blocking.call(
                                () -> view(group, classes.add(group, ready.getT1(), ready.getT2()), exchange))));
    }

    @Override
    public Mono<Void> removeStudent(String name, String subject, ServerWebExchange exchange) {
        return classes.open(Caller.of(exchange), name)
                .flatMap(group -> Blocking.run(() -> classes.remove(group, classes.seat(group, subject))));
    }

    @Override
    public Mono<Student> reissueToken(
            String name, String subject, @Nullable String idempotencyKey, ServerWebExchange exchange) {
        return within(name, exchange, group -> withToken(classes.reissueToken(group, subject), exchange));
    }

    @Override
    public Mono<Student> addToken(
            String name, String subject, @Nullable String idempotencyKey, ServerWebExchange exchange) {
        return within(name, exchange, group -> withToken(classes.addToken(group, subject), exchange));
    }

    private <T> Mono<T> within(String name, ServerWebExchange exchange, Function<ClassRecord, T> work) {
        return classes.open(Caller.of(exchange), name).flatMap(group -> Blocking.call(() -> work.apply(group)));
    }

    private Classroom view(ClassRecord group) {
        return new Classroom(
                group.name(),
                group.plan().assignment().scenario(),
                Instant.ofEpochMilli(group.createdMillis()),
                store.size(group));
    }

    private Classroom view(ClassRecord group, List<Classes.Admitted> admitted, ServerWebExchange exchange) {
        return view(group)
                .students(admitted.stream()
                        .map(student -> withToken(student, exchange))
                        .toList());
    }

    private static Student withToken(Classes.Admitted admitted, ServerWebExchange exchange) {
        IssuedTokens.note(exchange, admitted.seat().lab().tenant(), admitted.token());
        return admitted.seat().view().token(admitted.token().getToken());
    }
}
