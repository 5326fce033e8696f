package dev.kubesim.engine.apiserver.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class ObjectSizeTest {
    private static final List<String> KEYS = List.of("name", "spec", "f:name", "a", "ключ");
    private static final List<Object> SCALARS = List.of(JsonNull.NULL, true, 1, 2.5, "", "a", "я".repeat(30));

    private final Random random = new Random(1);

    /** Otherwise a restored lab would have another share of its quota left. */
    @Test
    void followingAChangeGivesWhatCountingAgainDoes() {
        for (int trial = 0; trial < 5000; trial++) {
            Json before = tree(3);
            Json after = tree(3);

            ObjectSize followed =
                    ObjectSize.of(before).replacing(ObjectSize.notIn(before, after), ObjectSize.notIn(after, before));

            assertThat(followed).usingRecursiveComparison().isEqualTo(ObjectSize.of(after));
            assertThat(followed.jsonBytes()).isEqualTo(TreeSize.of(after));
        }
    }

    private Json tree(int depth) {
        int size = random.nextInt(4);
        return switch (depth == 0 ? 0 : random.nextInt(4)) {
            case 0 -> Json.of(SCALARS.get(random.nextInt(SCALARS.size())));
            case 1 ->
                JsonArray.copyOf(
                        Stream.generate(() -> tree(depth - 1)).limit(size).toList());
            default -> {
                JsonObject object = JsonObject.EMPTY;
                for (int field = 0; field < size; field++) {
                    object = object.with(KEYS.get(random.nextInt(KEYS.size())), tree(depth - 1));
                }
                yield object;
            }
        };
    }
}
