package dev.kubesim.service.storage;

import dev.kubesim.engine.kernel.StateCodec;
import dev.kubesim.engine.model.JsonText;

/** Records as the text of one column. */
public final class StoredJson {
    private StoredJson() {}

    public static String write(Record value) {
        return JsonText.compact(StateCodec.toJson(value, value.getClass()));
    }

    public static <T extends Record> T read(String text, Class<T> type) {
        return StateCodec.fromText(text, type);
    }
}
