package dev.kubesim.service.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.service.problem.Problem;
import org.junit.jupiter.api.Test;

final class BodyBudgetTest {
    private final BodyBudget budget = new BodyBudget(1 << 20);

    @Test
    void largeBodiesTakeTurnsAndSmallOnesAlwaysPass() {
        BodyBudget.Share first = budget.new Share();
        BodyBudget.Share second = budget.new Share();

        assertThat(receive(first, 1000)).isEqualTo(200);
        assertThat(receive(budget.new Share(), 100)).isEqualTo(503);
        assertThat(receive(budget.new Share(), 60)).isEqualTo(200);
        first.release();
        assertThat(receive(second, 1000)).isEqualTo(200);
        assertThat(receive(second, 100)).isEqualTo(413);
        assertThat(receive(budget.new Share(), 1024)).isEqualTo(200);
    }

    private static int receive(BodyBudget.Share share, int kibibytes) {
        try {
            share.add((long) kibibytes << 10);
            return 200;
        } catch (Problem refusal) {
            return refusal.status();
        }
    }
}
