package dev.kubesim.service.classroom;

import dev.kubesim.service.contract.Quota;
import dev.kubesim.service.contract.Role;
import dev.kubesim.service.contract.Token;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.simulation.Simulations;
import dev.kubesim.service.storage.Account;
import dev.kubesim.service.storage.Catalogue;
import dev.kubesim.service.storage.Checkpoint;
import dev.kubesim.service.storage.Commit;
import dev.kubesim.service.storage.Journal;
import dev.kubesim.service.storage.SimulationRecord;
import dev.kubesim.service.storage.StorageQuota;
import dev.kubesim.service.tenant.Caller;
import dev.kubesim.service.tenant.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;
import reactor.core.publisher.Mono;

/** Makes classes and changes who is in them. Methods that do not return a {@code Mono} wait for the database. */
@Service
class Classes {
    static final int MAX_STUDENTS = 2000;

    private final ClassStore store;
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
            Catalogue catalogue,
            Journal journal,
            Simulations simulations,
            Tokens tokens,
            StorageQuota storage,
            TransactionTemplate transactions) {
        this.storage = storage;
        this.store = store;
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

    Admitted reissueToken(ClassRecord group, String subject) {
        Seat seat = seat(group, subject);
        tokens.revokeIfPresent(group.tenant(), seat.tokenId());
        return atomically(() -> {
            Token token = issueToken(group, subject);
            store.setToken(seat, token.getId());
            return new Admitted(seat, token);
        });
    }

    /** The seat goes last, so that a call that is cut short can be repeated. */
    void remove(Seat seat) {
        tokens.revokeIfPresent(seat.lab().tenant(), seat.tokenId());
        simulations.remove(seat.lab());
        store.delete(seat);
    }

    void delete(ClassRecord group) {
        store.seats(group).forEach(this::remove);
        store.delete(group);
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
        List<Admitted> admitted = new ArrayList<>();
        for (String subject : subjects) {
            if (present.contains(subject)) {
                throw Problem.conflict("students: \"" + subject + "\" is already in the class");
            }
            admitted.add(admit(group, start, subject, quota));
        }
        return admitted;
    }

    private Admitted admit(ClassRecord group, Checkpoint start, String subject, Quota quota) {
        ClassRecord.Plan plan = group.plan();
        String name = LabNames.choose(
                group.name(),
                subject,
                taken -> catalogue.find(group.tenant(), taken).isPresent());
        SimulationRecord lab = SimulationRecord.of(group.tenant(), name, plan.settings())
                .changed(subject, null, plan.ttlSeconds())
                .assigned(plan.assignment());
        journal.storeInThisTransaction(
                Commit.ofUnloaded(Simulations.registration(lab, quota), plan.clock(), start, plan.standing()));
        Token token = issueToken(group, subject);
        Seat seat = new Seat(subject, lab.key(), token.getId());
        store.insert(group, seat);
        return new Admitted(seat, token);
    }

    private Token issueToken(ClassRecord group, String subject) {
        return tokens.issue(group.tenant(), Role.STUDENT, subject, group.plan().ttlSeconds());
    }

    private <T> T atomically(Supplier<T> work) {
        try {
            return transactions.execute(transaction -> work.get());
        } catch (DuplicateKeyException anotherCallWasFirst) {
            throw Problem.conflict("another call has just taken the name of this class or of one of its labs");
        }
    }
}
