package dev.kubesim.engine.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.upgrade.StoredTree;
import dev.kubesim.engine.kernel.upgrade.Upgrade;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.PagedOutput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.IntNode;
import tools.jackson.databind.node.ObjectNode;

final class UpgradeTest {
    record OldNode(boolean on, JsonObject labels, Bytes disk) {}

    record OldNodes(Map<String, OldNode> nodes) {}

    record NewNode(JsonObject tags, Bytes disk, int boots) {}

    record NewNodes(Map<String, NewNode> nodes) {}

    record Power(Map<String, Boolean> on) {}

    record Boot(String node) {}

    @Stored("note")
    record Note(String text, int stars) {}

    @Stored("nothing")
    record Nothing() {}

    @Test
    void anUpgradeSeesEverySectionAndTimerAtOnceAndKeepsOrderAndSharing() {
        Kernel old = Kernel.start(Settings.withSeed(1));
        OldNode node = new OldNode(true, JsonObject.of("zone", "a"), Bytes.utf8("ä"));
        old.state("nodes", OldNodes.class, () -> new OldNodes(ImmutableMap.of("z", node, "a", node)));
        old.timers("boots", String.class, unused -> {}).setAfter("z", 5);

        Kernel kernel = Kernel.restore(old.snapshot(), next(stored -> {
            stored.each("section", sections -> {
                ObjectNode power = sections.putObject("power").putObject("on");
                sections.at("/nodes/nodes").forEachEntry((name, each) -> power.set(name, each.get("on")));
            });
            stored.remove("section/nodes/nodes/*", "on");
            stored.rename("section/nodes/nodes/*", "labels", "tags");
            stored.add("section/nodes/nodes/*", "boots", IntNode.valueOf(1));
            stored.replace("timer/boots", name -> stored.root().objectNode().set("node", name));
        }));

        Map<String, NewNode> nodes =
                kernel.state("nodes", NewNodes.class, () -> null).nodes();
        NewNode expected = new NewNode(node.labels(), node.disk(), 1);
        assertThat(nodes).containsExactly(Map.entry("z", expected), Map.entry("a", expected));
        assertThat(nodes.get("z").tags()).isSameAs(nodes.get("a").tags());
        assertThat(kernel.state("power", Power.class, () -> null).on()).containsEntry("a", true);
        List<Boot> fired = new ArrayList<>();
        kernel.timers("boots", Boot.class, fired::add);
        kernel.finishWiring();
        kernel.timeline().fireNext();
        assertThat(fired).containsExactly(new Boot("z"));
    }

    @Test
    void anUpgradeReachesSuspendedProgramsAndWhatIsNestedInThem() {
        Simulation lab = Simulation.restore(edited(sleepingLab(), stored -> {
            stored.replace("program/sleep/deadlineMillis", deadline -> IntNode.valueOf(0));
            stored.each("program/shell/**/@type=literal/text=late", literal -> literal.put("text", "upgraded"));
        }));

        assertThat(lab.await(lab.runningCommands().get(0)).stdout()).isEqualTo("upgraded\n");
    }

    @Test
    void aSuspendedProgramThatCannotBeReadIsRefusedAtTheRestore() {
        Bytes renamedField =
                edited(sleepingLab(), stored -> stored.rename("program/sleep", "deadlineMillis", "untilMillis"));
        Bytes renamedState = edited(
                sleepingLab(),
                stored -> stored.each("**/@program=sleep", state -> state.put(StoredTree.PROGRAM_KEY, "nap")));

        assertThatThrownBy(() -> Simulation.restore(renamedField))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("suspended program \"sleep\"", "untilMillis");
        assertThatThrownBy(() -> Simulation.restore(renamedState)).hasMessageContainingAll("\"sleep\"", "\"nap\"");
    }

    @Test
    void whatANewerVersionStoredIsRefusedAsSuch() throws IOException {
        byte[] packed;
        try (InputStream in = Gzip.expanding(sleepingLab())) {
            packed = in.readAllBytes();
        }
        ByteArrayOutputStream newer = new ByteArrayOutputStream();
        try (OutputStream zipped = Gzip.compressing(newer)) {
            PackedOutput out = new PackedOutput(zipped);
            out.raw(SnapshotFormat.VERSIONED.header());
            out.integer(Versions.ENGINE.current() + 1);
            out.raw(packed);
            out.flush();
        }
        Bytes input = Bytes.copyOf(next(stored -> {}).write(new Input.Interrupt(Actor.ADMIN, 1)));

        String message = "stored by a newer KubeSim: it has version " + (Versions.ENGINE.current() + 1);
        assertThatThrownBy(() -> Simulation.restore(newer.toByteArray())).hasMessageContaining(message);
        assertThatThrownBy(() -> Input.decode(input)).hasMessageContaining(message);
    }

    @Test
    void aRecordGoesThroughTheUpgradesAfterItsVersion() {
        Versions versions = new Versions(List.of(
                new Upgrade("text", stored -> stored.rename("note", "words", "text")),
                new Upgrade("stars", stored -> stored.add("note", "stars", IntNode.valueOf(3)))));

        assertThat(Map.of(
                        "{\"words\":\"a\"}", 3,
                        "{\"@version\":2,\"text\":\"a\"}", 3,
                        "{\"@version\":3,\"text\":\"a\",\"stars\":5}", 5,
                        "{\"stars\":5,\"text\":\"a\",\"@version\":3}", 5))
                .allSatisfy((text, stars) -> assertThat(versions.read(text.getBytes(UTF_8), Note.class))
                        .isEqualTo(new Note("a", stars)));
        assertThat(versions.write(new Note("a", 5))).asString(UTF_8).startsWith("{\"@version\":3,\"");
        assertThat(versions.read(versions.write(new Nothing()), Nothing.class)).isEqualTo(new Nothing());
    }

    @Test
    void anInputComesBackWithEveryCharacter() {
        String text = "\0\n\"<é東😀 \ud83d, \ude00 \ud83d";
        Map<String, Object> fields = new LinkedHashMap<>(Map.of("text", text));
        for (Input<?> input : List.of(
                new Input.FinishEdit(Actor.student("kim"), "1", text),
                new Input.AddImage(Actor.ADMIN, JsonObject.copyOf(fields)),
                new Input.WriteFile(Actor.ADMIN, "large", Bytes.copyOf(new byte[16 << 20])))) {
            assertThat(Input.decode(input.encode()).equals(input)).isTrue();
        }
    }

    @Test
    void whatAnUpgradeCannotReadIsRefusedAsDamaged() {
        assertThatThrownBy(() -> Kernel.restore(
                        sleepingLab(),
                        next(stored -> stored.root().get("absent").size())))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("the upgrade \"next\" could not read it");
    }

    @Test
    void aStrangersSnapshotIsRefusedIfItsRepeatsStandForTooMuch() {
        String large = "x".repeat(1 << 20);
        Bytes strings = edited(
                sleepingLab(),
                stored -> stored.each("section/shell.terminals/sessions/*", session -> {
                    ArrayNode history = session.withObject("history").putArray("commands");
                    IntStream.range(0, 100).forEach(line -> history.add(large));
                }));
        JsonObject object = JsonObject.of("kind", "Namespace", "metadata", JsonObject.of("name", "a"), "x", large);
        Bytes objects = edited(
                sleepingLab(),
                stored -> stored.each("section/store/shelves/namespaces", shelf -> {
                    ArrayNode stock = shelf.putArray("objects");
                    IntStream.range(0, 100).forEach(copy -> stock.addPOJO(object));
                }));

        for (Bytes snapshot : List.of(strings, objects)) {
            assertThat(Footprint.measure(snapshot, Long.MAX_VALUE)).isLessThan(10 << 20);
            assertThatThrownBy(() -> Simulation.restoreWithin(snapshot, 64 << 20))
                    .hasMessageContaining("more than the limit of 64 MiB");
            assertThat(Simulation.restoreWithin(snapshot, 128 << 20).runningCommands())
                    .hasSize(1);
        }
    }

    @Test
    void statesThatDifferOnlyInWhatThingsAreChargedAreTheSame() {
        Simulation lab = Simulation.restore(sleepingLab());
        lab.execute("kubectl create deployment web --image=nginx:1.27; sleep 20");
        Simulation recharged = Simulation.restore(edited(lab.snapshot(), stored -> {
            stored.add("section/*/userlands/*/processes/*", "heldBytes", IntNode.valueOf(7));
            stored.add("section/store/shelves/*/history/revisions/*", "bytes", IntNode.valueOf(7));
        }));
        assertThat(recharged.stateDigest()).isNotEqualTo(lab.stateDigest());
        assertThat(recharged.hasSameStateAs(lab)).isTrue();

        lab.execute("touch a");
        recharged.execute("touch b");
        assertThat(recharged.hasSameStateAs(lab)).isFalse();
    }

    private static Bytes sleepingLab() {
        Simulation lab = Simulation.start(Settings.withSeed(1));
        lab.apply(new Input.StartCommand(
                Actor.student("kim"), "default", "sleep 60; echo late", Bytes.EMPTY, false, 100_000));
        lab.advance(Duration.ofSeconds(1));
        return lab.snapshot();
    }

    private static Bytes edited(Bytes snapshot, Consumer<StoredTree> change) {
        SortedMap<String, Supplier<?>> sections = new TreeMap<>();
        Snapshots.read(snapshot, next(change), Expansion.unlimited()).forEach((name, section) -> {
            Deferred tokens = StateCodec.MAPPER.readValue(section, Deferred.class);
            sections.put(name, () -> tokens);
        });
        return Snapshots.write(sections, new PagedOutput());
    }

    private static Versions next(Consumer<StoredTree> change) {
        return new Versions(ImmutableList.<Upgrade>builder()
                .addAll(Versions.ENGINE.upgrades())
                .add(new Upgrade("next", change))
                .build());
    }
}
