package dev.kubesim.service.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads server-sent events, and checks each against the contract. */
public final class EventSource implements AutoCloseable {
    private final InputStream body;
    private final BufferedReader lines;
    private final String schemaName;

    /** @param id "" if the frame has none */
    public record Frame(String id, String event, JsonObject data) {}

    EventSource(InputStream body, String schemaName) {
        this.body = body;
        this.lines = new BufferedReader(new InputStreamReader(body, UTF_8));
        this.schemaName = schemaName;
    }

    public Frame next() {
        return read().orElseThrow(() -> new AssertionError("the stream ended"));
    }

    /** The id of the next heartbeat. */
    public String nextHeartbeat() {
        return Stream.generate(() -> readBlock().orElseThrow(() -> new AssertionError("the stream ended")))
                .filter(fields -> !fields.containsKey("data"))
                .findFirst()
                .orElseThrow()
                .getOrDefault("id", "");
    }

    /** The frames up to and including the first that passes the test. */
    public List<Frame> until(Predicate<Frame> last) {
        List<Frame> frames = new ArrayList<>();
        do {
            frames.add(next());
        } while (!last.test(frames.get(frames.size() - 1)));
        return frames;
    }

    /** The frames until the service ends the stream. */
    public List<Frame> rest() {
        return Stream.generate(this::read)
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .toList();
    }

    /** Heartbeats keep lines coming, so a frame that never does is noticed. */
    private Optional<Frame> read() {
        Instant deadline = Instant.now().plus(Client.PATIENCE);
        for (var block = readBlock(); block.isPresent(); block = readBlock()) {
            assertThat(Instant.now()).as("waiting for a frame").isBefore(deadline);
            Map<String, String> fields = block.get();
            if (fields.containsKey("data")) {
                Contract.checkAgainst(schemaName, fields.get("data"));
                return Optional.of(new Frame(
                        fields.getOrDefault("id", ""),
                        fields.get("event"),
                        JsonText.parse(fields.get("data")).asObject()));
            }
        }
        return Optional.empty();
    }

    private Optional<Map<String, String>> readBlock() {
        Map<String, String> fields = new TreeMap<>();
        for (String line = readLine(); line != null; line = readLine()) {
            if (line.isEmpty()) {
                return Optional.of(fields);
            }
            String[] nameAndValue = line.split(": ?", 2);
            fields.put(nameAndValue[0], nameAndValue[1]);
        }
        return Optional.empty();
    }

    private String readLine() {
        try {
            return lines.readLine();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            body.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
