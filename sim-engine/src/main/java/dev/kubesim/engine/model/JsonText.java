package dev.kubesim.engine.model;

import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;

/** Reads JSON, and writes it as Go's encoding/json does. */
public final class JsonText {
    /** The deepest nesting of any tree that comes from outside. */
    public static final int MAX_DEPTH = 200;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonFactory.Feature.INTERN_PROPERTY_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH + 1)
                    .build())
            .build();

    private JsonText() {}

    /** Parses exactly one value. Of two fields with one name, the later wins. */
    public static Json parse(String text) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            if (parser.nextToken() == null) {
                throw new BadInputException("unexpected end of JSON input");
            }
            Json value = read(parser);
            if (parser.nextToken() != null) {
                throw new BadInputException("unexpected content after the JSON value");
            }
            return value;
        } catch (UnexpectedEndOfInputException e) {
            throw new BadInputException("unexpected end of JSON input", e);
        } catch (JacksonException e) {
            String place =
                    e.getLocation() == null ? "" : "line " + e.getLocation().getLineNr() + ": ";
            throw new BadInputException("invalid JSON: " + place + withoutSource(e.getOriginalMessage()), e);
        }
    }

    /** Jackson ends some messages with a location that says only that the source is hidden. */
    private static String withoutSource(String message) {
        return message.replaceFirst(" \\([^(]*\\[Source: .*", "");
    }

    /** Reads the value that starts at the parser's current token. */
    public static Json read(JsonParser parser) {
        return read(parser, 0);
    }

    private static Json read(JsonParser parser, int depth) {
        if (depth >= MAX_DEPTH) {
            throw new BadInputException("JSON is nested deeper than the limit of " + MAX_DEPTH + " levels");
        }
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                Map<String, Json> fields = new TreeMap<>();
                for (String key = parser.nextName(); key != null; key = parser.nextName()) {
                    parser.nextToken();
                    fields.put(key, read(parser, depth + 1));
                }
                yield JsonObject.copyOf(fields);
            }
            case START_ARRAY -> {
                List<Json> items = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(read(parser, depth + 1));
                }
                yield JsonArray.copyOf(items);
            }
            case VALUE_STRING -> new JsonString(parser.getString());
            case VALUE_NUMBER_INT ->
                parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
                        ? JsonNumber.of(parser.getDoubleValue())
                        : JsonNumber.of(parser.getLongValue());
            case VALUE_NUMBER_FLOAT -> JsonNumber.of(parser.getDoubleValue());
            case VALUE_TRUE -> JsonBoolean.TRUE;
            case VALUE_FALSE -> JsonBoolean.FALSE;
            default -> JsonNull.NULL;
        };
    }

    public static String compact(Json value) {
        return indented(value, "");
    }

    /** One field or item on each line, unless the indent is empty. There is no final newline. */
    public static String indented(Json value, String indent) {
        StringBuilder out = new StringBuilder();
        write(value, indent, 0, out);
        return out.toString();
    }

    private static void write(Json value, String indent, int depth, StringBuilder out) {
        if (value instanceof JsonObject object) {
            out.append('{');
            for (int index = 0; index < object.size(); index++) {
                breakLine(index > 0 ? "," : "", indent, depth + 1, out);
                // Jackson reads a lone surrogate in a value, but not in a name.
                quote(Texts.wellFormed(object.keyAt(index)), out);
                out.append(indent.isEmpty() ? ":" : ": ");
                write(object.valueAt(index), indent, depth + 1, out);
            }
            breakLine("", object.isEmpty() ? "" : indent, depth, out);
            out.append('}');
        } else if (value instanceof JsonArray array) {
            out.append('[');
            for (int index = 0; index < array.size(); index++) {
                breakLine(index > 0 ? "," : "", indent, depth + 1, out);
                write(array.get(index), indent, depth + 1, out);
            }
            breakLine("", array.isEmpty() ? "" : indent, depth, out);
            out.append(']');
        } else if (value instanceof JsonString string) {
            quote(string.value(), out);
        } else {
            out.append(value);
        }
    }

    private static void breakLine(String separator, String indent, int depth, StringBuilder out) {
        out.append(separator);
        if (!indent.isEmpty()) {
            out.append('\n').append(indent.repeat(depth));
        }
    }

    /**
     * Appends a string literal. Like Go, it escapes the characters that matter in HTML. It escapes a lone surrogate too,
     * which no charset could carry, so every text comes back from its bytes as it was.
     */
    public static void quote(String text, StringBuilder out) {
        int plain = 0;
        while (plain < text.length() && isPlain(text.charAt(plain))) {
            plain++;
        }
        out.append('"').append(plain == text.length() ? text : text.substring(0, plain));
        for (int index = plain; index < text.length(); index++) {
            char c = text.charAt(index);
            switch (c) {
                case '"', '\\' -> out.append('\\').append(c);
                case '\n' -> out.append("\\n");
                case '\r' -> out.append("\\r");
                case '\t' -> out.append("\\t");
                case '\b' -> out.append("\\b");
                case '\f' -> out.append("\\f");
                default -> {
                    if (c < ' '
                            || c == '<'
                            || c == '>'
                            || c == '&'
                            || c == 0x2028
                            || c == 0x2029
                            || Texts.isLoneSurrogate(text, index)) {
                        out.append("\\u").append(HexFormat.of().toHexDigits(c));
                    } else {
                        out.append(c);
                    }
                }
            }
        }
        out.append('"');
    }

    private static boolean isPlain(char c) {
        return c >= ' ' && c < 0x2028 && c != '"' && c != '\\' && c != '<' && c != '>' && c != '&';
    }
}
