package dev.kubesim.service.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.model.JsonObject;
import java.util.List;
import org.junit.jupiter.api.Test;

final class ContractTest {
    private static final JsonObject SNAPSHOT = JsonObject.of(
                    "name", "saved", "time", TestLab.START, "createdAt", TestLab.START)
            .with("timeline", 1)
            .with("sizeBytes", 1)
            .with("byStudent", false);

    @Test
    void theCheckOnAnswersCanFail() {
        assertThatCode(() -> check(SNAPSHOT)).doesNotThrowAnyException();
        assertThat(List.of(SNAPSHOT.without("name"), SNAPSHOT.with("timeline", "1"), SNAPSHOT.with("time", "noon")))
                .allSatisfy(wrong -> assertThatThrownBy(() -> check(wrong)).isInstanceOf(AssertionError.class));
    }

    private static void check(JsonObject answer) {
        Contract.checkAgainst("Snapshot", answer.toString());
    }
}
