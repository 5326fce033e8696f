package dev.kubesim.engine.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.shell.files.Layer;
import dev.kubesim.engine.shell.files.Mount;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Signal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ContainerProcessTest {
    private final Bench bench = new Bench(true);

    @Test
    void theFirstProcessIgnoresTermUnlessItTrapsIt() {
        ProcessId init = bench.startContainer(List.of(), false, "echo up; sleep 600");
        signalAndSettle(init, Signal.TERM);
        assertThat(bench.containerEvents).containsExactly("up");
        signalAndSettle(init, Signal.KILL);
        assertThat(bench.containerEvents).containsExactly("up", "main exited with 137");
    }

    @Test
    void aTrapWaitsForTheCommandInTheForeground() {
        ProcessId init =
                bench.startContainer(List.of(), false, "trap 'date +%S; exit 0' TERM; while true; do sleep 10; done");
        signalAndSettle(init, Signal.TERM);
        bench.advance(60_000);
        assertThat(bench.containerEvents).containsExactly("10", "main exited with 0");
    }

    @Test
    void theEndOfTheFirstProcessEndsTheOthers() {
        bench.startContainer(List.of(), false, "sleep 100 & sleep 5");
        assertThat(bench.run("enter sleep 50").exitCode()).isEqualTo(137);
        assertThat(bench.shell.processes().list(Bench.CONTAINER)).isEmpty();
    }

    @Test
    void aVisitThatOnlyReadsLeavesTheDigest() {
        bench.startContainer(List.of(), false, "sleep 600");
        bench.advance(0);
        String digest = bench.kernel.digest();
        assertThat(bench.run("echo in | enter sh -c 'cat | tr a-z A-Z; ps | head -2'")
                        .stdout())
                .isEqualTo("IN\n    PID TTY          TIME CMD\n      1 ?        00:00:00 sleep\n");
        assertThat(bench.kernel.digest()).isEqualTo(digest);
    }

    @Test
    void mountsAreSharedAndKeepTheirRules() {
        bench.shell
                .volumes()
                .replace(
                        "config",
                        Layer.EMPTY.extend().file("a", "A\n").file("b", "B\n").build());
        List<Mount> mounts = List.of(
                Mount.of("/data", "shared"),
                Mount.of("/srv/logs", "shared").withSubPath("logs"),
                Mount.of("/etc/app/b.conf", "config").withSubPath("b").asReadOnly());
        bench.startContainer(mounts, true, "tail -F /data/logs/app");
        Bench.Result result = bench.run(
                "enter sh -c 'echo 1 > /srv/logs/app; sleep 1; echo 2 >> /srv/logs/app; cat /etc/app/*; touch /x /etc/app/b.conf; rmdir /srv/logs'");
        assertThat(result.stdout()).isEqualTo("B\n");
        assertThat(result.stderr().lines())
                .containsExactly(
                        "touch: cannot touch '/x': Read-only file system",
                        "touch: cannot touch '/etc/app/b.conf': Read-only file system",
                        "rmdir: failed to remove '/srv/logs': Directory not empty");
        assertThat(bench.containerEvents).endsWith("1", "2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "while true; do :; done",
                "yes > /dev/null",
                "while /bin/true; do :; done",
                "dd if=/dev/zero of=/dev/null"
            })
    void aBusyLoopBurnsOneCoreInFewSteps(String script) {
        Bench fast = new Bench(false);
        ProcessId init = fast.startContainer(List.of(), false, script);
        fast.advance(600_000);
        long steps = fast.kernel.timeline().steps();
        long cpuMillis = fast.shell.userlands().cpuMillis(Bench.CONTAINER);
        fast.advance(3_600_000);
        assertThat(fast.kernel.timeline().steps() - steps).isLessThan(10_000);
        assertThat(fast.shell.userlands().cpuMillis(Bench.CONTAINER) - cpuMillis)
                .isBetween(3_590_000L, 3_610_000L);
        assertThat(fast.shell.userlands().busyProcesses(Bench.CONTAINER)).isEqualTo(1);
        assertThat(fast.run("enter echo alive").stdout()).isEqualTo("alive\n");
        fast.shell.processes().signal(init, Signal.KILL);
        fast.advance(10_000);
        assertThat(fast.shell.userlands().busyProcesses(Bench.CONTAINER)).isZero();
    }

    @Test
    void aLoopThatSleepsIsNotBusyAndKeepsTime() {
        Bench fast = new Bench(false);
        fast.startContainer(
                List.of(), false, "i=0; while [ $i -lt 3000 ]; do i=$(expr $i + 1); sleep 1; done; date +%T");
        fast.advance(3_600_000);
        assertThat(fast.containerEvents).containsExactly("00:50:00", "main exited with 0");
    }

    @Test
    void aForkBombEndsItsContainer() {
        Bench fast = new Bench(false);
        fast.startContainer(List.of(), false, "f() { f | f & }; f; sleep 600");
        fast.advance(60_000);
        assertThat(fast.containerEvents)
                .containsExactly("kubesim: fork: a machine runs at most 512 processes", "main exited with 137");
    }

    private void signalAndSettle(ProcessId process, Signal signal) {
        bench.advance(1000);
        bench.shell.processes().signal(process, signal);
        bench.advance(0);
    }
}
