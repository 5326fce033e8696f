package dev.kubesim.engine.verify.mutation;

import com.google.common.collect.Lists;
import com.google.re2j.Pattern;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Leaves one step out, as if it had succeeded. */
final class DropStep implements Mutations.Edit {
    private static final int WORDS_IN_NAME = 5;
    private static final Pattern BARE = Pattern.compile("[\\w./][\\w./-]*");

    @Override
    public Stream<Mutant> of(Solution solution) {
        return solution.steps().stream().map(step -> new Mutant("drop " + nameOf(step), without(step)));
    }

    /** The first bare words of its last kubectl, or else of its first command: "kubectl scale deployment web". */
    private static String nameOf(SolutionStep step) {
        List<String> words = SolutionStep.withoutNamespace(step.commands().stream()
                .filter(SolutionStep::isKubectl)
                .reduce((earlier, later) -> later)
                .orElse(step.commands().get(0)));
        return BARE.matches(words.get(0))
                ? words.stream().filter(BARE::matches).limit(WORDS_IN_NAME).collect(Collectors.joining(" "))
                : words.get(0).replaceFirst("(?s)=.*", "=");
    }

    private static String without(SolutionStep step) {
        StringBuilder script = new StringBuilder(step.script());
        // From the end, so that the places before stay as they are.
        Lists.reverse(step.outline().documents())
                .forEach(document ->
                        script.delete(document.whole().start(), document.whole().end()));
        int start = step.outline().span().start();
        return script.replace(start, start + step.text().stripTrailing().length(), "true")
                .toString();
    }
}
