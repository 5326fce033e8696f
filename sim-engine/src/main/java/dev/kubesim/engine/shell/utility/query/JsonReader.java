package dev.kubesim.engine.shell.utility.query;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Reads a stream of JSON values, keeping the order of keys. */
final class JsonReader {
    private static final JsonFactory FACTORY = new JsonFactory();

    /** The values up to the first fault, the text from there on, and what is wrong with it. */
    record Prefix(List<Object> values, String rest, String fault) {}

    private JsonReader() {}

    static List<Object> readAll(String text, Values values) {
        Prefix prefix = read(text, values);
        if (!prefix.rest().isEmpty()) {
            throw new BadInputException(prefix.fault());
        }
        return prefix.values();
    }

    static Prefix read(String text, Values values) {
        values.context().charge(3000 + 8L * text.length());
        List<Object> read = new ArrayList<>();
        int end = 0;
        try (JsonParser in = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            while (in.nextToken() != null) {
                read.add(value(in, values));
                end = (int) in.currentLocation().getCharOffset();
            }
            return new Prefix(read, "", "");
        } catch (JacksonException e) {
            values.context().charge(20_000);
            String place = e.getLocation() == null
                    ? ""
                    : " at line " + e.getLocation().getLineNr() + ", column "
                            + e.getLocation().getColumnNr();
            String reason = String.valueOf(e.getOriginalMessage());
            return new Prefix(
                    read,
                    text.substring(Math.min(end, text.length() - 1)),
                    "parse error: "
                            + reason.substring(0, CharMatcher.anyOf(":(").indexIn(reason + ":"))
                                    .strip() + place);
        }
    }

    private static Object value(JsonParser in, Values values) {
        values.context().charge(80);
        return values.nested(() -> switch (in.currentToken()) {
            case START_OBJECT -> {
                Values.Fields fields = new Values.Fields();
                for (String key = in.nextName(); key != null; key = in.nextName()) {
                    in.nextToken();
                    fields.entries().put(key, value(in, values));
                }
                yield fields;
            }
            case START_ARRAY -> {
                List<Object> items = new ArrayList<>();
                while (in.nextToken() != JsonToken.END_ARRAY) {
                    items.add(value(in, values));
                }
                yield items;
            }
            case VALUE_STRING -> in.getString();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> in.getDoubleValue();
            case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
            default -> Values.NULL;
        });
    }
}
