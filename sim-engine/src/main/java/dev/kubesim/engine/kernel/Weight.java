package dev.kubesim.engine.kernel;

import dev.kubesim.engine.model.Bytes;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.util.TokenBuffer;

/** About how many bytes a piece of state holds, with nothing shared. It is the same before and after a restore. */
public final class Weight {
    private static final int BYTES_PER_VALUE = 16;

    private Weight() {}

    /** @param state anything that {@link StateCodec} can save */
    public static long of(Object state) {
        return ofTokens(StateCodec.tokensOf(state));
    }

    private static long ofTokens(TokenBuffer tokens) {
        long bytes = 0;
        try (JsonParser in = StateCodec.parserOf(tokens)) {
            for (JsonToken token = in.nextToken(); token != null; token = in.nextToken()) {
                bytes += switch (token) {
                    case END_OBJECT, END_ARRAY -> 0;
                    case PROPERTY_NAME -> in.currentName().length();
                    case VALUE_STRING -> BYTES_PER_VALUE + in.getString().length();
                    case VALUE_EMBEDDED_OBJECT -> ofEmbedded(in.getEmbeddedObject());
                    default -> BYTES_PER_VALUE;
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
            bytes += text.value().length();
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
