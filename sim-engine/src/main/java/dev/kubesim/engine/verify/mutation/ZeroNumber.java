package dev.kubesim.engine.verify.mutation;

import com.google.re2j.Pattern;
import java.util.stream.Stream;

/** Makes a number 0, which Kubernetes often takes for "none" or "no limit". */
final class ZeroNumber implements Mutations.Edit {
    /** For these, 0 is the default or as good a choice as any. */
    private static final Pattern TUNING = Pattern.compile(
            "(?i).*(seconds|threshold|timeout|period|surge|unavailable|weight|historyLimit|backoffLimit)");

    @Override
    public Stream<Mutant> of(Solution solution) {
        return solution.values()
                .filter(value ->
                        value.amount().filter(amount -> amount.number() > 0).isPresent() && !value.isPort())
                .filter(value -> solution.isStated(value)
                        || !(TUNING.matches(value.key()) || value.keys().isEmpty()))
                .map(value -> solution.with("zero", value, "0"));
    }
}
