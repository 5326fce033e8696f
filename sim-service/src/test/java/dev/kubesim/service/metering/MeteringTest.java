package dev.kubesim.service.metering;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.budget.Budget;
import dev.kubesim.service.budget.Lease;
import dev.kubesim.service.budget.Payer;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.EventSource;
import dev.kubesim.service.testing.Eventually;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class MeteringTest {
    private static final Bytes UPLOAD = Bytes.copyOf(new byte[1 << 20]);

    private final TestLab lab =
            TestLab.create(TestService.newTenant(), TestLab.request("lab").with("owner", "sam"));
    private final Client client = lab.client();

    private Lease leaseOfLab() {
        SimulationKey key = TestService.keyOf(lab);
        return TestService.bean(Budget.class).open(Payer.ofLab(key.tenant(), key.name(), true));
    }

    private static long share() {
        return Runtime.getRuntime().maxMemory() / 32;
    }

    @Test
    void aLabPastItsShareWaitsAndNobodyElseDoes() {
        TestLab classmate = TestLab.create(client, TestLab.request("other"));
        CompletableFuture<Client.Reply> waiting;
        try (Lease first = leaseOfLab();
                Lease second = first.sibling()) {
            first.hold(share());
            second.hold(share());
            waiting = client.sendAsync("PUT", lab.path("/files?path=file"), UPLOAD);

            client.send("PUT", classmate.path("/files?path=file"), UPLOAD).expect(204);
            assertThat(client.get(classmate.path("/files?path=file")).body()).isEqualTo(UPLOAD);
            client.newStudent("sam")
                    .send("PUT", lab.path("/files?path=own"), UPLOAD)
                    .expect(204);
            assertThat(waiting).isNotDone();
        }
        waiting.join().expect(204);
    }

    @Test
    void aStreamGivesBackWhatItsBodyHeld() throws IOException {
        JsonObject request = JsonObject.of("command", "sleep 100", "stdin", "x".repeat(1 << 20));
        lab.setClock("paused", 1);
        try (EventSource stream = client.stream("POST", lab.path("/exec/stream"), request);
                Lease largest = leaseOfLab();
                Lease rest = largest.sibling()) {
            stream.next();
            largest.hold(share());

            // A client can have its answer a moment before the server has let go of it.
            Eventually.await("the lab holds nothing else", () -> rest.tryClaim(share()));
        }
    }

    @Test
    void commandsWithLongOutputTakeTurnsAndLoseNothing() {
        List<CompletableFuture<Client.Reply>> replies = IntStream.range(0, 5)
                .mapToObj(number -> client.sendAsync(
                        "POST", lab.path("/exec"), JsonObject.of("command", "seq -f %099g 90000; echo '\"' >&2")))
                .toList();

        assertThat(replies).allSatisfy(reply -> {
            JsonObject result = reply.join().expect(200);
            assertThat(result.string("stdout").length()).isEqualTo(9_000_000);
            assertThat(result.string("stderr") + result.integer("exitCode")).isEqualTo("\"\n0");
        });
    }

    @Test
    void exportsAndImportsAtOnceAllSucceed() {
        lab.run("head -c 3000000 /dev/urandom > noise");

        List<CompletableFuture<Client.Reply>> imports = IntStream.range(0, 3)
                .mapToObj(number -> client.sendAsync("GET", lab.path("/export"), "")
                        .thenCompose(file -> client.sendAsync("POST", "/imports?name=copy-" + number, file.body())))
                .toList();

        assertThat(imports)
                .allSatisfy(reply -> assertThat(
                                new TestLab(client, reply.join().expect(201).string("name")).digest())
                        .isEqualTo(lab.digest()));
    }

    @Test
    void theLimitOutsideTheApiHoldsForABodyOfUnknownLength() throws IOException, InterruptedException {
        HttpRequest chunked = HttpRequest.newBuilder(URI.create(TestService.url() + "/sign-in"))
                .POST(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(new byte[65 << 10])))
                .version(HttpClient.Version.HTTP_1_1)
                .build();

        HttpResponse<String> response = HttpClient.newHttpClient().send(chunked, HttpResponse.BodyHandlers.ofString());

        assertThat(response.statusCode()).isEqualTo(413);
        assertThat(response.body()).contains("64 KiB");
    }
}
