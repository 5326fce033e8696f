package dev.kubesim.service.regrade;

import dev.kubesim.engine.referee.Regrader;
import dev.kubesim.engine.referee.StateRegrader;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.classroom.Attempt;
import dev.kubesim.service.classroom.Results;
import dev.kubesim.service.contract.Ending;
import dev.kubesim.service.memory.HeapGuard;
import dev.kubesim.service.replay.RecordingPlayer;
import dev.kubesim.service.review.AttemptRecordings;
import dev.kubesim.service.storage.Checksums;
import dev.kubesim.service.storage.PinnedScenarios;
import dev.kubesim.service.storage.Standing;
import dev.kubesim.service.threads.Errands;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Judges one attempt under another file, from storage. It changes nothing, and waits for the database. */
@Component
class AttemptJudge {
    private final AttemptRecordings recordings;
    private final Results results;
    private final PinnedScenarios scenarios;
    private final HeapGuard heap;

    AttemptJudge(AttemptRecordings recordings, Results results, PinnedScenarios scenarios, HeapGuard heap) {
        this.recordings = recordings;
        this.results = results;
        this.scenarios = scenarios;
        this.heap = heap;
    }

    /** Tells whether a finding is still about the attempt as it stands. */
    static String basisOf(Standing standing) {
        return Checksums.of(Bytes.utf8(standing.scenarioHash() + standing.ledger()));
    }

    /** @param standing read before now, so that the journal has all that led to it */
    RegradeStore.Item judge(Attempt attempt, Standing standing, String hash) {
        String tenant = attempt.lab().tenant();
        Scenario mended = scenarios.get(tenant, hash);
        Regrader.Outcome outcome;
        Long earnedMillis;
        Finding.Method method = Finding.Method.REPLAY;
        String reason = "";
        try {
            Regrader regrader = new Regrader(mended, standing.ledger(), standing.isExam());
            Earnings earnings = new Earnings(regrader);
            new RecordingPlayer(recordings.of(attempt), heap, earnings, regrader)
                    .goToEnd(() -> results.stateOf(attempt), Errands.Cancellation.NEVER);
            if (attempt.isTouched() && attempt.end() != null && attempt.end().ending() == Ending.LAB_GONE) {
                regrader.closeUnsubmitted();
            }
            outcome = regrader.outcome();
            earnedMillis = earnings.afterReplay(attempt);
        } catch (RecordingPlayer.Impossible obstacle) {
            Optional<Bytes> state = results.stateOf(attempt);
            StateRegrader regrader = new StateRegrader(
                    scenarios.get(tenant, standing.scenarioHash()), mended, standing.ledger(), standing.isExam());
            method = state.isPresent() ? Finding.Method.STATE : Finding.Method.NONE;
            reason = obstacle.getMessage() + (state.isPresent() ? "" : ", and its lab left no sound state");
            outcome = state.isEmpty()
                    ? regrader.revalued()
                    : attempt.end() == null
                            ? regrader.underWay(heap.restore(state.get()))
                            : regrader.ended(heap.restore(state.get()), standing.beforeSubmission());
            earnedMillis = Earnings.byState(attempt, mended, standing.progress(), outcome.progress());
        }
        return new RegradeStore.Item(
                basisOf(standing),
                attempt.workedMillis(),
                standing.regraded(hash, outcome.ledger(), outcome.progress(), outcome.beforeSubmission()),
                earnedMillis,
                Finding.of(attempt, method, reason, standing.progress(), outcome.progress(), earnedMillis));
    }
}
