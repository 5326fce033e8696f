package dev.kubesim.engine.model.cel;

import static dev.kubesim.engine.model.cel.Library.INT;
import static dev.kubesim.engine.model.cel.Library.STRING;
import static dev.kubesim.engine.model.cel.Library.STRINGS;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.kubesim.engine.model.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** Kubernetes' {@code find} and {@code findAll}. */
final class RegexLibrary {
    static final int MAX_PROGRAM_SIZE = 10_000;

    private RegexLibrary() {}

    static void declare(Library library) {
        library.method("find", STRING, STRING, STRING, (text, regex) -> String.join("", findAll(text, regex, 1)));
        library.method("findAll", STRING, STRING, STRINGS, (text, regex) -> findAll(text, regex, -1));
        library.add(
                "findAll",
                true,
                List.of(STRING, STRING, INT),
                STRINGS,
                values -> findAll((String) values[0], (String) values[1], (Long) values[2]));
    }

    private static List<String> findAll(String text, String regex, long limit) {
        Matcher matcher = compile(regex).matcher(text);
        List<String> found = new ArrayList<>();
        while (found.size() != limit && matcher.find()) {
            found.add(matcher.group());
        }
        return found;
    }

    private static Pattern compile(String regex) {
        try {
            Pattern pattern = Pattern.compile(regex);
            if (pattern.programSize() > MAX_PROGRAM_SIZE) {
                throw new BadInputException("Illegal regex: it is too large");
            }
            return pattern;
        } catch (PatternSyntaxException e) {
            throw new BadInputException("Illegal regex: " + e.getMessage(), e);
        }
    }
}
