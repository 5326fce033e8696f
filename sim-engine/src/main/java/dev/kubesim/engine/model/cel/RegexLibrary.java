package dev.kubesim.engine.model.cel;

import static dev.kubesim.engine.model.cel.Library.INT;
import static dev.kubesim.engine.model.cel.Library.STRING;
import static dev.kubesim.engine.model.cel.Library.STRINGS;

import com.google.re2j.Matcher;
import dev.kubesim.engine.text.Regexes;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;

/** Kubernetes' {@code find} and {@code findAll}, and a {@code matches} that refuses a huge pattern before compiling it. {@link WorkListener} has paid for each call. */
final class RegexLibrary {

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

    static boolean matches(String text, String regex) {
        return Regexes.compile(regex, Work.UNCOUNTED).matcher(text).find();
    }

    private static List<String> findAll(String text, String regex, long limit) {
        Matcher matcher = Regexes.compile(regex, Work.UNCOUNTED).matcher(text);
        List<String> found = new ArrayList<>();
        while (found.size() != limit && Regexes.findNext(matcher, text)) {
            found.add(matcher.group());
        }
        return found;
    }
}
