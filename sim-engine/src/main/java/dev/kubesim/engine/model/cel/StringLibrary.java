package dev.kubesim.engine.model.cel;

import static dev.kubesim.engine.model.cel.Library.INT;
import static dev.kubesim.engine.model.cel.Library.STRING;
import static dev.kubesim.engine.model.cel.Library.STRINGS;

import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Substrings;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The string functions that can build a huge value or search for long in one step, and those whose names lists share. */
final class StringLibrary {
    private StringLibrary() {}

    static void declare(Library library) {
        library.add("replace", true, List.of(STRING, STRING, STRING), STRING, values -> replace(values, -1));
        library.add(
                "replace",
                true,
                List.of(STRING, STRING, STRING, INT),
                STRING,
                values -> replace(values, (Long) values[3]));
        library.method("split", STRING, STRING, STRINGS, (text, separator) -> split(text, separator, -1));
        library.add(
                "split",
                true,
                List.of(STRING, STRING, INT),
                STRINGS,
                values -> split((String) values[0], (String) values[1], (Long) values[2]));
        library.method("join", STRINGS, STRING, items -> join(items, ""));
        library.method("join", STRINGS, STRING, STRING, StringLibrary::join);
        library.method(
                "indexOf", STRING, STRING, INT, (text, part) -> position(text, Substrings.indexOf(text, part, 0)));
        library.method(
                "lastIndexOf",
                STRING,
                STRING,
                INT,
                (text, part) -> position(text, Substrings.lastIndexOf(text, part, text.length())));
        library.add("indexOf", true, List.of(STRING, STRING, INT), INT, values -> search(values, true));
        library.add("lastIndexOf", true, List.of(STRING, STRING, INT), INT, values -> search(values, false));
    }

    private static String replace(Object[] values, long limit) {
        String text = (String) values[0];
        String old = (String) values[1];
        StringBuilder result = new StringBuilder();
        int copied = 0;
        int found = Substrings.indexOf(text, old, 0);
        for (long count = 0; found >= 0 && count != limit; count++) {
            result.append(text, copied, found).append((String) values[2]);
            CostMeter.checkLength(result.length());
            copied = found + old.length();
            if (old.isEmpty()) {
                found = found < text.length() ? text.offsetByCodePoints(found, 1) : -1;
            } else {
                found = Substrings.indexOf(text, old, copied);
            }
        }
        return result.append(text, copied, text.length()).toString();
    }

    /** As Go's SplitN: the last of so many pieces has the rest. */
    private static List<String> split(String text, String separator, long limit) {
        List<String> pieces = !separator.isEmpty()
                ? Substrings.split(text, separator, Work.UNCOUNTED)
                : text.isEmpty() ? List.of() : Texts.pieces(text, 1);
        if (limit < 0 || limit >= pieces.size()) {
            return pieces;
        } else if (limit == 0) {
            return List.of();
        }
        List<String> first = new ArrayList<>(pieces.subList(0, (int) limit - 1));
        first.add(String.join(separator, pieces.subList(first.size(), pieces.size())));
        return first;
    }

    private static String join(List<?> items, String separator) {
        CostMeter.checkLength((long) items.size() * separator.length());
        return items.stream().map(STRING::from).collect(Collectors.joining(separator));
    }

    private static long search(Object[] values, boolean forwards) {
        String text = (String) values[0];
        long offset = (Long) values[2];
        if (offset < 0 || offset > text.codePointCount(0, text.length())) {
            throw new BadInputException("index out of range: " + offset);
        }
        int from = text.offsetByCodePoints(0, (int) offset);
        return position(
                text,
                forwards
                        ? Substrings.indexOf(text, (String) values[1], from)
                        : Substrings.lastIndexOf(text, (String) values[1], from));
    }

    /** CEL counts code points. */
    private static long position(String text, int index) {
        return index < 0 ? -1 : text.codePointCount(0, index);
    }
}
