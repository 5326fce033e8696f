package dev.kubesim.engine.scenario;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.text.BadInputException;
import java.text.Normalizer;
import java.util.List;

/** Compares what students type with what authors wrote. */
public final class Answers {
    static final int MAX_LENGTH = 500;

    private Answers() {}

    /** Tidied, unless it is refused. */
    public static String checked(String answer) {
        if (answer.length() > MAX_LENGTH) {
            throw new BadInputException("an answer may have " + MAX_LENGTH + " characters");
        } else if (tidy(answer).isEmpty()) {
            throw new BadInputException("the answer is empty");
        }
        return tidy(answer);
    }

    /** Without the blanks around it, and with one space for each run of them inside. */
    private static String tidy(String answer) {
        return CharMatcher.whitespace().trimAndCollapseFrom(Normalizer.normalize(answer, Normalizer.Form.NFC), ' ');
    }

    public static String triesLeft(int count) {
        return (count == 0 ? "no" : count) + (count == 1 ? " try left" : " tries left");
    }

    public static boolean isAmong(String answer, List<String> texts) {
        return texts.stream().map(Answers::tidy).anyMatch(tidy(answer)::equalsIgnoreCase);
    }
}
