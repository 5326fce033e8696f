package dev.kubesim.engine.apiserver.rest;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.kubesim.engine.apiserver.ApiResponse;
import dev.kubesim.engine.apiserver.schema.Encoder;
import dev.kubesim.engine.apiserver.store.TreeSize;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.text.Bytes;
import java.util.List;

/** An answer as it goes over the wire. It needs no simulation, so any thread may write one. */
public final class AnswerText {
    private static final String INDENT = "  ";

    private AnswerText() {}

    public static Bytes whole(ApiResponse response) {
        return response.rawBody() != null ? response.rawBody() : Bytes.utf8(String.join("", pieces(response)));
    }

    /** The text of the tree, to be read once. Each item of a list is written only when its piece is taken. */
    public static Iterable<String> pieces(ApiResponse response) {
        JsonObject body = response.body();
        return switch (response.layout()) {
            case COMPACT -> Iterables.concat(Encoder.inPieces(body, ""), List.of("\n"));
            case INDENTED -> Encoder.inPieces(body, INDENT);
            case YAML -> yaml(Encoder.asSent(body));
        };
    }

    /** About how much of the heap the answer keeps alive. */
    public static long bytesOf(ApiResponse response) {
        return response.rawBody() != null ? response.rawBody().size() : TreeSize.of(response.body());
    }

    /** The most that indenting adds to one piece, which for a deep tree is far more than its size. */
    public static long indentationOf(ApiResponse response) {
        if (response.layout() == ApiResponse.Layout.COMPACT) {
            return 0;
        }
        JsonObject body = response.body();
        String key = body.has("rows") ? "rows" : "items";
        return body.array(key).items().stream()
                .mapToLong(item -> indentation(item, 2))
                .reduce(indentation(body.without(key), 0), Math::max);
    }

    private static long indentation(Json tree, int depth) {
        long bytes = (long) depth * INDENT.length();
        if (tree instanceof JsonObject object) {
            for (int index = 0; index < object.size(); index++) {
                bytes += indentation(object.valueAt(index), depth + 1);
            }
        } else if (tree instanceof JsonArray array) {
            for (Json item : array.items()) {
                bytes += indentation(item, depth + 1);
            }
        }
        return bytes;
    }

    private static Iterable<String> yaml(JsonObject body) {
        if (body.array("items").isEmpty() && body.array("rows").isEmpty()) {
            return List.of(YamlText.write(body));
        }
        return Iterables.concat(Lists.transform(body.keys(), key -> yaml(key, body.get(key))));
    }

    private static Iterable<String> yaml(String key, Json value) {
        if (!(key.equals("items") || key.equals("rows")) || value.asArray().isEmpty()) {
            return List.of(YamlText.write(JsonObject.of(key, value)));
        }
        String heading = key + ":\n";
        return Iterables.concat(
                List.of(heading),
                Lists.transform(
                        value.asArray().items(),
                        item -> YamlText.write(JsonObject.of(key, List.of(item)))
                                .substring(heading.length())));
    }
}
