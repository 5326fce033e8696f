package dev.kubesim.engine.kernel;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Maps;
import com.google.common.hash.Funnels;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.kubesim.engine.kernel.upgrade.StoredTree;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.PagedOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.node.ObjectNode;

/** All the state of one simulation, as sections by name. */
final class StateRegistry {
    private static final ImmutableListMultimap<String, String> CHARGES = ImmutableListMultimap.of(
            "section/*/userlands/*/processes/*", "heldBytes",
            "section/*/userlands/*/processes/*", "unweighedBytes",
            "section/store/shelves/*/history", "bytes",
            "section/store/shelves/*/history/revisions/*", "bytes");

    private record Section(Class<?> type, Supplier<?> value, boolean inDigest) {}

    private final SortedMap<String, Section> sections = new TreeMap<>();

    /** The sections of a snapshot that no component has yet asked for. */
    private final SortedMap<String, JsonParser> unread;

    private final List<Runnable> checks = new ArrayList<>();

    /** Null unless it is from a snapshot. */
    private final @Nullable Expansion expansion;

    private StateRegistry(SortedMap<String, JsonParser> unread, @Nullable Expansion expansion) {
        this.unread = unread;
        this.expansion = expansion;
    }

    static StateRegistry empty() {
        return new StateRegistry(new TreeMap<>(), null);
    }

    static StateRegistry read(Bytes snapshot, Versions versions, Expansion expansion) {
        return new StateRegistry(Snapshots.read(snapshot, versions, expansion), expansion);
    }

    <S> S declare(String name, Class<S> type, Supplier<S> initial, boolean inDigest) {
        S state = take(name, type).orElseGet(initial);
        register(name, new Section(type, () -> state, inDigest));
        return state;
    }

    /** For state whose saved form is built when it is needed. Returns what the snapshot held. */
    <S> Optional<S> declareDerived(String name, Class<S> type, Supplier<S> save) {
        register(name, new Section(type, save, true));
        return take(name, type);
    }

    private void register(String name, Section section) {
        checkState(sections.put(name, section) == null, "state %s is declared twice", name);
    }

    private <S> Optional<S> take(String name, Class<S> type) {
        try (JsonParser saved = unread.remove(name)) {
            return saved == null ? Optional.empty() : Optional.ofNullable(StateCodec.MAPPER.readValue(saved, type));
        } catch (JacksonException e) {
            throw new BadInputException("the snapshot's \"" + name + "\" is damaged: " + e.getOriginalMessage(), e);
        }
    }

    SortedMap<String, Class<?>> types() {
        return Maps.transformValues(sections, Section::type);
    }

    /** The check is run once all have been declared, and only if they came from a snapshot. */
    void checkWhenRestored(Runnable check) {
        if (expansion != null) {
            checks.add(check);
        }
    }

    void noteRestored(long bytes) {
        if (expansion != null) {
            expansion.addWalked(bytes);
        }
    }

    void finishReading() {
        if (!unread.isEmpty()) {
            throw newerState("state", unread.keySet());
        }
        checks.forEach(Runnable::run);
        checks.clear();
    }

    /** A version may gain sections and timers, since those need no upgrade. */
    static BadInputException newerState(String what, Object names) {
        return new NewerStateException("the snapshot has " + what + " that this version does not know: " + names
                + ". It may be from a newer KubeSim");
    }

    /** What reading a snapshot of this state would give, but that it shares the trees, the strings and the bytes. */
    StateRegistry fork() {
        SortedMap<String, JsonParser> copies = new TreeMap<>();
        sections.forEach((name, section) -> copies.put(
                name, StateCodec.parserOf(StateCodec.tokensOf(section.value().get()))));
        return new StateRegistry(copies, null);
    }

    Bytes snapshot(PagedOutput out) {
        return Snapshots.write(Maps.transformValues(sections, Section::value), out);
    }

    /** What the digest covers, but for what things are charged, which nobody sees and each engine reckons its own way. */
    ObjectNode withoutCharges() {
        // Read back from bytes, so that a state that was restored has the same kinds of number as one that was not.
        Bytes covered = Snapshots.write(
                Maps.transformValues(Maps.filterValues(sections, Section::inDigest), Section::value),
                new PagedOutput());
        ObjectNode root = StateCodec.MAPPER
                .createObjectNode()
                .set("section", Snapshots.treeOf(Snapshots.read(covered, Versions.ENGINE, Expansion.unlimited())));
        CHARGES.forEach((path, field) -> new StoredTree(root).remove(path, field));
        return root;
    }

    /** Covers the sections as JSON text, in which a tree is its number, and then the trees. */
    String digest() {
        Hasher hasher = Hashing.sha256().newHasher();
        TreeTable table = new TreeTable();
        try (JsonGenerator out = StateCodec.MAPPER
                .writer()
                .withAttribute(TreeTable.class, table)
                .createGenerator(Funnels.asOutputStream(hasher))) {
            out.writeStartObject().writeObjectPropertyStart("state");
            sections.forEach((name, section) -> {
                if (section.inDigest()) {
                    out.writePOJOProperty(name, section.value().get());
                }
            });
            out.writeEndObject().writeName("trees");
            table.write(out);
            out.writeEndObject();
        }
        return hasher.hash().toString();
    }
}
