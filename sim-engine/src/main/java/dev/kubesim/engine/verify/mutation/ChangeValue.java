package dev.kubesim.engine.verify.mutation;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSet;
import java.util.List;
import java.util.stream.Stream;

/** Gets a name, a port, a tag or another text slightly wrong. It leaves alone what the solution was free to choose. */
final class ChangeValue implements Mutations.Edit {
    /** Another value of these only makes the command fail. */
    private static final ImmutableSet<String> GRAMMAR =
            ImmutableSet.of("apiVersion", "kind", "op", "type", "o", "output", "f", "filename", "dry-run", "operator");

    private static final CharMatcher LETTER_OR_DIGIT =
            CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('A', 'Z')).or(CharMatcher.inRange('0', '9'));

    @Override
    public Stream<Mutant> of(Solution solution) {
        return solution.values()
                .filter(value -> !GRAMMAR.contains(value.key()) && LETTER_OR_DIGIT.matchesAnyOf(value.text()))
                .filter(value -> matters(value, solution))
                .map(value -> solution.with("change", value, other(value)));
    }

    private static boolean matters(Value value, Solution solution) {
        Task task = solution.task();
        if (value.isPort()) {
            // A container's ports only inform.
            return !value.key().equals("containerPort") || task.states("containerPort");
        } else if (value.amount().isPresent()) {
            // A bare number may be an answer that the student had to find.
            return value.keys().isEmpty() && !solution.isStated(value);
        } else if (value.keys().contains("labels") || value.keys().contains("annotations")) {
            return task.statesPair(value.key(), value.text());
        } else if (value.key().equals("image")) {
            return solution.isStated(value);
        } else if (value.key().equals("name")) {
            // A new object may be named after one that the task speaks of, and need not be.
            return value.keys().equals(List.of("metadata", "name"))
                    ? solution.isStated(value) && !solution.isInLab(value)
                    : task.quotes(value.text()) && !value.label().equals("containers.name");
        }
        return solution.isStated(value) || solution.isInLab(value);
    }

    private static String other(Value value) {
        String text = value.text();
        if (value.amount().isPresent()) {
            return value.amount().get().number() + 1 + value.amount().get().unit();
        } else if (text.equals("true") || text.equals("false")) {
            return String.valueOf(text.equals("false"));
        } else if (value.label().contains("image") && text.contains(":") && !text.endsWith(":latest")) {
            return text.substring(0, text.lastIndexOf(':')) + ":latest";
        }
        // One that merely grew would still be found by a search for the right one.
        int at = LETTER_OR_DIGIT.lastIndexIn(text);
        char last = text.charAt(at);
        char next = Character.isDigit(last) ? Character.forDigit((last - '0' + 1) % 10, 10) : last == 'x' ? 'y' : 'x';
        return text.substring(0, at) + next + text.substring(at + 1);
    }
}
