package dev.kubesim.engine.kernel;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Texts;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.util.TokenBuffer;

/** About how many bytes a piece of state holds, with nothing shared. Many short strings take up to three times that.
 * It is the same before and after a restore. */
public final class Weight {
    private static final int BYTES_PER_VALUE = 16;
    private static final int BYTES_PER_TEXT = 32;

    private Weight() {}

    /** @param state anything that {@link StateCodec} can save */
    public static long of(Object state) {
        return ofTokens(StateCodec.tokensOf(state));
    }

    public static long ofText(String text) {
        return BYTES_PER_TEXT + Texts.heldBytes(text);
    }

    private static long ofTokens(TokenBuffer tokens) {
        long bytes = 0;
        try (JsonParser in = StateCodec.parserOf(tokens)) {
            for (JsonToken token = in.nextToken(); token != null; token = in.nextToken()) {
                bytes += switch (token) {
                    case START_OBJECT, START_ARRAY -> BYTES_PER_VALUE;
                    case PROPERTY_NAME -> Texts.heldBytes(in.currentName());
                    case VALUE_STRING -> ofText(in.getString());
                    case VALUE_EMBEDDED_OBJECT -> ofEmbedded(in.getEmbeddedObject());
                    default -> 1;
                };
            }
        }
        return bytes;
    }

    private static long ofEmbedded(Object value) {
        if (value instanceof Json tree) {
            return ofTree(tree);
        }
        return value instanceof Bytes bytes ? BYTES_PER_VALUE + bytes.size() : ofTokens((TokenBuffer) value);
    }

    private static long ofTree(Json tree) {
        long bytes = BYTES_PER_VALUE;
        if (tree instanceof JsonString text) {
            bytes += ofText(text.value());
        } else if (tree instanceof JsonArray array) {
            for (Json item : array) {
                bytes += ofTree(item);
            }
        } else if (tree instanceof JsonObject object) {
            for (int index = 0; index < object.size(); index++) {
                bytes += object.keyAt(index).length() + ofTree(object.valueAt(index));
            }
        }
        return bytes;
    }
}
