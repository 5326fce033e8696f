package dev.kubesim.service.classroom;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.cluster.ScenarioInput;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.service.contract.ClassAction;
import dev.kubesim.service.contract.ClassActionResult;
import dev.kubesim.service.contract.ClassActionResults;
import dev.kubesim.service.contract.ClockMode;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.http.Problems;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.simulation.ClockCalls;
import dev.kubesim.service.simulation.Session;
import dev.kubesim.service.simulation.Sessions;
import dev.kubesim.service.storage.Checkpoint;
import dev.kubesim.service.tenant.Caller;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Does one thing to many labs. One that refuses does not stop the others. */
@Service
class ClassActions {
    /** Few enough that a class that is woken at once leaves room for other labs to wake. */
    private static final int AT_ONCE = 4;

    private final ClassStore store;
    private final Sessions sessions;
    private final LabReset reset;

    private interface Action {
        /** Empty if it has nothing to add to the plain result. */
        Mono<ClassActionResult> perform(Session lab, ClassActionResult result);
    }

    ClassActions(ClassStore store, Sessions sessions, LabReset reset) {
        this.store = store;
        this.sessions = sessions;
        this.reset = reset;
    }

    Mono<ClassActionResults> perform(ClassRecord group, Caller caller, ClassAction request) {
        return Mono.zip(
                        Blocking.call(() -> chosen(group, request.getStudents())),
                        Blocking.call(() -> actionOf(group, request)))
                .flatMapMany(ready -> Flux.fromIterable(ready.getT1())
                        .flatMapSequential(seat -> attempt(caller, seat, ready.getT2()), AT_ONCE))
                .collectList()
                .map(ClassActionResults::new);
    }

    private Mono<ClassActionResult> attempt(Caller caller, Seat seat, Action action) {
        ClassActionResult result =
                new ClassActionResult(seat.subject(), seat.lab().name(), true);
        return sessions.resume(caller.tokenId(), seat.lab())
                .flatMap(lab -> action.perform(lab, result))
                .defaultIfEmpty(result)
                .onErrorResume(failure ->
                        Mono.just(result.ok(false).error(Problems.of(failure).detail())));
    }

    private Action actionOf(ClassRecord group, ClassAction request) {
        requireOnlyWith(ClassAction.ActionEnum.MESSAGE, request.getMessage(), request);
        requireOnlyWith(ClassAction.ActionEnum.FAULT, request.getFault(), request);
        ClockMode usual = group.plan().clock().mode();
        return switch (request.getAction()) {
            case MESSAGE ->
                asking(actor ->
                        new Call.Apply<>(new ScenarioInput.Announce(actor, requireNonNull(request.getMessage()))));
            case FAULT ->
                (lab, result) -> lab.apply(new Input.InjectFault(lab.actor(), requireNonNull(request.getFault())))
                        .filter(fault -> !fault.bool("changed"))
                        .map(fault -> result.unchanged(String.join("; ", fault.strings("warnings"))));
            case PAUSE -> asking(actor -> new ClockCalls.Change(actor, ClockMode.PAUSED, null));
            case RESUME ->
                asking(actor ->
                        new ClockCalls.Change(actor, usual == ClockMode.PAUSED ? ClockMode.RUNNING : usual, null));
            case RESET -> {
                if (List.of().equals(request.getStudents())) {
                    throw Problem.badRequest("students: names nobody; leave it out to reset everyone");
                }
                Checkpoint start = store.start(group);
                yield (lab, result) -> reset.perform(lab, start).map(result::snapshot);
            }
        };
    }

    private static Action asking(Function<Actor, Call<?>> call) {
        return (lab, result) -> lab.ask(call.apply(lab.actor())).then(Mono.empty());
    }

    /** An action that needs a field has it under its own name. */
    private static void requireOnlyWith(ClassAction.ActionEnum action, @Nullable Object field, ClassAction request) {
        if ((request.getAction() == action) != (field != null)) {
            throw Problem.badRequest(
                    action + ": is required with the action \"" + action + "\", and goes with no other");
        }
    }

    private List<Seat> chosen(ClassRecord group, @Nullable List<String> subjects) {
        Map<String, Seat> seats = Maps.uniqueIndex(store.seats(group), Seat::subject);
        return subjects == null || subjects.isEmpty()
                ? List.copyOf(seats.values())
                : subjects.stream()
                        .distinct()
                        .map(subject -> Optional.ofNullable(seats.get(subject))
                                .orElseThrow(
                                        () -> Problem.badRequest("students: \"" + subject + "\" is not in the class")))
                        .toList();
    }
}
