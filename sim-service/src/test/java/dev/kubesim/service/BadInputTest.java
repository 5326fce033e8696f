package dev.kubesim.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.storage.Checksums;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.TestLab;
import java.util.Base64;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bad input gets a problem that names its cause, and changes nothing. */
final class BadInputTest {
    private static final TestLab LAB = TestLab.create();
    private static final Client CLIENT = LAB.client();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            POST  | /simulations | {"name": "a",                                    | 400 | not valid JSON at line 1
            POST  | /simulations | {"name": "a"} {}                                 | 400 | one JSON object
            POST  | /simulations | {"name": "a", "name": "b"}                       | 400 | Duplicate
            POST  | /simulations | []                                               | 400 | body: must be one JSON object
            POST  | /simulations | null                                             | 400 | body
            POST  | /simulations | ``                                               | 400 | body
            POST  | /simulations | {}                                               | 400 | name: is required
            POST  | /simulations | {"name": "Lab_1"}                                | 400 | name: must be 1 to 63 lower-case
            POST  | /simulations | {"name": 5}                                      | 400 | name: must be a string
            POST  | /simulations | {"name": "a", "clock": {"sped": 2}}              | 400 | clock.sped: unknown field
            POST  | /simulations | {"name": "a", "clock": {"mode": "fast"}}         | 400 | clock.mode: must be one of running
            POST  | /simulations | {"name": "a", "clock": {"start": "today"}}       | 400 | clock.start: must be an RFC 3339
            POST  | /simulations | {"name": "a", "clock": {"speed": 0}}             | 400 | clock.speed
            POST  | /simulations | {"name": "a", "nodes": "3"}                      | 400 | nodes: must be a whole number
            POST  | /simulations | {"name": "a", "nodes": 2.5}                      | 400 | nodes: must be a whole number
            POST  | /simulations | {"name": "a", "nodes": 99999999999}              | 400 | nodes: the number is out of range
            POST  | /simulations | {"name": "a", "nodes": 5001}                     | 400 | nodes: must be less
            POST  | /simulations | {"name": "a", "node": {"cpu": "many"}}           | 400 | node.cpu
            POST  | /simulations | {"name": "a", "timers": {"nap": 5}}              | 400 | timers.nap: unknown timer
            POST  | /simulations | {"name": "a", "labels": {"course": null}}        | 400 | labels.course
            POST  | /simulations | {"name": "a", "seed": 1, "from": {"simulation": "lab"}} | 400 | seed: a fork takes
            POST  | /simulations | {"name": "a", "from": {"simulation": "lab", "snapshot": "no"}} | 404 | snapshot "no"
            POST  | /simulations | {"name": "lab"}                                  | 409 | already exists
            GET   | /simulations?limit=0              | ``                          | 400 | limit
            GET   | /simulations?label=course         | ``                          | 400 | KEY=VALUE
            GET   | /simulations/No_Such              | ``                          | 404 | not found
            PATCH | /simulations/lab                  | {"nodes": 5}                | 400 | nodes: unknown field
            PUT   | /simulations/lab                  | {}                          | 405 | PUT
            POST  | /simulations/lab/exec             | {}                          | 400 | command: is required
            POST  | /simulations/lab/clock/advance    | {"seconds": -1}             | 400 | seconds
            POST  | /simulations/lab/clock/advance    | {"seconds": 1e999}          | 400 | seconds
            POST  | /simulations/lab/chaos            | {"type": "meteor"}          | 400 | meteor
            POST  | /simulations/lab/chaos            | "node-kill"                 | 400 | one JSON object
            DELETE| /simulations/lab/chaos/none       | ``                          | 404 | none
            DELETE| /simulations/lab/commands/first   | ``                          | 404 | command "first"
            POST  | /simulations/lab/restore          | {}                          | 400 | snapshot, atEvent
            POST  | /simulations/lab/restore          | {"snapshot": "a", "atEvent": 1} | 400 | give only one
            GET   | /simulations/lab/events?object=web | ``                         | 400 | object: must be KIND/NAME
            GET   | /simulations/lab/object-history?object=pod/a&after=x | ``       | 400 | after: must be
            GET   | /simulations/lab/files            | ``                          | 400 | path
            GET   | /simulations/lab/files?path=none  | ``                          | 404 | none
            GET   | /simulations/lab/events?type=news | ``                          | 400 | type: must be one of
            GET   | /simulations/lab/events?since=now | ``                          | 400 | since: must be an RFC 3339
            GET   | /simulations/lab/events/stream?after=x | ``                     | 400 | after: must be a whole number
            POST  | /imports?name=a                   | {"format": "zip"}           | 400 | not a KubeSim export
            POST  | /imports?name=A                   | {}                          | 400 | name: must be
            POST  | /tokens                           | {"role": "admin", "subject": "x"} | 400 | role: must be one of
            GET   | /nowhere                          | ``                          | 404 | no such route
            """)
    void isRefusedWithItsCause(String method, String path, String body, int status, String cause) {
        assertRefused(() -> CLIENT.send(method, path, body), status, cause);
    }

    @Test
    void anOversizedBodyNamesTheLimit() {
        assertRefused(() -> LAB.post("/exec", "command", "#".repeat(5 << 20)), 413, "4 MiB");
    }

    @Test
    void deepNestingIsRefused() {
        assertRefused(() -> CLIENT.post(LAB.path("/chaos"), "{\"type\":" + "[".repeat(100_000)), 400, "nested deeper");
    }

    @Test
    void aBodyIsJsonUnlessItSaysOtherwise() {
        assertRefused(
                () -> CLIENT.post("/simulations", "{}", "Content-Type", "application/x-www-form-urlencoded"),
                400,
                "name: is required");
        assertRefused(() -> CLIENT.post("/simulations", "<lab/>", "Content-Type", "text/xml"), 415, "application/json");
    }

    @Test
    void aDamagedExportIsRefused() {
        Bytes file = CLIENT.get(LAB.path("/export")).body();
        JsonObject json = JsonText.parse(file.text()).asObject();
        byte[] junk = "not a snapshot".getBytes(UTF_8);
        JsonObject replaced = json.with("state", List.of(Base64.getEncoder().encodeToString(junk)));

        assertRefused(() -> CLIENT.post("/imports?name=a", file.slice(0, file.size() / 2)), 400, "cut short");
        assertRefused(() -> CLIENT.post("/imports?name=a", replaced), 400, "checksum");
        assertRefused(
                () -> CLIENT.post("/imports?name=a", replaced.with("sha256", Checksums.of(Bytes.copyOf(junk)))),
                400,
                "damaged");
        assertRefused(() -> CLIENT.post("/imports?name=a", json.with("version", 99)), 400, "version 99");
    }

    private static void assertRefused(Supplier<Client.Reply> call, int status, String cause) {
        String digest = LAB.digest();

        assertThat(call.get().refusal(status)).contains(cause).doesNotContain("dev.kubesim", "java.");

        assertThat(LAB.digest()).isEqualTo(digest);
        assertThat(CLIENT.get("/simulations").expect(200).objects("items")).hasSize(1);
    }
}
