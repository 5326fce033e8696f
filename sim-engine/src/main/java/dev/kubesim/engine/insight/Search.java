package dev.kubesim.engine.insight;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Locale;

/**
 * What someone typed to find a thing: words that must all occur, in any order and any case. One in double
 * quotes must be a whole word or name, so {@code "node-1"} does not find node-10.
 */
public record Search(List<String> words) {
    private static final int MAX_LENGTH = 400;
    private static final int MAX_WORDS = 10;

    public static Search of(String text) {
        List<String> words =
                Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().splitToList(text.toLowerCase(Locale.ROOT));
        if (text.length() > MAX_LENGTH || words.size() > MAX_WORDS) {
            throw new BadInputException(
                    "search: may have at most " + MAX_WORDS + " words and " + MAX_LENGTH + " characters");
        }
        return new Search(words);
    }

    public boolean finds(String... texts) {
        if (words.isEmpty()) {
            return true;
        }
        String text = String.join(" ", texts).toLowerCase(Locale.ROOT);
        String spaced = " " + text.replace('/', ' ') + " ";
        return words.stream().allMatch(word -> text.contains(word) || spaced.contains(word.replace('"', ' ')));
    }
}
