package dev.kubesim.engine.program.httpd;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;

/**
 * A directive, or a section with the lines in it.
 *
 * @param name as it is spelt, with the "<" of a section
 * @param isComplete false for a section's first line without its ">"
 */
record Line(String name, List<String> arguments, boolean isComplete, String file, int number, List<Line> inner) {
    private static final java.util.regex.Pattern WORD =
            java.util.regex.Pattern.compile("\"((?:[^\"\\\\]++|\\\\.)*+)\"?|'([^']*+)'?|(\\S++)");

    /** Those that are not blank or comments. A line that ends in a backslash goes on in the next. */
    static List<Line> allOf(String text, String file) {
        List<Line> lines = new ArrayList<>();
        StringBuilder joined = new StringBuilder();
        int number = 0;
        for (String line : Splitter.on('\n').trimResults().split(text)) {
            number++;
            boolean goesOn = line.endsWith("\\");
            joined.append(line, 0, line.length() - (goesOn ? 1 : 0));
            if (!goesOn) {
                String whole =
                        joined.indexOf("#", 0) == 0 ? "" : joined.toString().strip();
                if (!whole.isEmpty()) {
                    lines.add(of(whole, file, number));
                }
                joined.setLength(0);
            }
        }
        return lines;
    }

    private static Line of(String text, String file, int number) {
        boolean isBracketed = text.startsWith("<") && text.endsWith(">");
        List<String> words = WORD.matcher(text.substring(0, text.length() - (isBracketed ? 1 : 0)))
                .results()
                .map(word -> word.group(1) != null
                        ? word.group(1).replace("\\\"", "\"")
                        : requireNonNullElse(word.group(2), word.group()))
                .toList();
        return new Line(
                words.get(0),
                words.subList(1, words.size()),
                isBracketed || !text.startsWith("<"),
                file,
                number,
                List.of());
    }

    String key() {
        return Ascii.toLowerCase(name);
    }

    /** "" if there are not so many. */
    String argument(int index) {
        return index < arguments.size() ? arguments.get(index) : "";
    }

    Line with(List<String> otherArguments, List<Line> lines) {
        return new Line(name, otherArguments, isComplete, file, number, lines);
    }

    /** For a fault that is found while the files are read. */
    Refusal unreadable(String cause) {
        return new Refusal("httpd: Syntax error on line " + number + " of " + file + ": " + cause);
    }

    /** For one that is found while their directives are followed. */
    String fault(String cause) {
        return "AH00526: Syntax error on line " + number + " of " + file + ":\n" + cause;
    }

    Refusal refuse(String cause) {
        return new Refusal(fault(cause));
    }
}
