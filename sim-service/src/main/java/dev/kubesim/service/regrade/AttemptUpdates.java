package dev.kubesim.service.regrade;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.scenario.ScenarioReader;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.classroom.Attempt;
import dev.kubesim.service.classroom.Attempts;
import dev.kubesim.service.classroom.Results;
import dev.kubesim.service.hosting.Answer;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.hosting.Hosting;
import dev.kubesim.service.hosting.LiveSimulation;
import dev.kubesim.service.simulation.Simulations;
import dev.kubesim.service.storage.Assignment;
import dev.kubesim.service.storage.Heads;
import dev.kubesim.service.storage.PinnedScenarios;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.storage.Standing;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Gives attempts their new standings. It waits for the database and for labs. */
@Component
class AttemptUpdates {
    private final Hosting hosting;
    private final Simulations simulations;
    private final Attempts attempts;
    private final Results results;
    private final Heads heads;
    private final PinnedScenarios scenarios;
    private final TransactionTemplate transactions;

    /** For a lab that is in use, whose student notices nothing but the score. False if that has changed meanwhile. */
    record Switch(
            Bytes file,
            String basedOn,
            Standing standing,
            @Nullable Long earnedMillis,
            boolean wakes) implements Call<Boolean> {
        @Override
        public Answer<Boolean> serve(LiveSimulation lab) {
            boolean isCurrent =
                    AttemptJudge.basisOf(lab.grading().supervisor().standing()).equals(basedOn);
            if (isCurrent) {
                lab.grading().regrade(ScenarioReader.readStored(file), standing, earnedMillis);
            }
            return Answer.of(isCurrent);
        }
    }

    AttemptUpdates(
            Hosting hosting,
            Simulations simulations,
            Attempts attempts,
            Results results,
            Heads heads,
            PinnedScenarios scenarios,
            TransactionTemplate transactions) {
        this.hosting = hosting;
        this.simulations = simulations;
        this.attempts = attempts;
        this.results = results;
        this.heads = heads;
        this.scenarios = scenarios;
        this.transactions = transactions;
    }

    /** False, with nothing changed, if the attempt no longer stands where it did when it was judged. */
    boolean apply(Attempt attempt, String scenario, RegradeStore.Item item) {
        SimulationKey lab = attempt.lab();
        String hash = item.standing().scenarioHash();
        boolean isSound = attempt.hasLab()
                && heads.last(lab).filter(head -> head.failure() == null).isPresent();
        Boolean switched = isSound
                ? hosting.ask(
                                lab,
                                new Switch(
                                        scenarios.file(lab.tenant(), hash),
                                        item.basedOn(),
                                        item.standing(),
                                        item.earnedMillis(),
                                        attempt.end() == null))
                        .block()
                : null;
        boolean isApplied = switched != null ? switched : transactions.execute(transaction -> replace(attempt, item));
        if (isApplied) {
            attempts.pin(attempt, hash);
        }
        if (isApplied && attempt.hasLab()) {
            simulations.update(lab, stored -> {
                Assignment earlier = requireNonNull(stored.assignment());
                return stored.assigned(new Assignment(scenario, hash, earlier.allow(), earlier.className()));
            });
        }
        return isApplied;
    }

    private boolean replace(Attempt attempt, RegradeStore.Item item) {
        // First, so that its lab stores nothing between the look and the change.
        heads.fence(attempt.lab());
        Optional<Standing> present = results.of(attempt)
                .filter(standing -> AttemptJudge.basisOf(standing).equals(item.basedOn()));
        present.ifPresent(
                standing -> results.replace(attempt, standing.regradedAs(item.standing()), item.earnedMillis()));
        return present.isPresent();
    }
}
