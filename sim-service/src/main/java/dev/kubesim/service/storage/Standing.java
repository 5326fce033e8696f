package dev.kubesim.service.storage;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.scenario.Ledger;
import dev.kubesim.engine.scenario.Progress;
import dev.kubesim.engine.scenario.Scenario;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a scenario's student stands, kept so that it can be read without waking the lab.
 *
 * @param progress the true one, also in an exam
 * @param diagnosis the causes of what is wrong in the cluster
 * @param isExam whether nothing in the lab may tell the score
 * @param beforeSubmission null unless it has been submitted
 */
@Stored("standing")
public record Standing(
        String scenarioHash,
        Ledger ledger,
        Progress progress,
        Activity activity,
        List<JsonObject> diagnosis,
        boolean isExam,
        @Nullable Ledger beforeSubmission) {
    public static Standing initial(String scenarioHash, Scenario scenario) {
        Ledger ledger = Ledger.begin(scenario.values());
        return new Standing(scenarioHash, ledger, Progress.of(scenario, ledger), Activity.NONE, List.of(), false, null);
    }

    /** For a new lab that starts from a state: the score is the one that the state shows, whatever came after it. */
    public static Standing shownBy(String scenarioHash, Ledger ledger, Progress progress) {
        return new Standing(scenarioHash, ledger, progress, Activity.NONE, List.of(), false, null);
    }

    public Standing asExam() {
        return new Standing(scenarioHash, ledger, progress, activity, diagnosis, true, beforeSubmission);
    }

    public Standing submittedFrom(@Nullable Ledger before) {
        return new Standing(scenarioHash, ledger, progress, activity, diagnosis, isExam, before);
    }

    public Standing regraded(String hash, Ledger newLedger, Progress newProgress, @Nullable Ledger before) {
        return new Standing(hash, newLedger, newProgress, activity, diagnosis, isExam, before);
    }

    public Standing regradedAs(Standing other) {
        return regraded(other.scenarioHash, other.ledger, other.progress, other.beforeSubmission);
    }

    /** The first that is open. */
    public Optional<String> currentObjective() {
        return progress.objectives().stream()
                .filter(entry -> entry.status() == Progress.Status.OPEN)
                .map(Progress.Entry::id)
                .findFirst();
    }

    public Standing withProgress(Ledger newLedger, Progress newProgress) {
        Standing changed =
                new Standing(scenarioHash, newLedger, newProgress, activity, diagnosis, isExam, beforeSubmission);
        return changed.currentObjective().equals(currentObjective())
                ? changed
                : changed.with(activity.onNextObjective());
    }

    public Standing with(Activity newActivity) {
        return new Standing(scenarioHash, ledger, progress, newActivity, diagnosis, isExam, beforeSubmission);
    }

    public Standing withDiagnosis(List<JsonObject> causes) {
        return new Standing(scenarioHash, ledger, progress, activity, causes, isExam, beforeSubmission);
    }
}
