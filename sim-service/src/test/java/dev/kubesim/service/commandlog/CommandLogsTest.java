package dev.kubesim.service.commandlog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.CommandUpdate;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.budget.Budget;
import dev.kubesim.service.budget.Lease;
import dev.kubesim.service.budget.Payer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

final class CommandLogsTest {
    private static final int MIB = 1 << 20;
    private static final Simulation IDLE = Simulation.start(Settings.withSeed(1));

    private final Budget budget = new Budget(256 * MIB, () -> 0, Runnable::run, new SimpleMeterRegistry());
    private final CommandLogs logs =
            new CommandLogs(IDLE, 1, Duration.ofSeconds(30), budget.open(Payer.ofOutput("school", "lab")));

    private CommandLogs.Page read(long id, long cursor, int maxBytes) {
        return logs.await(id, cursor, maxBytes, Until.NOW).poll(false).orElseThrow();
    }

    private void print(long id, int bytes) {
        logs.add(new CommandUpdate.Output(id, false, Bytes.copyOf(new byte[bytes])));
    }

    @Test
    void aReaderThatResumesAfterAnyChunkGetsEveryCharacterWholeAndOnce() {
        for (int seed = 1; seed <= 20; seed++) {
            Random random = new Random(seed);
            List<String> texts = List.of(text(random), text(random));
            List<Bytes> streams = texts.stream().map(Bytes::utf8).toList();
            int[] printed = {0, 0};
            List<StringBuilder> seen = List.of(new StringBuilder(), new StringBuilder());
            logs.open(seed, true);
            for (long cursor = 0; cursor >= 0; ) {
                int stream = random.nextInt(2);
                int to = Math.min(streams.get(stream).size(), printed[stream] + (1 << random.nextInt(15)));
                logs.add(new CommandUpdate.Output(
                        seed, stream == 1, streams.get(stream).slice(printed[stream], to)));
                printed[stream] = to;
                if (printed[0] == streams.get(0).size()
                        && printed[1] == streams.get(1).size()) {
                    logs.add(new CommandUpdate.Exit(seed, 0, "", null));
                }
                CommandLogs.Page page = read(seed, cursor, 100 + random.nextInt(5000));
                int taken = random.nextInt(page.chunks().size() + 1);
                cursor = page.start();
                for (CommandUpdate.Output chunk : page.chunks().subList(0, taken)) {
                    seen.get(chunk.isError() ? 1 : 0).append(chunk.bytes().text());
                    cursor += chunk.bytes().size();
                }
                cursor = page.exit() != null && taken == page.chunks().size() ? -1 : cursor;
            }
            assertThat(seen).as("seed %s", seed).map(StringBuilder::toString).isEqualTo(texts);
        }
    }

    private static String text(Random random) {
        return random.ints(20_000, 0, 4)
                .mapToObj(List.of("a", "é", "€", "😀")::get)
                .collect(Collectors.joining());
    }

    @Test
    void aCommandStopsDrawingTheClockOnWhileItsReaderIsBehind() {
        logs.open(1, false);
        long cursor = read(1, 0, MIB).next();
        print(1, MIB);
        assertThat(logs.anyAwaited(id -> true)).isFalse();

        read(1, cursor, 1000);
        assertThat(logs.anyAwaited(id -> true)).isTrue();
    }

    @Test
    void whatHasBeenReadGoesFirstAndWhatCannotBeKeptIsCountedExactly() {
        List.of(1L, 2L, 3L).forEach(id -> logs.open(id, false));
        print(1, 16 * MIB);
        logs.add(new CommandUpdate.Exit(1, 0, "", null));
        assertThat(logs.hasRoom()).isTrue();
        print(2, 16 * MIB);
        assertThat(logs.hasRoom()).isFalse();
        assertThat(budget.heldBytes()).isEqualTo(32 * MIB);
        assertThat(read(2, 0, 17 * MIB).lostBytes()).isZero();
        print(3, 16 * MIB);
        assertThat(read(1, 0, 1000).lostBytes()).isZero();

        logs.open(4, false);
        print(4, 10 * MIB);

        assertThat(List.of(1L, 3L)).allSatisfy(id -> {
            CommandLogs.Page page = read(id, 0, 17 * MIB);
            assertThat(page.lostBytes()).isPositive();
            assertThat(page.lostBytes() + page.next() - page.start()).isEqualTo(16 * MIB);
        });
        logs.close();
        assertThat(budget.heldBytes()).isZero();
    }

    @Test
    void ofTooManyEndedCommandsThoseThatHaveBeenReadAreForgottenFirst() {
        for (long id = 1; id <= 300; id++) {
            logs.open(id, false);
            print(id, 10);
            logs.add(new CommandUpdate.Exit(id, 0, "", null));
            if (id > 1) {
                read(id, 0, 1000);
            }
        }

        assertThat(read(1, 0, 1000).chunks()).hasSize(1);
        assertThat(read(300, 0, 1000).chunks()).hasSize(1);
        assertThatThrownBy(() -> read(2, 0, 1000)).hasMessageContaining("its output is no longer kept");
    }

    @Test
    void outputThatTheBudgetTakesBackIsReportedAsLostAndSmallOutputStays() {
        Queue<Runnable> callbacks = new ArrayDeque<>();
        Budget small = new Budget(16 * MIB, () -> 0, callbacks::add, new SimpleMeterRegistry());
        CommandLogs hoarded =
                new CommandLogs(IDLE, 1, Duration.ofSeconds(30), small.open(Payer.ofOutput("school", "lab")));
        hoarded.open(1, false);
        hoarded.open(2, false);
        hoarded.add(new CommandUpdate.Output(1, false, Bytes.copyOf(new byte[10 * MIB])));
        hoarded.add(new CommandUpdate.Output(2, false, Bytes.utf8("short")));

        try (Lease others = small.open(Payer.ofOutput("school", "other"));
                Lease more = others.sibling()) {
            others.hold(8 * MIB);
            more.hold(8 * MIB);
            callbacks.remove().run();
        }

        assertThat(hoarded.await(1, 0, MIB, Until.NOW).poll(false).orElseThrow().lostBytes())
                .isEqualTo(10 * MIB);
        assertThat(hoarded.await(2, 0, MIB, Until.NOW).poll(false).orElseThrow().chunks())
                .hasSize(1);
        assertThat(small.heldBytes()).isZero();
    }
}
