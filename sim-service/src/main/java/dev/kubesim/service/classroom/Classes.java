package dev.kubesim.service.classroom;

import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.contract.Quota;
import dev.kubesim.service.contract.Token;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.simulation.SimulationChanged;
import dev.kubesim.service.simulation.Simulations;
import dev.kubesim.service.storage.Account;
import dev.kubesim.service.storage.Catalogue;
import dev.kubesim.service.storage.Checkpoint;
import dev.kubesim.service.storage.Commit;
import dev.kubesim.service.storage.Journal;
import dev.kubesim.service.storage.SimulationRecord;
import dev.kubesim.service.storage.StorageQuota;
import dev.kubesim.service.tenant.Caller;
import dev.kubesim.service.tenant.TenantLeaving;
import dev.kubesim.service.tenant.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.springframework.context.event.EventListener;
import org.springframework.core.annotation.Order;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;
import reactor.core.publisher.Mono;

/** Makes classes and changes who is in them. Methods that do not return a {@code Mono} wait for the database. */
@Service
class Classes {
    static final int MAX_STUDENTS = 2000;

    private final ClassStore store;
    private final Results results;
    private final Catalogue catalogue;
    private final Journal journal;
    private final Simulations simulations;
    private final Tokens tokens;
    private final StorageQuota storage;
    private final TransactionTemplate transactions;

    /** A seat, with the token that has just been issued for it. */
    record Admitted(Seat seat, Token token) {}

    Classes(
            ClassStore store,
            Results results,
            Catalogue catalogue,
            Journal journal,
            Simulations simulations,
            Tokens tokens,
            StorageQuota storage,
            TransactionTemplate transactions) {
        this.storage = storage;
        this.store = store;
        this.results = results;
        this.catalogue = catalogue;
        this.journal = journal;
        this.simulations = simulations;
        this.tokens = tokens;
        this.transactions = transactions;
    }

    /** A class is for its tenant's instructors. To a student it does not exist. */
    Mono<ClassRecord> open(Caller caller, String name) {
        return Blocking.call(() -> store.find(caller.tenant(), name)
                .filter(found -> caller.isInstructor())
                .orElseThrow(() -> Problem.notFound("class", name)));
    }

    /** All of it is stored, or none. No lab is loaded: each starts as a copy of one checkpoint. */
    List<Admitted> create(ClassRecord group, Checkpoint start, List<String> subjects, Quota quota) {
        requireRoom(group, start, subjects);
        return atomically(() -> {
            if (store.find(group.tenant(), group.name()).isPresent()) {
                throw Problem.nameInUse("class", group.name());
            }
            store.insert(group, start);
            return admitAll(group, start, subjects, quota);
        });
    }

    List<Admitted> add(ClassRecord group, List<String> subjects, Quota quota) {
        Checkpoint start = store.start(group);
        requireRoom(group, start, subjects);
        return atomically(() -> admitAll(group, start, subjects, quota));
    }

    private void requireRoom(ClassRecord group, Checkpoint start, List<String> subjects) {
        storage.requireRoom(
                Account.ofTenant(group.tenant()),
                (long) subjects.size() * start.state().size());
    }

    /** Ends every link to the student's lab: the class's tokens, and any other student's token from before now. */
    Admitted reissueToken(ClassRecord group, String subject) {
        Seat seat = seat(group, subject);
        requireLab(seat);
        SimulationRecord lab =
                simulations.update(seat.lab(), stored -> stored.withLinksSince(System.currentTimeMillis()));
        tokens.revokeInClass(group.tenant(), group.name(), subject);
        return new Admitted(seat, issueToken(group, subject, lab));
    }

    /** One more token for a student, beside those that there are.  */
    Admitted addToken(ClassRecord group, String subject) {
        Seat seat = seat(group, subject);
        return new Admitted(seat, issueToken(group, subject, requireLab(seat)));
    }

    /** A call that is cut short can be repeated while the seat is there. After that, a sweep does the rest. */
    void remove(ClassRecord group, Seat seat) {
        tokens.revokeInClass(group.tenant(), group.name(), seat.subject());
        simulations.retire(seat.lab());
        results.delete(seat);
        store.delete(group, seat);
        simulations.purge(seat.lab());
    }

    void delete(ClassRecord group) {
        store.seats(group).forEach(seat -> remove(group, seat));
        store.delete(group);
    }

    /** Before the tenant's labs go, each of which would leave a result. */
    @EventListener
    @Order(0)
    void deleteAll(TenantLeaving tenant) {
        store.list(tenant.name(), "", Integer.MAX_VALUE).forEach(this::delete);
    }

    /** A class's tokens last as long as their lab. */
    @EventListener
    void followLifetime(SimulationChanged changed) {
        SimulationRecord lab = changed.simulation();
        String className = lab.className();
        if (className != null) {
            store.subjectOf(lab.key())
                    .ifPresent(
                            subject -> tokens.setExpiryInClass(lab.key().tenant(), className, subject, lab.expiry()));
        }
    }

    /** What the student handed in: the lab's last state, once it has expired or been deleted. */
    Bytes handedIn(Seat seat) {
        if (findLab(seat).isPresent()) {
            throw Problem.conflict("the lab of \"" + seat.subject() + "\" has not ended; fork the simulation \""
                    + seat.lab().name() + "\"");
        }
        // The sweep may not have come to it yet.
        simulations.remove(seat.lab());
        return results.stateOf(seat).orElseThrow(() -> Problem.notFound("result of", seat.subject()));
    }

    private SimulationRecord requireLab(Seat seat) {
        return findLab(seat)
                .orElseThrow(
                        () -> Problem.conflict("the lab of \"" + seat.subject() + "\" has expired or been deleted"));
    }

    private Optional<SimulationRecord> findLab(Seat seat) {
        return catalogue
                .find(seat.lab().tenant(), seat.lab().name())
                .filter(found -> found.key().equals(seat.lab()) && !found.isExpired());
    }

    Seat seat(ClassRecord group, String subject) {
        return store.seats(group).stream()
                .filter(seat -> seat.subject().equals(subject))
                .findFirst()
                .orElseThrow(() -> Problem.notFound("student", subject));
    }

    private List<Admitted> admitAll(ClassRecord group, Checkpoint start, List<String> subjects, Quota quota) {
        Set<String> present = store.seats(group).stream().map(Seat::subject).collect(Collectors.toSet());
        if (present.size() + subjects.size() > MAX_STUDENTS) {
            throw Problem.badRequest("students: a class may have " + MAX_STUDENTS);
        }
        Map<String, Long> removals = store.removals(group);
        List<Admitted> admitted = new ArrayList<>();
        for (String subject : subjects) {
            if (present.contains(subject)) {
                throw Problem.conflict("students: \"" + subject + "\" is already in the class");
            }
            admitted.add(admit(group, start, subject, removals.getOrDefault(subject, 0L), quota));
        }
        return admitted;
    }

    private Admitted admit(ClassRecord group, Checkpoint start, String subject, long linksSinceMillis, Quota quota) {
        ClassRecord.Plan plan = group.plan();
        String name = LabNames.choose(
                group.name(),
                subject,
                taken -> catalogue.find(group.tenant(), taken).isPresent());
        SimulationRecord lab = SimulationRecord.of(group.tenant(), name, plan.settings())
                .changed(subject, null, plan.ttlSeconds())
                .assigned(plan.assignment())
                .withLinksSince(linksSinceMillis);
        journal.storeInThisTransaction(
                Commit.ofUnloaded(Simulations.registration(lab, quota), plan.clock(), start, plan.standing()));
        Seat seat = new Seat(subject, lab.key());
        store.insert(group, seat);
        return new Admitted(seat, issueToken(group, subject, lab));
    }

    private Token issueToken(ClassRecord group, String subject, SimulationRecord lab) {
        return tokens.issueInClass(group.tenant(), group.name(), subject, lab.expiry());
    }

    private <T> T atomically(Supplier<T> work) {
        try {
            return transactions.execute(transaction -> work.get());
        } catch (DuplicateKeyException anotherCallWasFirst) {
            throw Problem.conflict("another call has just taken the name of this class or of one of its labs");
        }
    }
}
