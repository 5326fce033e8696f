package dev.kubesim.engine.kernel;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.hash.Funnels;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.io.ByteStreams;
import dev.kubesim.engine.model.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;

/** All the state of one simulation, by name. A snapshot is {@code {"format", "state", "trees"}} in gzip. */
final class StateRegistry {
    private static final int FORMAT = 1;
    private static final int BUFFER_BYTES = 16 * 1024;

    private record Section(Supplier<?> value, boolean inDigest) {}

    private final SortedMap<String, Section> sections = new TreeMap<>();
    private final SortedMap<String, JsonNode> unread = new TreeMap<>();
    private final List<Runnable> finishers = new ArrayList<>();
    private TreeTable trees = new TreeTable();

    private StateRegistry() {}

    static StateRegistry empty() {
        return new StateRegistry();
    }

    static StateRegistry read(byte[] snapshot) {
        StateRegistry registry = new StateRegistry();
        try (InputStream bytes = new GZIPInputStream(new ByteArrayInputStream(snapshot), BUFFER_BYTES);
                JsonParser in = StateCodec.MAPPER.createParser(ByteStreams.limit(bytes, Limits.MAX_SNAPSHOT_BYTES))) {
            registry.readFields(in);
        } catch (IOException | JacksonException | IndexOutOfBoundsException | NumberFormatException e) {
            throw new BadInputException(
                    "the snapshot is damaged, or unpacks to more than " + (Limits.MAX_SNAPSHOT_BYTES >> 20) + " MiB",
                    e);
        }
        return registry;
    }

    private void readFields(JsonParser in) {
        require(in.nextToken() == JsonToken.START_OBJECT && "format".equals(in.nextName()));
        int format = in.nextIntValue(0);
        if (format != FORMAT) {
            throw new BadInputException("the snapshot has format " + format + "; this version reads format " + FORMAT);
        }
        require("state".equals(in.nextName()) && in.nextToken() == JsonToken.START_OBJECT);
        JsonNode state = in.readValueAsTree();
        state.properties().forEach(section -> unread.put(section.getKey(), section.getValue()));
        require("trees".equals(in.nextName()) && in.nextToken() == JsonToken.START_ARRAY);
        trees = TreeTable.read(in);
        // Reading to the end makes gzip verify its checksum.
        require(in.nextToken() == JsonToken.END_OBJECT && in.nextToken() == null);
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new BadInputException("this is not a KubeSim snapshot");
        }
    }

    <S> S declare(String name, Class<S> type, Supplier<S> initial, boolean inDigest) {
        S state = take(name, type).orElseGet(initial);
        register(name, new Section(() -> state, inDigest));
        return state;
    }

    /** For state whose saved form is built when it is needed. Returns what the snapshot held. */
    <S> Optional<S> declareDerived(String name, Class<S> type, Supplier<S> save) {
        register(name, new Section(save, true));
        return take(name, type);
    }

    private void register(String name, Section section) {
        checkState(sections.put(name, section) == null, "state %s is declared twice", name);
    }

    private <S> Optional<S> take(String name, Class<S> type) {
        JsonNode saved = unread.remove(name);
        try {
            return saved == null
                    ? Optional.empty()
                    : Optional.ofNullable(StateCodec.MAPPER
                            .readerFor(type)
                            .withAttribute(TreeTable.class, trees)
                            .readValue(saved));
        } catch (JacksonException e) {
            throw new BadInputException("the snapshot's \"" + name + "\" is damaged: " + e.getOriginalMessage(), e);
        }
    }

    void onFinishReading(Runnable check) {
        finishers.add(check);
    }

    void finishReading() {
        if (!unread.isEmpty()) {
            throw new BadInputException("the snapshot has state that this version does not know: " + unread.keySet());
        }
        finishers.forEach(Runnable::run);
        trees = new TreeTable();
    }

    byte[] snapshot() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            write(new FastGzip(bytes), section -> true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    String digest() {
        Hasher hasher = Hashing.sha256().newHasher();
        write(Funnels.asOutputStream(hasher), Section::inDigest);
        return hasher.hash().toString();
    }

    private void write(OutputStream bytes, Predicate<Section> included) {
        TreeTable table = new TreeTable();
        try (JsonGenerator out =
                StateCodec.MAPPER.writer().withAttribute(TreeTable.class, table).createGenerator(bytes)) {
            out.writeStartObject().writeNumberProperty("format", FORMAT).writeObjectPropertyStart("state");
            sections.forEach((name, section) -> {
                if (included.test(section)) {
                    out.writePOJOProperty(name, section.value().get());
                }
            });
            out.writeEndObject().writeName("trees");
            table.write(out);
            out.writeEndObject();
        }
    }

    private static final class FastGzip extends GZIPOutputStream {
        FastGzip(OutputStream out) throws IOException {
            super(out, BUFFER_BYTES);
            def.setLevel(java.util.zip.Deflater.BEST_SPEED);
        }
    }
}
