package dev.kubesim.engine.verify.mutation;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.kubesim.engine.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** What the student is told: the briefing, and the titles, descriptions and questions. Its wording is read as English. */
final class Task {
    private static final List<String> NUMBER_WORDS =
            List.of("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten");
    private static final Pattern LIST_MARKER = Pattern.compile("(?m)^\\s*\\d+[.)]\\s");
    private static final Pattern BOUND = Pattern.compile(
            "(?i)(?:(at\\s+least|no\\s+(?:fewer|less)\\s+than|minimum\\s+of)|at\\s+most|no\\s+more\\s+than|up\\s+to|maximum\\s+of)"
                    + "\\s+[`*]*([\\w%]+(?:\\.\\d\\w*)?)");

    /** Such as "at least 250m". */
    record Bound(Amount amount, boolean isLeast) {}

    private final String text;
    private final Set<String> words;

    Task(Scenario scenario) {
        List<String> texts = new ArrayList<>(List.of(scenario.briefing()));
        scenario.constraints().forEach(constraint -> texts.add(constraint.title()));
        for (Scenario.Objective objective : scenario.objectives()) {
            texts.add(objective.title());
            texts.add(objective.description());
            objective.question().ifPresent(question -> texts.addAll(question.choices()));
        }
        text = LIST_MARKER.matcher(String.join("\n", texts)).replaceAll("");
        words = Words.in(text);
    }

    boolean states(String value) {
        return words.contains(value) || (value.length() > 2 && !value.matches("[\\w./:@-]+") && text.contains(value));
    }

    /** As a name, and not merely as a word of a sentence. */
    boolean quotes(String value) {
        return text.contains("`" + value + "`");
    }

    boolean statesPair(String key, String value) {
        return text.contains(key + "=" + value) || text.contains(key + ": " + value);
    }

    boolean spellsOut(String digits) {
        return IntStream.range(0, NUMBER_WORDS.size())
                .anyMatch(number -> digits.equals(String.valueOf(number)) && words.contains(NUMBER_WORDS.get(number)));
    }

    List<Bound> bounds() {
        List<Bound> bounds = new ArrayList<>();
        for (Matcher bound = BOUND.matcher(text); bound.find(); ) {
            int spelt = NUMBER_WORDS.indexOf(bound.group(2));
            boolean isLeast = bound.group(1) != null;
            Amount.parse(spelt < 0 ? bound.group(2) : String.valueOf(spelt))
                    .ifPresent(amount -> bounds.add(new Bound(amount, isLeast)));
        }
        return bounds;
    }
}
