package dev.kubesim.engine.program.sprig;

import static dev.kubesim.engine.model.template.GoNil.NIL;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.model.template.GoList;
import dev.kubesim.engine.model.template.GoMap;
import dev.kubesim.engine.model.template.GoPrinting;
import dev.kubesim.engine.model.template.TemplateBudget;
import dev.kubesim.engine.model.template.TemplateCall;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.RawText;
import dev.kubesim.engine.text.Substrings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Sprig's functions that cut, join and search strings. Positions count bytes. */
final class StringFunctions {
    /** Go's {@code unicode.IsSpace}. */
    static final CharMatcher SPACE = CharMatcher.whitespace();

    private StringFunctions() {}

    static void addTo(FunctionTable table) {
        table.add("hello", "", call -> "Hello!");
        table.add("toString", "any", call -> Conversions.toText(call.any(0), call.budget()));
        table.add("trim", "string", call -> SPACE.trimFrom(call.string(0)));
        table.add("trimAll trimall", "string string", 10, StringFunctions::trimAll);
        table.add(
                "trimPrefix",
                "string string",
                call -> call.string(1)
                        .substring(
                                call.string(1).startsWith(call.string(0))
                                        ? call.string(0).length()
                                        : 0));
        table.add(
                "trimSuffix",
                "string string",
                call -> call.string(1)
                        .substring(
                                0,
                                call.string(1).length()
                                        - (call.string(1).endsWith(call.string(0))
                                                ? call.string(0).length()
                                                : 0)));
        table.add("nospace", "string", 5, call -> SPACE.removeFrom(call.string(0)));
        table.add("contains", "string string", 4, call -> Substrings.contains(call.string(1), call.string(0)));
        table.add("hasPrefix", "string string", call -> call.string(1).startsWith(call.string(0)));
        table.add("hasSuffix", "string string", call -> call.string(1).endsWith(call.string(0)));
        table.add("trunc", "int string", 4, call -> cut(call.integer(0), call.string(1)));
        table.add("substr", "int int string", 4, call -> substring(call.integer(0), call.integer(1), call.string(2)));
        table.add("repeat", "int string", call -> repeat(call.string(1), call.integer(0), call.budget()));
        table.add("indent", "int string", StringFunctions::indent);
        table.add("nindent", "int string", call -> "\n" + indent(call));
        table.add("replace", "string string string", 4, StringFunctions::replace);
        table.add("plural", "string string int", call -> call.string(call.integer(2) == 1 ? 0 : 1));
        table.add(
                "quote",
                "any...",
                call -> joinEach(
                        call,
                        value -> GoPrinting.printf(
                                "%q", List.of(Conversions.toText(value, call.budget())), call.budget())));
        table.add(
                "squote", "any...", call -> joinEach(call, value -> "'" + GoPrinting.text(value, call.budget()) + "'"));
        table.add("cat", "any...", call -> joinEach(call, value -> GoPrinting.text(value, call.budget())));
        table.add(
                "join",
                "string any",
                call -> join(call.string(0), Conversions.toTexts(call.any(1), call.budget()), call.budget()));
        table.add(
                "splitList",
                "string string",
                4,
                call -> GoList.ofStrings(split(call.string(1), call.string(0), call.budget())));
        table.add(
                "split",
                "string string",
                4,
                call -> numbered(split(call.string(1), call.string(0), call.budget()), call.budget()));
        table.add("splitn", "string int string", 4, StringFunctions::splitAtMost);
    }

    private static String trimAll(TemplateCall call) {
        return CharMatcher.anyOf(call.string(0)).trimFrom(call.string(1));
    }

    private static String cut(long count, String text) {
        int size = RawText.size(text);
        if (count < 0) {
            return size + count > 0 ? RawText.slice(text, (int) (size + count), size) : text;
        }
        return size > count ? RawText.slice(text, 0, (int) count) : text;
    }

    private static String substring(long start, long end, String text) {
        int size = RawText.size(text);
        long to = start >= 0 && (end < 0 || end > size) ? size : end;
        if (to < 0 || to > size) {
            throw new BadInputException(
                    "runtime error: slice bounds out of range [:" + to + "]" + (to < 0 ? "" : " with length " + size));
        } else if (start > to) {
            throw new BadInputException("runtime error: slice bounds out of range [" + start + ":" + to + "]");
        }
        return RawText.slice(text, (int) Math.max(0, start), (int) to);
    }

    private static String repeat(String text, long count, TemplateBudget budget) {
        if (count < 0) {
            throw new BadInputException("strings: negative Repeat count");
        }
        int times = Ints.saturatedCast(count);
        budget.checkRoomFor((long) times * text.length());
        return text.repeat(times);
    }

    private static String indent(TemplateCall call) {
        String pad = repeat(" ", call.integer(0), call.budget());
        String text = call.string(1);
        call.budget().checkRoomFor(pad.length() * (1L + CharMatcher.is('\n').countIn(text)));
        return pad + text.replace("\n", "\n" + pad);
    }

    private static String replace(TemplateCall call) {
        List<String> pieces = split(call.string(2), call.string(0), call.budget());
        if (call.string(0).isEmpty()) {
            pieces.add(0, "");
            pieces.add("");
        }
        return join(call.string(1), pieces, call.budget());
    }

    private static String joinEach(TemplateCall call, Function<Object, String> show) {
        StringBuilder out = new StringBuilder();
        String before = "";
        for (Object value : call.from(0)) {
            if (value != NIL) {
                call.budget().append(out.append(before), show.apply(value));
                before = " ";
            }
        }
        return out.toString();
    }

    static String join(String separator, List<String> pieces, TemplateBudget budget) {
        budget.checkRoomFor(pieces.stream()
                .mapToLong(piece -> (long) piece.length() + separator.length())
                .sum());
        return String.join(separator, pieces);
    }

    /** An empty separator parts the characters. */
    static List<String> split(String text, String separator, TemplateBudget budget) {
        List<String> pieces = new ArrayList<>();
        int start = 0;
        while (start < text.length()) {
            int end = separator.isEmpty()
                    ? text.offsetByCodePoints(start, 1)
                    : Substrings.indexOf(text, separator, start);
            if (end < 0) {
                break;
            }
            budget.allocate(40L + end - start);
            pieces.add(text.substring(start, end));
            start = end + separator.length();
        }
        if (!separator.isEmpty()) {
            budget.allocate(text.length() - start);
            pieces.add(text.substring(start));
        }
        return pieces;
    }

    private static GoMap splitAtMost(TemplateCall call) {
        List<String> pieces = split(call.string(2), call.string(0), call.budget());
        long most = call.integer(1);
        if (most == 0) {
            pieces.clear();
        } else if (most > 0 && most < pieces.size()) {
            List<String> rest = pieces.subList((int) most - 1, pieces.size());
            String joined = String.join(call.string(0), rest);
            rest.clear();
            pieces.add(joined);
        }
        return numbered(pieces, call.budget());
    }

    private static GoMap numbered(List<String> pieces, TemplateBudget budget) {
        budget.allocateEntries(2L * pieces.size());
        budget.charge(200L * pieces.size());
        GoMap map = GoMap.empty(GoMap.OF_STRINGS, "");
        for (int index = 0; index < pieces.size(); index++) {
            map.put("_" + index, pieces.get(index));
        }
        return map;
    }
}
