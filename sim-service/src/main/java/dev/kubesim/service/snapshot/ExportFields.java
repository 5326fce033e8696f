package dev.kubesim.service.snapshot;

import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.PagedOutput;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.service.problem.Problem;
import java.io.InputStream;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** What an export says, read as a stream. No tree is built, since a stranger's file could make one of any size. */
final class ExportFields {
    private static final JsonFactory JSON = new JsonFactory();
    private static final Set<String> SCALARS = Set.of("format", "version", "sha256", "mode", "speed");
    private static final int MAX_SCALAR_LENGTH = 100;
    private static final int CHARACTERS_PER_BLOCK = 64 << 10;

    private final Map<String, String> scalars = new HashMap<>();
    private final PagedOutput state = new PagedOutput();
    private final StringBuilder undecoded = new StringBuilder();

    private ExportFields() {}

    /** @throws IllegalArgumentException if the state is not Base64 */
    static ExportFields read(InputStream file) {
        ExportFields fields = new ExportFields();
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), file)) {
            if (parser.nextToken() == JsonToken.START_OBJECT) {
                fields.readObject(parser);
                if (parser.nextToken() == null) {
                    return fields;
                }
            }
        } catch (JacksonException notJson) {
            // The same refusal as below.
        }
        throw Problem.badRequest("the file is not a KubeSim export, or is damaged or cut short");
    }

    /** Of the file or of its clock; "" if it is missing. */
    String text(String field) {
        return scalars.getOrDefault(field, "");
    }

    Bytes takeState() {
        decode(undecoded.length());
        return state.toBytes();
    }

    private void readObject(JsonParser parser) {
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            JsonToken value = parser.nextToken();
            if (name.equals("clock") && value == JsonToken.START_OBJECT) {
                readObject(parser);
            } else if (name.equals("state") && value == JsonToken.START_ARRAY) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    addToState(parser.skipChildren().getString());
                }
            } else if (SCALARS.contains(name) && value.isScalarValue()) {
                scalars.put(name, Texts.truncate(parser.getString(), MAX_SCALAR_LENGTH, "..."));
            } else {
                parser.skipChildren();
            }
        }
    }

    private void addToState(String part) {
        undecoded.append(part);
        if (undecoded.length() >= CHARACTERS_PER_BLOCK) {
            decode(undecoded.length() / 4 * 4);
        }
    }

    private void decode(int characters) {
        state.write(Base64.getDecoder().decode(undecoded.substring(0, characters)));
        undecoded.delete(0, characters);
    }
}
