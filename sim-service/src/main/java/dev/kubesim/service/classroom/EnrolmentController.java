package dev.kubesim.service.classroom;

import com.google.common.collect.Lists;
import dev.kubesim.service.audit.AuditTrail;
import dev.kubesim.service.audit.Change;
import dev.kubesim.service.contract.ChosenStudents;
import dev.kubesim.service.contract.EnrolmentApi;
import dev.kubesim.service.contract.IssuedLinks;
import dev.kubesim.service.contract.RosterChange;
import dev.kubesim.service.contract.RosterChanges;
import dev.kubesim.service.contract.RosterRequest;
import dev.kubesim.service.contract.Student;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.roster.Person;
import dev.kubesim.service.roster.RosterUpdate;
import dev.kubesim.service.roster.Rosters;
import dev.kubesim.service.tenant.Caller;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Keeps a class in step with its roster. Students are named in the body, which can hold any subject. */
@RestController
class EnrolmentController implements EnrolmentApi {
    private final Classes classes;
    private final Members members;
    private final AuditTrail audit;
    private final TransactionTemplate transactions;

    EnrolmentController(Classes classes, Members members, AuditTrail audit, TransactionTemplate transactions) {
        this.classes = classes;
        this.members = members;
        this.audit = audit;
        this.transactions = transactions;
    }

    @Override
    public Mono<RosterChanges> updateRoster(
            String name, Mono<RosterRequest> body, @Nullable String idempotencyKey, ServerWebExchange exchange) {
        return classes.manage(Caller.of(exchange), name, "change a roster")
                .flatMap(group -> body.flatMap(request -> Blocking.call(() -> RosterUpdate.between(
                                Lists.transform(members.of(group), EnrolmentController::personOf),
                                Rosters.people(null, request.getRoster())))
                        .flatMap(update -> Boolean.TRUE.equals(request.getDryRun())
                                ? Mono.just(
                                        view(update, Lists.transform(update.added(), EnrolmentController::unadmitted)))
                                : apply(group, update, exchange))));
    }

    private Mono<RosterChanges> apply(ClassRecord group, RosterUpdate update, ServerWebExchange exchange) {
        return classes.add(group, update.added(), () -> rename(group, update, exchange))
                .map(admitted -> view(
                        update,
                        admitted.stream().map(student -> student.view(exchange)).toList()));
    }

    private void rename(ClassRecord group, RosterUpdate update, ServerWebExchange exchange) {
        members.lockAll(group);
        List<Change> changes = new ArrayList<>();
        for (RosterUpdate.Change change : update.changed()) {
            Member before = members.get(group, change.before().subject());
            Member after = before.named(change.after().name(), change.after().studentNumber());
            members.update(group, after);
            changes.addAll(Change.between(group.name(), null, before.subject(), before.toJson(), after.toJson()));
        }
        audit.note(exchange, 200, changes);
    }

    @Override
    public Mono<Void> removeStudents(
            String name, Mono<ChosenStudents> body, @Nullable String idempotencyKey, ServerWebExchange exchange) {
        return classes.manage(Caller.of(exchange), name, "remove a student")
                .flatMap(group -> body.flatMap(request -> Blocking.run(() -> {
                    List<Member> leaving = members.named(group, request.getStudents());
                    if (leaving.isEmpty()) {
                        throw Problem.badRequest("students: names nobody");
                    }
                    List<Change> removed = new ArrayList<>();
                    for (Member member : leaving) {
                        classes.remove(group, member);
                        removed.add(
                                new Change(group.name(), null, member.subject(), "subject", member.subject(), null));
                    }
                    audit.note(exchange, 204, removed);
                })));
    }

    @Override
    public Mono<IssuedLinks> addTokens(
            String name, Mono<ChosenStudents> body, @Nullable String idempotencyKey, ServerWebExchange exchange) {
        return classes.manage(Caller.of(exchange), name, "make a token")
                .flatMap(group -> body.flatMap(request -> Blocking.call(() -> {
                    List<Member> named = members.named(group, request.getStudents());
                    List<Member> chosen = named.isEmpty()
                            ? members.of(group).stream()
                                    .filter(member -> classes.canBeLinked(group, member))
                                    .toList()
                            : named;
                    return new IssuedLinks(transactions.execute(transaction -> chosen.stream()
                            .map(member ->
                                    classes.addToken(group, member.subject()).view(exchange))
                            .toList()));
                })));
    }

    private static Person personOf(Member member) {
        return new Person(member.subject(), member.name(), member.studentNumber());
    }

    private static Student unadmitted(Person person) {
        return new Member(person.subject(), person.name(), person.studentNumber(), 0, 0).view(null);
    }

    private static RosterChanges view(RosterUpdate update, List<Student> added) {
        return new RosterChanges(
                added,
                update.changed().stream()
                        .map(change -> new RosterChange(
                                change.before().view(), change.after().view(), change.listedAs()))
                        .toList(),
                Lists.transform(update.absent(), Person::view),
                update.unchanged());
    }
}
