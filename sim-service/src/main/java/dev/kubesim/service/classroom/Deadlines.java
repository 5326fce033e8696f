package dev.kubesim.service.classroom;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.kubesim.engine.scenario.Progress;
import dev.kubesim.service.contract.Ending;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.hosting.Answer;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.hosting.Hosting;
import dev.kubesim.service.hosting.LiveSimulation;
import dev.kubesim.service.hosting.Reloaded;
import dev.kubesim.service.http.Problems;
import dev.kubesim.service.simulation.Sessions;
import dev.kubesim.service.simulation.SimulationClosing;
import dev.kubesim.service.storage.Heads;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.storage.Sitting;
import dev.kubesim.service.storage.Sittings;
import dev.kubesim.service.storage.Standing;
import dev.kubesim.service.storage.Standings;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Keeps attempts' times in step with their assignments, and labs in step with their attempts. A lab refuses late work by
 * itself; a visit only tells it of new times, and wakes it to be judged. Visits are stored, so none is lost to a restart,
 * and harmless to repeat, so every replica makes them.
 */
@Service
public class Deadlines {
    private static final Logger LOG = LoggerFactory.getLogger(Deadlines.class);
    private static final int VISITS_PER_SWEEP = 5000;

    /** Enough to share commits, and few enough that an exam's end leaves room for other labs to wake. */
    private static final int AT_ONCE = 16;

    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Cache<UUID, Boolean> failedLately =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofSeconds(5)).build();

    private final Attempts attempts;
    private final Extensions extensions;
    private final Sittings sittings;
    private final Standings standings;
    private final Heads heads;
    private final Hosting hosting;
    private final Sessions sessions;
    private final InstantSource clock;

    /** Answers once the lab has acted on the attempt's times, and stored that. */
    record Visit(Sitting sitting, boolean wakes) implements Call.Watching<Boolean> {
        @Override
        public Answer<Boolean> serve(LiveSimulation lab) {
            lab.invigilator().follow(sitting);
            return overdue -> lab.invigilator().isSettled() ? Optional.of(true) : Optional.empty();
        }
    }

    /** Answers once the lab's attempt has ended and been judged. */
    record Close(long millis) implements Call.Watching<Boolean> {
        @Override
        public Answer<Boolean> serve(LiveSimulation lab) {
            lab.invigilator().close(millis);
            return overdue -> lab.invigilator().isSettled() ? Optional.of(true) : Optional.empty();
        }
    }

    Deadlines(
            Attempts attempts,
            Extensions extensions,
            Sittings sittings,
            Standings standings,
            Heads heads,
            Hosting hosting,
            Sessions sessions,
            InstantSource clock) {
        this.attempts = attempts;
        this.extensions = extensions;
        this.sittings = sittings;
        this.standings = standings;
        this.heads = heads;
        this.hosting = hosting;
        this.sessions = sessions;
        this.clock = clock;
    }

    /** For a transaction in which the members are locked. Gives the labs to {@link #visit} once it is committed. */
    List<SimulationKey> retime(ClassAssignment assignment, List<Member> members) {
        ListMultimap<String, Attempt> bySubject = Multimaps.index(
                members.size() == 1 ? attempts.of(assignment, members.get(0).subject()) : attempts.of(assignment),
                Attempt::subject);
        Map<String, Extension> granted = extensions.of(assignment.group()).row(assignment.id());
        List<SimulationKey> changed = new ArrayList<>();
        for (Member member : members) {
            Schedule schedule = Schedule.of(
                    assignment.rules(),
                    granted.getOrDefault(member.subject(), Extension.NONE),
                    member.extraTimePercent());
            List<Attempt> own = bySubject.get(member.subject());
            for (Attempt attempt : own) {
                Long ends = newEnd(attempt, schedule, attempt.number() == own.size());
                if (!Objects.equals(ends, attempt.endsMillis())
                        || !Objects.equals(schedule.dueMillis(), attempt.dueMillis())) {
                    attempts.retime(attempt, schedule.dueMillis(), ends);
                    changed.add(attempt.lab());
                }
            }
        }
        return changed;
    }

    /** Time that a student has had is never taken back, and only their latest attempt can go on. */
    private @Nullable Long newEnd(Attempt attempt, Schedule schedule, boolean isLatest) {
        long now = clock.millis();
        Long wanted = schedule.endOf(attempt.startedMillis());
        if (!isLatest || (attempt.end() != null && !attempt.canGoOn())) {
            return attempt.endsMillis();
        }
        return wanted == null || wanted > now
                ? wanted
                : Long.valueOf(Math.min(now, requireNonNullElse(attempt.endsMillis(), now)));
    }

    /** Visits every lab that is due, and waits. */
    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    public void sweep() {
        List<SimulationKey> due = new ArrayList<>(attempts.toVisit(clock.millis(), VISITS_PER_SWEEP));
        due.removeIf(lab -> failedLately.getIfPresent(lab.id()) != null);
        // Replicas then share the work, and one tenant's large exam does not all go before another's.
        Collections.shuffle(due);
        visit(due).block();
    }

    /** It never fails: a lab that cannot be reached stays due. */
    Mono<Void> visit(List<SimulationKey> labs) {
        return Flux.fromIterable(labs)
                .flatMap(
                        lab -> visit(lab).timeout(PATIENCE).onErrorResume(failure -> {
                            failedLately.put(lab.id(), true);
                            if (!Problems.of(failure).isTransient()) {
                                LOG.warn("{} could not be told of its deadline, and will be again", lab, failure);
                            }
                            return Mono.empty();
                        }),
                        AT_ONCE)
                .then();
    }

    private Mono<Void> visit(SimulationKey lab) {
        return Blocking.call(() -> sittings.find(lab).orElse(null)).flatMap(sitting -> {
            boolean wakes = sitting.mayGoOn() || sitting.isOutOfTime(clock.millis());
            return Reloaded.askingAgain(hosting.ask(lab, new Visit(sitting, wakes)))
                    .then()
                    .onErrorResume(failure -> Blocking.call(() -> endWithoutLab(lab, sitting))
                            .flatMap(isUnusable -> isUnusable ? Mono.empty() : Mono.error(failure)))
                    .then(Blocking.run(() -> noteVisit(lab, sitting)));
        });
    }

    /** A lab that has failed or gone keeps the score that it had. False if it is neither. */
    private boolean endWithoutLab(SimulationKey lab, Sitting sitting) {
        Optional<Attempt> attempt = attempts.find(lab).filter(Attempt::hasLab);
        if (attempt.isEmpty()) {
            return true;
        } else if (heads.get(lab).failure() == null) {
            return false;
        } else if (sitting.isOutOfTime(clock.millis())) {
            sittings.end(lab, new Sitting.End(requireNonNull(sitting.endsMillis()), Ending.LAB_FAILED));
        } else if (sitting.mayGoOn()) {
            sittings.end(lab, null);
        }
        return true;
    }

    /** What is judged only at submission would otherwise be lost with the lab. Any other lab need not be woken. */
    @EventListener
    void judgeBeforeDeletion(SimulationClosing closing) {
        SimulationKey lab = closing.key();
        Optional<Attempt> attempt = attempts.find(lab).filter(Attempt::isTouched);
        boolean isUnjudged = attempt.isPresent()
                && standings
                        .find(lab)
                        .map(Standing::progress)
                        .filter(Deadlines::awaitsSubmission)
                        .isPresent();
        if (isUnjudged) {
            Reloaded.askingAgain(hosting.ask(
                            lab, new Close(requireNonNullElse(attempt.get().endedMillis(), clock.millis()))))
                    // It has failed, or is half deleted, and keeps the score that it had.
                    .onErrorComplete(failure ->
                            Set.of(404, 409).contains(Problems.of(failure).status()))
                    .block(PATIENCE);
        }
    }

    private static boolean awaitsSubmission(Progress progress) {
        return !progress.isSubmitted() && progress.objectives().stream().anyMatch(Progress.Entry::isJudgedAtSubmission);
    }

    private void noteVisit(SimulationKey lab, Sitting told) {
        sessions.forget(lab);
        attempts.find(lab)
                .ifPresent(attempt ->
                        attempts.visitNextAt(lab, told.version(), attempt.end() == null ? told.endsMillis() : null));
    }
}
