package dev.kubesim.service.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.model.JsonObject;
import java.util.ArrayList;
import java.util.List;

/** One simulation, as one client reaches it. */
public record TestLab(Client client, String name) {
    public static final String START = "2026-01-01T00:00:00Z";

    /** In a tenant of its own, on an {@code onDemand} clock. */
    public static TestLab create() {
        return create(TestService.newTenant(), request("lab"));
    }

    public static TestLab create(Client client, JsonObject request) {
        return new TestLab(
                client, client.post("/simulations", request).expect(201).string("name"));
    }

    public static JsonObject request(String name) {
        return JsonObject.of("name", name, "seed", 7, "clock", JsonObject.of("start", START, "mode", "onDemand"));
    }

    public TestLab fork(String forkName, JsonObject from) {
        return create(client, JsonObject.of("name", forkName, "from", from.with("simulation", name)));
    }

    public String path(String rest) {
        return "/simulations/" + name + rest;
    }

    public JsonObject get(String rest) {
        return client.get(path(rest)).expect(200);
    }

    public Client.Reply post(String rest, Object... keysAndValues) {
        return client.post(path(rest), JsonObject.of(keysAndValues));
    }

    public JsonObject exec(String command) {
        return post("/exec", "command", command).expect(200);
    }

    /** The output of a command that must succeed. */
    public String run(String command) {
        JsonObject result = exec(command);
        assertThat(result.integer("exitCode")).as("%s: %s", command, result).isZero();
        return result.string("stdout");
    }

    public JsonObject advance(double seconds) {
        return post("/clock/advance", "seconds", seconds).expect(200);
    }

    public JsonObject setClock(String mode, double speed) {
        return client.send("PATCH", path("/clock"), JsonObject.of("mode", mode, "speed", speed))
                .expect(200);
    }

    public String digest() {
        return get("/digest").string("digest");
    }

    /** All pages of the history. */
    public List<JsonObject> events(String query) {
        List<JsonObject> events = new ArrayList<>();
        for (String after = "0"; !after.isEmpty(); ) {
            JsonObject page = get("/events?after=" + after + "&" + query);
            events.addAll(page.objects("items"));
            after = page.string("next");
        }
        return events;
    }

    public long lastEventId() {
        return Iterables.getLast(events("limit=1000")).longInteger("id", 0);
    }

    public EventSource follow(String query, String... headers) {
        return client.stream("GET", path("/events/stream?" + query), "", headers);
    }

    public EventSource execStream(String command, String... headers) {
        return client.stream("POST", path("/exec/stream"), JsonObject.of("command", command), headers);
    }

    public String kubeconfig() {
        Client.Reply reply = client.get(path("/kubeconfig"));
        reply.expect(200);
        return reply.body().text();
    }
}
