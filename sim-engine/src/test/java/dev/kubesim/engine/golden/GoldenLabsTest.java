package dev.kubesim.engine.golden;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.kubesim.engine.EngineShapes;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.CommandUpdate;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Snapshots;
import dev.kubesim.engine.kernel.Versions;
import dev.kubesim.engine.kernel.upgrade.StoredTree;
import dev.kubesim.engine.kernel.upgrade.UnnamedPrograms;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.stored.Release;
import dev.kubesim.engine.stored.Survey;
import dev.kubesim.engine.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** What released engines stored opens and runs on. If this fails, write an upgrade: the files are not made again. */
public final class GoldenLabsTest {
    public static final Path ROOT = Path.of("src/test/resources/golden");

    private static final Coverage TODAY = new Coverage(EngineShapes.current(), Versions.ENGINE);

    static List<Release> releases() throws IOException {
        return Release.allIn(ROOT);
    }

    static List<Path> snapshots() throws IOException {
        List<Path> all = new ArrayList<>();
        for (Release release : releases()) {
            all.addAll(filesOf(release, Recording.SNAPSHOT));
        }
        return all;
    }

    @ParameterizedTest
    @MethodSource("releases")
    void theyHoldAllThatTheirReleaseStored(Release release) throws IOException {
        Coverage coverage = new Coverage(release.listing(), release.within(Versions.ENGINE));
        Set<String> missing = coverage.wanted();
        assertThat(missing).contains("timer/scheduler", "program/sleep", "name/fault =node-kill", "input/@type=report");

        for (Survey survey : surveys(release, coverage)) {
            assertThat(survey.departures()).isEmpty();
            missing.removeAll(survey.filled());
        }

        assertThat(missing).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("releases")
    void theUpgradesGiveThemExactlyTodaysShapes(Release release) throws IOException {
        assertThat(surveys(release, TODAY).stream().flatMap(survey -> survey.departures().stream()))
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("snapshots")
    void aLabRunsOnToTheEndOfItsStory(Path snapshot) throws IOException {
        List<String> name = Splitter.on('-').splitToList(snapshot.getFileName().toString());
        List<String> journal = Files.readAllLines(snapshot.resolveSibling(name.get(0) + Recording.JOURNAL));
        Simulation lab = Simulation.restore(
                Simulation.restore(Files.readAllBytes(snapshot)).snapshotBytes());
        List<Long> blocked = lab.runningCommands();
        Map<String, String> containers = runningContainers(lab);

        for (String line : journal.subList(Integer.parseInt(name.get(1)), journal.size())) {
            List<String> entry = Splitter.on(' ').limit(2).splitToList(line);
            lab.runUntil(Long.parseLong(entry.get(0)), Integer.MAX_VALUE);
            lab.apply(Input.decode(Bytes.copyOf(entry.get(1).getBytes(UTF_8))));
        }
        lab.advance(Duration.ofMinutes(1));

        assertThat(successfulCommands(lab)).containsAll(blocked);
        assertThat(lab.runningCommands()).isEmpty();
        assertThat(runningContainers(lab)).isNotEmpty().containsAllEntriesOf(containers);
        lab.checkInvariants();
    }

    /** Not every program that shares a state is in a story, and each must get that state's name. */
    @Test
    void everyProgramOfTheFirstReleaseGetsTheNameOfItsState() throws IOException {
        Release first = new Release(ROOT.resolve("81dc9e1"));
        Map<String, JsonNode> samples = new TreeMap<>();
        for (Path snapshot : filesOf(first, Recording.SNAPSHOT)) {
            Snapshots.inspect(Files.readAllBytes(snapshot), first.within(Versions.ENGINE))
                    .each("**/processes/*/state", state -> samples.put(nameOf(state), state.get("value")));
        }
        List<List<String>> keepers = first.listing().lines().stream()
                .filter(line -> line.startsWith("name/program/"))
                .map(Splitter.onPattern("[/ ]")::splitToList)
                .filter(words ->
                        !List.of("nc-listen", "stream-forward", "stream-log").contains(words.get(5)))
                .toList();

        assertThat(keepers).hasSizeGreaterThan(50).allSatisfy(words -> {
            ObjectNode process = JsonNodeFactory.instance.objectNode().put("program", words.get(2));
            UnnamedPrograms.name(process.set("state", samples.get(words.get(5))));
            assertThat(nameOf(process.get("state"))).isEqualTo(words.get(5));
        });
    }

    private static String nameOf(JsonNode state) {
        return state.get(StoredTree.PROGRAM_KEY).asString();
    }

    private static Set<Long> successfulCommands(Simulation lab) {
        Map<Long, String> printed = new TreeMap<>();
        Set<Long> ended = new TreeSet<>();
        for (CommandUpdate update : lab.drainOutput()) {
            if (update instanceof CommandUpdate.Output output) {
                printed.merge(output.commandId(), output.bytes().text(), String::concat);
            } else if (update instanceof CommandUpdate.Exit exit) {
                assertThat(exit.exitCode())
                        .as("command %s, which printed %s", exit.commandId(), printed.get(exit.commandId()))
                        .isZero();
                ended.add(exit.commandId());
            }
        }
        return ended;
    }

    /** Their IDs by Pod and name, in the namespace that nothing disturbs. */
    private static Map<String, String> runningContainers(Simulation lab) {
        Map<String, String> ids = new TreeMap<>();
        for (Pod pod : lab.store().list(Kinds.POD)) {
            for (JsonObject container : pod.status().objects("containerStatuses")) {
                if (pod.namespace().equals("default")
                        && container.object("state").has("running")) {
                    assertThat(container.integer("restartCount")).as(pod.name()).isZero();
                    ids.put(pod.name() + "/" + container.string("name"), container.string("containerID"));
                }
            }
        }
        return ids;
    }

    private static List<Survey> surveys(Release release, Coverage coverage) throws IOException {
        List<Survey> surveys = new ArrayList<>();
        for (Path file : filesOf(release, Recording.SNAPSHOT, Recording.JOURNAL)) {
            surveys.add(coverage.of(file.toString(), Files.readAllBytes(file)));
        }
        return surveys;
    }

    private static List<Path> filesOf(Release release, String... endings) throws IOException {
        try (Stream<Path> files = Files.list(release.folder())) {
            return files.filter(file -> Stream.of(endings).anyMatch(file.toString()::endsWith))
                    .sorted()
                    .toList();
        }
    }
}
