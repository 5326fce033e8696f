package dev.kubesim.engine.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ShapeTest {
    @Test
    void objectsAgreeWithASortedMapOnBothSidesOfTheSizeThatIsShared() {
        Random random = new Random(1);
        SortedMap<String, Json> expected = new TreeMap<>();
        JsonObject object = JsonObject.EMPTY;
        for (int step = 0; step < 2000; step++) {
            // "Aa" and "BB" have one hash code, so neither the filter nor the memo can tell these keys apart by it.
            String key = (random.nextBoolean() ? "Aa" : "BB") + random.nextInt(64);
            assertThat(object.get(key)).isEqualTo(expected.getOrDefault(key, JsonNull.NULL));
            if (random.nextBoolean()) {
                expected.put(key, Json.of(step));
                object = object.with(key, step);
            } else {
                expected.remove(key);
                object = object.without(key);
            }
            assertThat(object.keys()).isEqualTo(List.copyOf(expected.keySet()));
            assertThat(object.equals(JsonObject.copyOf(expected))).isTrue();
        }
    }

    @Test
    void ofTwoValuesForOneKeyTheLaterCountsEvenIfItIsNull() {
        assertThat(JsonObject.of("b", 1, "a", 2, "b", 3)).hasToString("{\"a\":2,\"b\":3}");
        assertThat(JsonObject.of("b", 1, "a", 2, "b", null)).hasToString("{\"a\":2}");
        assertThat(JsonObject.of("b", null, "a", 2, "b", 3)).hasToString("{\"a\":2,\"b\":3}");
        assertThat(JsonObject.of("Aa", 1).has("BB")).isFalse();
        assertThat(JsonObject.of("BB", 1).has("Aa")).isFalse();
    }
}
