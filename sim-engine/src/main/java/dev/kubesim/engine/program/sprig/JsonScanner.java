package dev.kubesim.engine.program.sprig;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.template.GoTypes;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.Work;

/** Finds where a JSON value ends, and says what is wrong with one in the words of Go's encoding/json. */
public final class JsonScanner {
    private static final String DIGITS = "0123456789";

    private final String text;
    private int at;

    private JsonScanner(String text, int start) {
        this.text = text;
        this.at = start;
    }

    public static Json parse(String text, Work work) {
        work.charge(1000 + 25L * text.length());
        JsonScanner scanner = new JsonScanner(text, endOfValue(text, 0));
        scanner.skipAll(" \t\r\n");
        if (scanner.at < text.length()) {
            throw scanner.invalid("after top-level value");
        }
        return JsonText.parse(text);
    }

    public static int endOfValue(String text, int start) {
        JsonScanner scanner = new JsonScanner(text, start);
        scanner.value(0);
        return scanner.at;
    }

    /** What Go says when a value is not of the type that it is decoded into. */
    public static String mismatch(Json value, String target) {
        String found = value instanceof JsonObject
                ? "object"
                : value instanceof JsonArray
                        ? "array"
                        : value instanceof JsonString ? "string" : value instanceof JsonNumber ? "number" : "bool";
        return "json: cannot unmarshal " + found + " into Go " + target;
    }

    private void value(int depth) {
        GoTypes.checkDepth(depth);
        if (skipToken("{")) {
            members(depth);
        } else if (skip("[")) {
            if (!skipToken("]")) {
                do {
                    value(depth + 1);
                } while (skipToken(","));
                expect("]", "after array element");
            }
        } else if (skip("\"")) {
            string();
        } else if (skip("tfn")) {
            String word = text.charAt(at - 1) == 't' ? "true" : text.charAt(at - 1) == 'f' ? "false" : "null";
            for (int index = 1; index < word.length(); index++) {
                char letter = word.charAt(index);
                expect(String.valueOf(letter), "in literal " + word + " (expecting '" + letter + "')");
            }
        } else {
            number();
        }
    }

    private void members(int depth) {
        if (skipToken("}")) {
            return;
        }
        do {
            if (!skipToken("\"")) {
                throw invalid("looking for beginning of object key string");
            }
            string();
            if (!skipToken(":")) {
                throw invalid("after object key");
            }
            value(depth + 1);
        } while (skipToken(","));
        expect("}", "after object key:value pair");
    }

    private void string() {
        while (!skip("\"")) {
            if (at == text.length() || text.charAt(at) < ' ') {
                throw invalid("in string literal");
            } else if (text.charAt(at++) == '\\' && !skip("\"\\/bfnrt")) {
                expect("u", "in string escape code");
                for (int digit = 0; digit < 4; digit++) {
                    expect(DIGITS + "abcdefABCDEF", "in \\u hexadecimal character escape");
                }
            }
        }
    }

    private void number() {
        String context = skip("-") ? "in numeric literal" : "looking for beginning of value";
        if (!skip("0")) {
            digits(context);
        }
        if (skip(".")) {
            digits("after decimal point in numeric literal");
        }
        if (skip("eE")) {
            skip("+-");
            digits("in exponent of numeric literal");
        }
    }

    private void digits(String context) {
        expect(DIGITS, context);
        skipAll(DIGITS);
    }

    private void expect(String choices, String context) {
        if (!skip(choices)) {
            throw invalid(context);
        }
    }

    private boolean skipToken(String choices) {
        skipAll(" \t\r\n");
        return skip(choices);
    }

    private void skipAll(String choices) {
        while (at < text.length() && choices.indexOf(text.charAt(at)) >= 0) {
            at++;
        }
    }

    private boolean skip(String choices) {
        boolean isThere = at < text.length() && choices.indexOf(text.charAt(at)) >= 0;
        at += isThere ? 1 : 0;
        return isThere;
    }

    private BadInputException invalid(String context) {
        if (at == text.length()) {
            return new BadInputException("unexpected end of JSON input");
        }
        String quoted = GoStrings.quote(Character.toString(text.codePointAt(at)));
        String shown =
                quoted.substring(1, quoted.length() - 1).replace("\\\"", "\"").replace("'", "\\'");
        return new BadInputException("invalid character '" + shown + "' " + context);
    }
}
