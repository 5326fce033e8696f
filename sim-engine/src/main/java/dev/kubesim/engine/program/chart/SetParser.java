package dev.kubesim.engine.program.chart;

import static dev.kubesim.engine.model.template.GoNil.NIL;

import com.google.common.base.Ascii;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.model.template.GoBytes;
import dev.kubesim.engine.model.template.GoInteger;
import dev.kubesim.engine.model.template.GoJson;
import dev.kubesim.engine.model.template.GoList;
import dev.kubesim.engine.model.template.GoMap;
import dev.kubesim.engine.model.template.GoTypes;
import dev.kubesim.engine.model.template.TemplateBudget;
import dev.kubesim.engine.program.sprig.JsonScanner;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.GoStrings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The argument of {@code --set} and its kin: {@code a.b[0].c=1,d={x,y}}. */
final class SetParser {
    private static final int MAX_INDEX = 65_536;
    private static final int MAX_LEVEL = 30;
    private static final int END = -1;

    private final SetFlag flag;
    private final String text;
    private final Function<String, Bytes> readFile;
    private final TemplateBudget budget;
    private int at;

    /** The character at which the last word stopped. */
    private int stop;

    /** Helm passes over a key that ends within its index. */
    private boolean isCutShort;

    SetParser(SetFlag flag, String text, Function<String, Bytes> readFile, TemplateBudget budget) {
        this.flag = flag;
        this.text = text;
        this.readFile = readFile;
        this.budget = budget;
    }

    void parseInto(GoMap values) {
        budget.charge(100L * text.length());
        while (at < text.length()) {
            key(values, 0, 0);
        }
    }

    /** @param level counts dots, as helm does; {@code depth} counts indexes too */
    private void key(GoMap map, int level, int depth) {
        String key = wordUntil(flag == SetFlag.LITERAL ? "=[." : "=[.,");
        if (stop == END && key.isEmpty()) {
            return;
        } else if (stop == END || stop == ',') {
            throw new BadInputException(
                    "key " + GoStrings.quote(key) + " has no value" + (stop == ',' ? " (cannot end with ,)" : ""));
        }
        Object value;
        if (stop == '=') {
            value = value();
        } else if (stop == '[') {
            int index = index();
            if (index == END) {
                return;
            }
            value = item(map.has(key) ? asList(map.get(key)) : GoList.NIL_OF_ANY, index, level, depth + 1);
        } else if (level >= MAX_LEVEL) {
            throw new BadInputException(
                    "value name nested level is greater than maximum supported nested level of " + MAX_LEVEL);
        } else {
            if (!((map.has(key) ? map.get(key) : GoMap.empty()) instanceof GoMap inner)) {
                throw mismatch(map.get(key), GoMap.OF_ANY);
            }
            boolean isAtEnd = at == text.length();
            key(inner, level + 1, depth + 1);
            if (inner.size() == 0 && !isAtEnd && !isCutShort) {
                throw new BadInputException("key map " + GoStrings.quote(key) + " has no value");
            } else if (inner.size() == 0) {
                return;
            }
            value = inner;
        }
        if (!key.isEmpty()) {
            map.put(key, value);
        }
    }

    private GoList item(GoList list, int index, int level, int depth) {
        GoTypes.checkDepth(depth);
        String extra = wordUntil("[.=");
        if (!extra.isEmpty()) {
            throw new BadInputException("unexpected data at end of array index: "
                    + extra.codePoints()
                            .mapToObj(c -> "'" + Character.toString(c) + "'")
                            .collect(Collectors.joining(" ", "[", "]")));
        } else if (stop == END) {
            return GoList.of(list.items());
        }
        Object value = index < list.items().size() ? list.items().get(index) : NIL;
        if (stop == '=') {
            value = value();
        } else if (stop == '[') {
            int next = index();
            if (next == END) {
                return GoList.of(list.items());
            }
            value = item(value == NIL ? GoList.NIL_OF_ANY : asList(value), next, level, depth + 1);
        } else {
            GoMap inner = value instanceof GoMap map ? map : GoMap.empty();
            key(inner, level, depth + 1);
            value = inner;
        }
        budget.allocateItems(Math.max(index, list.items().size()));
        List<Object> items = new ArrayList<>(list.items());
        items.addAll(Collections.nCopies(Math.max(0, index + 1 - items.size()), NIL));
        items.set(index, value);
        return GoList.of(items);
    }

    private int index() {
        String digits = wordUntil("]");
        Long index = Longs.tryParse(digits);
        isCutShort = stop == END;
        if (isCutShort) {
            return END;
        } else if (index == null) {
            throw new BadInputException(
                    "error parsing index: strconv.Atoi: parsing " + GoStrings.quote(digits) + ": invalid syntax");
        } else if (index < 0) {
            throw new BadInputException("negative " + index + " index not allowed");
        } else if (index > MAX_INDEX) {
            throw new BadInputException(
                    "index of " + index + " is greater than maximum supported index of " + MAX_INDEX);
        }
        return index.intValue();
    }

    private Object value() {
        if (flag == SetFlag.JSON) {
            return skipSeparator() ? NIL : json();
        } else if (flag == SetFlag.LITERAL || at == text.length()) {
            return wordUntil("");
        } else if (!skip('{')) {
            return typed(wordUntil(","));
        }
        List<Object> items = new ArrayList<>();
        do {
            String word = wordUntil(",}");
            if (stop == END) {
                throw new BadInputException("list must terminate with '}'");
            }
            items.add(typed(word));
        } while (stop == ',');
        skip(',');
        return GoList.of(items);
    }

    private Object json() {
        int start = at;
        at = JsonScanner.endOfValue(text, start);
        Object value = GoJson.decode(JsonScanner.parse(text.substring(start, at), budget), budget);
        skipSeparator();
        return value;
    }

    /** Only {@code --set} knows types, and no floats. A number with a leading zero stays a string. */
    private Object typed(String word) {
        if (flag != SetFlag.SET) {
            return flag == SetFlag.FILE ? new GoBytes(readFile.apply(word)).text(budget) : word;
        }
        Long number =
                word.startsWith("0") && !word.equals("0") ? null : Longs.tryParse(word.replaceFirst("^\\+(?!-)", ""));
        return switch (Ascii.toLowerCase(word)) {
            case "true" -> true;
            case "false" -> false;
            case "null" -> NIL;
            default -> number == null ? word : GoInteger.int64(number);
        };
    }

    private String wordUntil(String stops) {
        StringBuilder word = new StringBuilder();
        stop = END;
        while (stop == END && at < text.length()) {
            char c = text.charAt(at++);
            if (stops.indexOf(c) >= 0) {
                stop = c;
            } else if (c != '\\' || flag == SetFlag.LITERAL) {
                word.append(c);
            } else if (at < text.length()) {
                word.append(text.charAt(at++));
            }
        }
        return word.toString();
    }

    /** Whether a comma or the end comes next, white space aside. */
    private boolean skipSeparator() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        return at == text.length() || skip(',');
    }

    private boolean skip(char expected) {
        boolean isThere = at < text.length() && text.charAt(at) == expected;
        at += isThere ? 1 : 0;
        return isThere;
    }

    private static GoList asList(Object value) {
        if (value instanceof GoList list) {
            return list;
        }
        throw mismatch(value, GoList.OF_ANY);
    }

    private static BadInputException mismatch(Object value, String wanted) {
        return new BadInputException("unable to parse key: interface conversion: interface {} is "
                + (value == NIL ? "nil" : GoTypes.typeOf(value)) + ", not " + wanted);
    }
}
