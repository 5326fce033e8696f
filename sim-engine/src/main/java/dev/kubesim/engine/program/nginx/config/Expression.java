package dev.kubesim.engine.program.nginx.config;

import com.google.re2j.Pattern;
import dev.kubesim.engine.program.web.Wording;
import dev.kubesim.engine.text.Regexes;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.Optional;

/** A regular expression in PCRE's syntax, most of which is also RE2's. */
public record Expression(String source, boolean isCaseless) {
    private static final java.util.regex.Pattern GROUP_NAME = java.util.regex.Pattern.compile("\\(\\?P?<(\\w++)>");

    /** Reads "~expression" or "~*expression". */
    public static Expression afterTilde(String text) {
        return new Expression(text.substring(text.startsWith("~*") ? 2 : 1), text.startsWith("~*"));
    }

    /** The variables that its groups set. */
    public List<String> names() {
        return source.contains("(?")
                ? GROUP_NAME
                        .matcher(source)
                        .results()
                        .map(name -> name.group(1))
                        .toList()
                : List.of();
    }

    /** @throws BadInputException if RE2 cannot read it */
    public Pattern compile(Work work) {
        work.charge(20L * source.length());
        return Regexes.compile(
                GROUP_NAME.matcher(source).replaceAll("(?P<$1>"), isCaseless ? Pattern.CASE_INSENSITIVE : 0, work);
    }

    /** What PCRE says of the faults that are commonly made; empty for any other, which may be none to PCRE. */
    public Optional<String> fault() {
        int depth = 0;
        boolean isInClass = false;
        for (int index = 0; index < source.length(); index++) {
            char next = source.charAt(index);
            if (next == '\\') {
                index++;
            } else if (isInClass || next == '[') {
                isInClass = next != ']';
            } else if ("*+?".indexOf(next) >= 0 && index == 0) {
                return failure("quantifier does not follow a repeatable item", index);
            } else if (next == '(') {
                depth++;
            } else if (next == ')' && --depth < 0) {
                return failure("unmatched closing parenthesis", index);
            }
        }
        if (isInClass) {
            return failure("missing terminating ] for character class", source.length());
        }
        return depth > 0 ? failure("missing closing parenthesis", source.length()) : Optional.empty();
    }

    private Optional<String> failure(String what, int offset) {
        return Optional.of(Wording.of("pcre2_compile() failed: %s in '%s'", what, source)
                + (offset < source.length() ? Wording.of(" at '%s'", source.substring(offset)) : ""));
    }
}
