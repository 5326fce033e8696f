package dev.kubesim.service.supervision;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.TabClient;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestScenario;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class HintOrderTest {
    private static final JsonObject FIRST = JsonObject.of("objective", "first", "number", 1, "maxCost", 2);

    private final Client instructor = TestScenario.newTenant();
    private final TestLab sam = TestScenario.labsOf(
                    instructor,
                    instructor
                            .post("/classes", TestScenario.classRequest("monday", "sam"))
                            .expect(201))
            .get(0);

    @Test
    void theSameOrderIsPaidForOnceHoweverOftenItComes() {
        List<CompletableFuture<Client.Reply>> atOnce = Stream.generate(
                        () -> sam.client().sendAsync("POST", sam.path("/hints"), FIRST))
                .limit(4)
                .toList();

        assertThat(atOnce.stream().map(reply -> reply.join().expect(200)))
                .allMatch(hint -> hint.string("text").equals("Try kubectl create.") && hint.integer("remaining") == 1)
                .map(hint -> hint.integer("cost"))
                .containsExactlyInAnyOrder(2, 0, 0, 0);
        sam.run("kubectl create configmap first");
        assertThat(order(FIRST).expect(200).integer("cost")).isZero();
        assertThat(score()).isEqualTo(8);
    }

    @Test
    void aHintOtherThanTheOneThatWasConfirmedIsRefusedAndCostsNothing() {
        assertThat(order(FIRST.with("number", 2).with("maxCost", 3)).refusal(409))
                .contains("is number 1");
        sam.run("hint");
        assertThat(order(JsonObject.of("maxCost", 2)).refusal(409)).contains("now costs 3");
        sam.run("kubectl create configmap first");
        assertThat(order(FIRST.with("number", 2).with("maxCost", 3)).refusal(400))
                .contains("is done");

        assertThat(score()).isEqualTo(8);
    }

    @Test
    void aPersonAtAScreenConfirmsThePriceAndPaysNoOther() {
        try (TabClient tab = TabClient.open(sam, "one")) {
            tab.type("hint second\r").untilShown("hint: the objective \"second\" is locked");
            tab.type("hint\r").untilShown("The next hint for \"first\" costs 2 points. Take it? [y/N]");
            tab.type("\r").untilShown("hint: no hint was taken");
            assertThat(hintsBought()).isZero();

            tab.type("hint first\r").untilEnding("The next hint for \"first\" costs 2 points. Take it? [y/N]");
            order(FIRST).expect(200);
            tab.type("y\r").untilShown("that is no longer the next hint, so nothing was paid");
            assertThat(hintsBought()).isEqualTo(1);

            tab.type("hint\r").untilShown("costs 3 points");
            tab.type("y\r").untilShown("A top-secret hint.");
            assertThat(hintsBought()).isEqualTo(2);
        }
    }

    @Test
    void aFlagOrAPipeSaysYesBeforehand() {
        try (TabClient tab = TabClient.open(sam, "one")) {
            tab.type("hint --yes\r").untilShown("this cost 2");
            tab.type("hint first < /dev/null\r").untilShown("this cost 3");
        }
    }

    private int hintsBought() {
        return sam.get("/progress")
                .objects("objectives")
                .get(0)
                .objects("hints")
                .size();
    }

    private Client.Reply order(JsonObject order) {
        return sam.client().post(sam.path("/hints"), order);
    }

    private int score() {
        return sam.client().get(sam.path("/progress")).expect(200).integer("score");
    }
}
