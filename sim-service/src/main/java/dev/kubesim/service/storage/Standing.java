package dev.kubesim.service.storage;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.scenario.Ledger;
import dev.kubesim.engine.scenario.Progress;
import dev.kubesim.engine.scenario.Scenario;
import java.util.List;
import java.util.Optional;

/**
 * Where a scenario's student stands, kept so that it can be read without waking the lab.
 *
 * @param diagnosis the causes of what is wrong in the cluster
 */
@Stored("standing")
public record Standing(
        String scenarioHash, Ledger ledger, Progress progress, Activity activity, List<JsonObject> diagnosis) {
    public static Standing initial(String scenarioHash, Scenario scenario) {
        return new Standing(scenarioHash, Ledger.EMPTY, Progress.of(scenario, Ledger.EMPTY), Activity.NONE, List.of());
    }

    /** For a new lab that starts from a state: the score is the one that the state shows, whatever came after it. */
    public static Standing shownBy(String scenarioHash, Progress progress) {
        return new Standing(scenarioHash, Ledger.of(progress), progress, Activity.NONE, List.of());
    }

    /** The first that is open. */
    public Optional<String> currentObjective() {
        return progress.objectives().stream()
                .filter(entry -> entry.status() == Progress.Status.OPEN)
                .map(Progress.Entry::id)
                .findFirst();
    }

    public Standing withProgress(Ledger newLedger, Progress newProgress) {
        Standing changed = new Standing(scenarioHash, newLedger, newProgress, activity, diagnosis);
        return changed.currentObjective().equals(currentObjective())
                ? changed
                : changed.with(activity.onNextObjective());
    }

    public Standing with(Activity newActivity) {
        return new Standing(scenarioHash, ledger, progress, newActivity, diagnosis);
    }

    public Standing withDiagnosis(List<JsonObject> causes) {
        return new Standing(scenarioHash, ledger, progress, activity, causes);
    }
}
