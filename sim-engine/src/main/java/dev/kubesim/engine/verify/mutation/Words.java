package dev.kubesim.engine.verify.mutation;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.Set;
import java.util.TreeSet;

/** Finds names, numbers, paths, images and addresses in any text. */
final class Words {
    static final Pattern WORD = Pattern.compile("[\\w./@%+*-]+(?::[\\w./@%+*-]+)*");

    private static final CharMatcher PUNCTUATION = CharMatcher.anyOf(".*");
    private static final Splitter PARTS = Splitter.on(CharMatcher.anyOf("/:")).omitEmptyStrings();

    private Words() {}

    /** With their parts: "deployment/web" also names "web". */
    static Set<String> in(String text) {
        Set<String> words = new TreeSet<>();
        for (Matcher found = WORD.matcher(text); found.find(); ) {
            String word = PUNCTUATION.trimFrom(found.group());
            words.add(word);
            PARTS.split(word).forEach(words::add);
        }
        return words;
    }
}
