package dev.kubesim.engine.kernel;

import dev.kubesim.engine.kernel.upgrade.StoredTree;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.PagedOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.TokenBuffer;

/** Turns named sections into a snapshot, and any version's snapshot into sections of the current one. */
public final class Snapshots {
    private static final String SECTIONS = "section";

    private Snapshots() {}

    static Bytes write(SortedMap<String, Supplier<?>> sections, PagedOutput bytes) {
        try (OutputStream zipped = Gzip.compressing(bytes)) {
            pack(sections, new PackedOutput(zipped));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toBytes();
    }

    private static void pack(SortedMap<String, Supplier<?>> sections, PackedOutput out) throws IOException {
        PackedTokens.Writer writer = new PackedTokens.Writer(out);
        out.raw(SnapshotFormat.VERSIONED.header());
        out.integer(Versions.ENGINE.current());
        for (Map.Entry<String, Supplier<?>> section : sections.entrySet()) {
            out.string(PackedTag.NAME, section.getKey());
            writer.write(StateCodec.tokensOf(section.getValue().get()));
        }
        out.tag(PackedTag.END_OBJECT);
        out.flush();
    }

    /** A parser for each section. Only a snapshot that needs an upgrade is made into a tree on the way. */
    static SortedMap<String, JsonParser> read(Bytes snapshot, Versions versions, Expansion expansion) {
        Contents contents = unpack(snapshot, versions, expansion);
        if (contents.version() == versions.current()) {
            return contents.sections();
        }
        StoredTree stored = contents.toTree();
        versions.upgrade(stored, contents.version());
        return parsers(stored.root().path(SECTIONS));
    }

    /** A trusted snapshot as an upgrade sees it, once it has reached the given versions' last. */
    public static StoredTree inspect(byte[] snapshot, Versions versions) {
        Contents contents = unpack(Bytes.copyOf(snapshot), versions, Expansion.unlimited());
        StoredTree stored = contents.toTree();
        versions.upgrade(stored, contents.version());
        return stored;
    }

    private record Contents(int version, SortedMap<String, JsonParser> sections, JsonNode tree) {
        StoredTree toTree() {
            ObjectNode root = StateCodec.MAPPER.createObjectNode();
            return new StoredTree(root.set(SECTIONS, tree.isObject() ? tree : treeOf(sections)));
        }
    }

    private static Contents unpack(Bytes snapshot, Versions versions, Expansion expansion) {
        try (InputStream unzipped = SnapshotFormat.unzip(snapshot)) {
            SnapshotFormat format = SnapshotFormat.readHeader(unzipped);
            if (format != SnapshotFormat.VERSIONED) {
                ObjectNode sections = UnversionedSnapshots.read(format, unzipped, expansion);
                return new Contents(Versions.FIRST, parsers(sections), sections);
            }
            PackedInput in = new PackedInput(unzipped);
            require(in.next() == PackedTag.SMALL_INTEGER);
            int version = in.operand();
            versions.requireKnown(version);
            SortedMap<String, JsonParser> sections = readSections(in, expansion);
            require(in.isAtEnd());
            return new Contents(version, sections, StateCodec.MAPPER.missingNode());
        } catch (IOException | JacksonException | IndexOutOfBoundsException | NumberFormatException e) {
            throw new BadInputException("the snapshot is damaged", e);
        }
    }

    static SortedMap<String, JsonParser> readSections(PackedInput in, Expansion expansion) throws IOException {
        SortedMap<String, JsonParser> sections = new TreeMap<>();
        PackedTokens.Reader reader = new PackedTokens.Reader(in, expansion);
        for (PackedTag tag = in.next(); tag != PackedTag.END_OBJECT; tag = in.next()) {
            require(tag == PackedTag.NAME);
            String name = in.string().value();
            TokenBuffer tokens = reader.read();
            sections.put(name, StateCodec.parserOf(tokens));
        }
        return sections;
    }

    /** Each section's tokens are let go as its tree is made. */
    static ObjectNode treeOf(SortedMap<String, JsonParser> sections) {
        ObjectNode tree = StateCodec.MAPPER.createObjectNode();
        while (!sections.isEmpty()) {
            String name = sections.firstKey();
            tree.set(name, StateCodec.MAPPER.readTree(sections.remove(name)));
        }
        return tree;
    }

    private static SortedMap<String, JsonParser> parsers(JsonNode sections) {
        SortedMap<String, JsonParser> parsers = new TreeMap<>();
        sections.forEachEntry((name, section) -> parsers.put(name, StateCodec.MAPPER.treeAsTokens(section)));
        return parsers;
    }

    static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw malformed();
        }
    }

    static BadInputException malformed() {
        return new BadInputException("this is not a KubeSim snapshot");
    }
}
