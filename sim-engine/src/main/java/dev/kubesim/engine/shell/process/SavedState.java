package dev.kubesim.engine.shell.process;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.kubesim.engine.kernel.StateCodec;
import dev.kubesim.engine.model.Json;

/** A program's state. It stays a live object until a snapshot asks for it, and a tree until the program does. */
final class SavedState {
    private transient Object value;

    private SavedState(Object value) {
        this.value = value;
    }

    static SavedState of(Object value) {
        return new SavedState(value);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static SavedState restore(Json tree) {
        return new SavedState(tree);
    }

    @JsonValue
    Json toJson() {
        return value instanceof Json tree ? tree : StateCodec.toJson(value, value.getClass());
    }

    <S> S as(Class<S> type) {
        if (!type.isInstance(value)) {
            value = StateCodec.fromJson(toJson(), type);
        }
        return type.cast(value);
    }
}
