package dev.kubesim.engine.program.chart;

import com.google.common.hash.Hashing;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;

/**
 * What {@code fromYaml} has read of large texts. A template cannot pause, and some read megabytes of definitions. So
 * a step that has read much gives up, and the next runs the same templates again with those documents already read.
 */
final class LargeDocuments {
    private static final int LARGE = 32 * 1024;

    /** Unwinds the templates of this step. */
    static final class Restart extends RuntimeException {
        Restart() {
            super(null, null, false, false);
        }
    }

    private static final int MOST = 200;

    private final Slice slice;
    private JsonObject byHash;

    LargeDocuments(JsonObject byHash, Slice slice) {
        this.byHash = byHash;
        this.slice = slice;
    }

    JsonObject byHash() {
        return byHash;
    }

    Json parse(String text) {
        if (text.length() < LARGE) {
            return StructType.parseYaml(text, slice);
        }
        slice.charge(6L * text.length());
        String hash = Hashing.sha256().hashUnencodedChars(text).toString();
        if (byHash.has(hash)) {
            return byHash.get(hash).asArray().get(0);
        }
        Json document = StructType.parseYaml(text, slice);
        // A text with something random in it is new each time, so there is an end to trying again.
        if (byHash.size() < MOST) {
            byHash = byHash.with(hash, JsonArray.of(document));
            if (slice.isLong()) {
                throw new Restart();
            }
        }
        return document;
    }
}
