package dev.kubesim.engine.kernel;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Funnels;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.kubesim.engine.model.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.util.TokenBuffer;

/**
 * All the state of one simulation, by name.
 *
 * <p>As JSON text it is {@code {"format": 1, "state", "trees"}}, which a digest covers. A snapshot is in gzip, and holds
 * either that text or, as this version writes it, {@code {"format":2}} and then the same names and values packed in
 * binary, which is a fifth of the size.
 */
final class StateRegistry {
    private static final int TEXT_FORMAT = 1;
    static final byte[] PACKED_HEADER = "{\"format\":2}".getBytes(UTF_8);

    private record Section(Supplier<?> value, boolean inDigest) {
        TokenBuffer tokens(ObjectWriter writer) {
            TokenBuffer tokens = TokenBuffer.forGeneration();
            writer.writeValue(tokens, value.get());
            return tokens;
        }
    }

    /** A section of a snapshot that no component has yet asked for. */
    private interface Unread {
        @Nullable
        Object readWith(ObjectReader reader);
    }

    private final SortedMap<String, Section> sections = new TreeMap<>();
    private final SortedMap<String, Unread> unread = new TreeMap<>();
    private final List<Runnable> finishers = new ArrayList<>();
    private TreeTable trees = new TreeTable();

    private StateRegistry() {}

    static StateRegistry empty() {
        return new StateRegistry();
    }

    static StateRegistry read(byte[] snapshot) {
        StateRegistry registry = new StateRegistry();
        try (InputStream zipped = Gzip.expanding(snapshot)) {
            // Reading to the end makes gzip verify its checksum.
            byte[] bytes = zipped.readNBytes((int) Limits.MAX_SNAPSHOT_BYTES + 1);
            Objects.checkIndex(bytes.length, Limits.MAX_SNAPSHOT_BYTES + 1);
            if (Arrays.equals(PACKED_HEADER, Arrays.copyOf(bytes, PACKED_HEADER.length))) {
                registry.readPacked(new PackedInput(bytes, PACKED_HEADER.length));
            } else {
                try (JsonParser in = StateCodec.MAPPER.createParser(bytes)) {
                    registry.readText(in);
                }
            }
        } catch (IOException | JacksonException | IndexOutOfBoundsException | NumberFormatException e) {
            throw new BadInputException(
                    "the snapshot is damaged, or unpacks to more than " + (Limits.MAX_SNAPSHOT_BYTES >> 20) + " MiB",
                    e);
        }
        return registry;
    }

    private void readPacked(PackedInput in) {
        for (PackedTag tag = in.next(); tag != PackedTag.END_OBJECT; tag = in.next()) {
            require(tag == PackedTag.NAME);
            offer(in.string().value(), PackedTokens.read(in));
        }
        trees = PackedTrees.read(in);
        require(in.isAtEnd());
    }

    private void offer(String name, TokenBuffer tokens) {
        unread.put(name, reader -> reader.readValue(tokens));
    }

    private void readText(JsonParser in) {
        require(in.nextToken() == JsonToken.START_OBJECT && "format".equals(in.nextName()));
        int format = in.nextIntValue(0);
        if (format != TEXT_FORMAT) {
            throw new BadInputException("the snapshot has format " + format + "; this version reads formats 1 and 2");
        }
        require("state".equals(in.nextName()) && in.nextToken() == JsonToken.START_OBJECT);
        JsonNode state = in.readValueAsTree();
        state.properties()
                .forEach(section -> unread.put(section.getKey(), reader -> reader.readValue(section.getValue())));
        require("trees".equals(in.nextName()) && in.nextToken() == JsonToken.START_ARRAY);
        trees = TreeTable.read(in);
        require(in.nextToken() == JsonToken.END_OBJECT && in.nextToken() == null);
    }

    static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw malformed();
        }
    }

    static BadInputException malformed() {
        return new BadInputException("this is not a KubeSim snapshot");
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
        Unread saved = unread.remove(name);
        try {
            return saved == null
                    ? Optional.empty()
                    : Optional.ofNullable(type.cast(
                            saved.readWith(StateCodec.MAPPER.readerFor(type).withAttribute(TreeTable.class, trees))));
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

    /** What reading a snapshot of this state would give, but that it shares the trees and the strings. */
    StateRegistry fork() {
        StateRegistry copy = new StateRegistry();
        ObjectWriter writer = writerWith(copy.trees);
        sections.forEach((name, section) -> copy.offer(name, section.tokens(writer)));
        return copy;
    }

    byte[] snapshot() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream zipped = Gzip.compressing(bytes)) {
            PackedOutput out = new PackedOutput(zipped);
            writePacked(out);
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private void writePacked(PackedOutput out) throws IOException {
        TreeTable table = new TreeTable();
        ObjectWriter writer = writerWith(table);
        out.raw(PACKED_HEADER);
        for (Map.Entry<String, Section> section : sections.entrySet()) {
            out.string(PackedTag.NAME, section.getKey());
            PackedTokens.write(section.getValue().tokens(writer), out);
        }
        out.tag(PackedTag.END_OBJECT);
        PackedTrees.write(table, out);
    }

    private static ObjectWriter writerWith(TreeTable table) {
        return StateCodec.MAPPER.writer().withAttribute(TreeTable.class, table);
    }

    String digest() {
        Hasher hasher = Hashing.sha256().newHasher();
        writeDigested(Funnels.asOutputStream(hasher));
        return hasher.hash().toString();
    }

    private void writeDigested(OutputStream bytes) {
        TreeTable table = new TreeTable();
        try (JsonGenerator out = writerWith(table).createGenerator(bytes)) {
            out.writeStartObject().writeNumberProperty("format", TEXT_FORMAT).writeObjectPropertyStart("state");
            sections.forEach((name, section) -> {
                if (section.inDigest()) {
                    out.writePOJOProperty(name, section.value().get());
                }
            });
            out.writeEndObject().writeName("trees");
            table.write(out);
            out.writeEndObject();
        }
    }
}
