package dev.kubesim.service.idempotency;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.storage.Heads;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.EventSource;
import dev.kubesim.service.testing.OnBothDatabases;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

@OnBothDatabases
final class IdempotencyTest {
    private static final String[] KEY = {"Idempotency-Key", "first"};

    private final TestLab lab = TestLab.create();
    private final Client client = lab.client();

    @Test
    void aRepeatedCallRepeatsItsAnswerAndNotItsEffect() {
        JsonObject append = JsonObject.of("command", "echo line >> log; cat log");

        JsonObject first = client.post(lab.path("/exec"), append, KEY).expect(200);

        assertThat(client.post(lab.path("/exec"), append, KEY).expect(200)).isEqualTo(first);
        assertThat(lab.run("cat log")).isEqualTo("line\n");
        assertThat(client.post(lab.path("/exec"), JsonObject.of("command", "ls"), KEY)
                        .refusal(422))
                .contains("Idempotency-Key");
    }

    @Test
    void aKeyBelongsToOneTokenAndARefusalDoesNotUseIt() {
        client.post("/simulations", TestLab.request("lab"), KEY).expect(409);
        JsonObject mine =
                client.post("/simulations", TestLab.request("new"), KEY).expect(201);
        JsonObject theirs = TestService.newTenant()
                .post("/simulations", TestLab.request("new"), KEY)
                .expect(201);

        assertThat(theirs.string("id")).isNotEqualTo(mine.string("id"));
        assertThat(client.post("/simulations", TestLab.request("new"), KEY).expect(201))
                .isEqualTo(mine);
    }

    @Test
    void aRepeatThatComesWhileTheCallIsUnderWayIsRefused() {
        lab.setClock("paused", 1);
        JsonObject sleep = JsonObject.of("command", "sleep 5");
        CompletableFuture<Client.Reply> one = client.sendAsync("POST", lab.path("/exec"), sleep, KEY);
        CompletableFuture<Client.Reply> other = client.sendAsync("POST", lab.path("/exec"), sleep, KEY);

        assertThat(one.applyToEither(other, reply -> reply).join().refusal(409)).contains("under way");

        lab.setClock("onDemand", 1);
        assertThat(List.of(one.join().status(), other.join().status())).containsExactlyInAnyOrder(200, 409);
        assertThat(client.post(lab.path("/exec"), sleep, KEY).expect(200).string("now"))
                .isEqualTo("2026-01-01T00:00:05Z");
    }

    @Test
    void aCommandWhoseSimulationIsTakenOverKeepsItsKey() {
        lab.setClock("paused", 1);
        JsonObject append = JsonObject.of("command", "echo line >> log; sleep 5");
        CompletableFuture<Client.Reply> first = client.sendAsync("POST", lab.path("/exec"), append, KEY);
        while (lab.exec("cat log").integer("exitCode") != 0) {
            assertThat(first).isNotDone();
        }

        TestService.bean(Heads.class).claim(TestService.keyOf(lab));
        lab.post("/exec", "command", "true").expect(503);

        first.join().expect(503);
        client.post(lab.path("/exec"), append, KEY).expect(409);
        assertThat(lab.run("cat log")).isEqualTo("line\n");
    }

    @Test
    void aCallThatWasCutOffKeepsItsKeyAndARepeatIsToldWhatToDo() {
        lab.setClock("paused", 1);
        JsonObject append = JsonObject.of("command", "echo line >> log; sleep 5");
        CompletableFuture<Client.Reply> first = client.sendAsync("POST", lab.path("/exec"), append, KEY);
        while (lab.exec("cat log").integer("exitCode") != 0) {
            assertThat(first).isNotDone();
        }
        lab.post("/snapshots", "name", "midway").expect(201);
        lab.post("/restore", "snapshot", "midway").expect(200);

        assertThat(first.join().refusal(409)).contains("restored");
        assertThat(client.post(lab.path("/exec"), append, KEY).refusal(409))
                .contains("may or may not have taken effect", "24 hours", "a new key");
        assertThat(lab.run("cat log")).isEqualTo("line\n");
    }

    @Test
    void aRepeatedCallThatReturnedATokenRevokesItAndReturnsANewOne() {
        JsonObject request = JsonObject.of("role", "student", "subject", "sam");

        String first = client.post("/tokens", request, KEY).expect(201).string("token");
        client.as(first).get("/simulations").expect(200);
        String second = client.post("/tokens", request, KEY).expect(201).string("token");

        client.as(first).get("/simulations").expect(401);
        client.as(second).get("/simulations").expect(200);
        assertThat(TestService.bean(JdbcClient.class)
                        .sql("SELECT body FROM idempotent_call WHERE body IS NOT NULL")
                        .query((row, number) -> new String(row.getBytes(1), UTF_8))
                        .list())
                .isNotEmpty()
                .noneMatch(body -> body.contains("ksim_"));
    }

    @Test
    void aRepeatedStreamAttachesToItsCommandAndRepeatedInputIsTypedOnce() {
        String id;
        try (EventSource first = lab.execStream("cat", KEY)) {
            id = first.next().data().string("id");
        }
        try (EventSource again = lab.execStream("cat", KEY)) {
            String stdin = lab.path("/commands/" + id + "/stdin");
            client.post(stdin, JsonObject.of("text", "once\n"), "Idempotency-Key", "typed")
                    .expect(204);
            client.post(stdin, JsonObject.of("text", "once\n"), "Idempotency-Key", "typed")
                    .expect(204);
            client.post(stdin, JsonObject.of("close", true)).expect(204);

            assertThat(again.next().data().string("id")).isEqualTo(id);
            assertThat(again.rest())
                    .extracting(frame -> frame.data().string("text"))
                    .containsExactly("once\n", "");
        }
    }
}
