package dev.kubesim.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MemoTest {
    @Test
    void keysThatShareASlotKeepTheirOwnResults() {
        List<Integer> computed = new ArrayList<>();
        Memo<Integer, Integer> squares = new Memo<>(2, number -> {
            computed.add(number);
            return number * number;
        });

        assertThat(Stream.of(1, 1, 2, -3, 2, 1).map(squares::apply)).containsExactly(1, 1, 4, 9, 4, 1);
        assertThat(computed).containsExactly(1, 2, -3, 1);
    }

    @Test
    void whatIsNotWorthKeepingIsComputedEachTime() {
        List<Json> computed = new ArrayList<>();
        Memo<Json, Boolean> memo = new Memo<>(7, computed::add, (tree, result) -> Trees.isSmall(tree));
        Json small = JsonObject.of("note", "short");
        Json large = JsonObject.of("notes", List.of("long".repeat(2000)));

        Stream.of(small, large, small, large).forEach(memo::apply);

        assertThat(computed).containsExactly(small, large, large);
    }
}
