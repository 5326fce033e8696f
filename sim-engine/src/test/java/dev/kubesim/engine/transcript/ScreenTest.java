package dev.kubesim.engine.transcript;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Suppliers;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.CommandResult;
import dev.kubesim.engine.cluster.CommandUpdate;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.shell.process.Key;
import dev.kubesim.engine.shell.process.Window;
import dev.kubesim.engine.text.Bytes;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What transcripts cannot show of screens: keys in any order, restores between any two steps, limits, and REST beside them. */
final class ScreenTest {
    private static final List<String> MOVES = List.of(
            ":press ^C",
            ":press ^C",
            ":press ^Z",
            ":press ^Z",
            ":press ^D",
            ":press ^\\",
            ":type",
            ":type fg",
            ":type fg",
            ":type bg",
            ":type jobs",
            ":type wait",
            ":type kill %1",
            ":type kill -STOP %%",
            ":type kill -CONT %%",
            ":type exit",
            ":type !!",
            ":type echo 'open",
            ":type cat <<E",
            ":type E",
            ":type sleep 2",
            ":type sleep 3 &",
            ":type cat",
            ":type cat &",
            ":type sort | tail -n 1",
            ":type read -s x",
            ":type x=$(cat)",
            ":type for i in 1 2; do sleep 1 | cat; done",
            ":type (trap 'echo caught' INT; sleep 2; cat)",
            ":type sh",
            ":type bash",
            ":type kubectl exec -it box -- sh",
            ":type kubectl exec -it box -- sh",
            ":type kubectl exec -i box -- cat",
            ":type kubectl attach -it box",
            ":type watch -n 1 date",
            ":type seq 99 | less",
            ":type vi /tmp/f",
            ":quit 0",
            ":save - text",
            ":keys q",
            ":resize 50 9",
            ":wait 2",
            ":press hangup");

    private static final Supplier<byte[]> LAB = Suppliers.memoize(() -> {
        Player player = new Player();
        player.play(":settings {nodes: 1}");
        player.play("kubectl run box --image=busybox:1.37 --stdin --tty --attach=false --leave-stdin-open");
        player.play("settle");
        return player.simulation().snapshotBytes();
    });

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("explorer.seeds", 20));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noKeysLeaveAnythingBehindOrDependOnARestore(long seed) {
        RandomStream random = new RandomStream(seed);
        List<String> moves = Stream.generate(() -> random.pick(MOVES)).limit(40).toList();
        Player straight = player();
        List<CommandResult> shown = moves.stream().map(straight::play).toList();
        if (seed % 10 == 0) {
            Player restored = player();
            restored.restoreWithinKeys();
            assertThat(moves.stream().map(restored::play).toList())
                    .as("%s", moves)
                    .isEqualTo(shown);
        }
        List.of(":close", ":wait 10").forEach(straight::play);
        assertThat(straight.simulation().runningCommands()).as("%s", moves).isEmpty();
        assertThat(straight.play(":type tty; ps -e -o args").stdout())
                .as("%s", moves)
                .startsWith("~ /dev/pts/0\n~ COMMAND\n~ bash\n~ ps -e -o args\n");
    }

    @Test
    void ctrlCStopsALoopBetweenAnyTwoOfItsSteps() {
        Simulation lab = Simulation.restore(LAB.get());
        String loop = "for n in {1..50}; do kubectl get nodes; echo $n | cat; x=$(ls); done";
        for (int steps = 2; steps < 40; steps++) {
            long id = lab.apply(new Input.StartCommand(Actor.ADMIN, "loop", loop, 60_000, Window.USUAL));
            lab.runUntil(lab.nowMillis(), steps);
            lab.apply(new Input.PressKey(Actor.ADMIN, id, Key.INTERRUPT));
            lab.advance(Duration.ZERO);
            assertThat(lab.drainOutput())
                    .as("after %d steps", steps)
                    .anyMatch(update -> update instanceof CommandUpdate.Exit exit && exit.exitCode() == 130);
        }
    }

    @Test
    void outputWithoutEndStopsTheJobAndNotTheShell() {
        Player player = player();
        player.play("head -c 9000000 /dev/zero | tr '\\0' x > big");
        player.play(":type bash");
        assertThat(player.play(":type cat big big big").stdout())
                .endsWith("~ kubesim: stopped after 16 MiB of output\n~ Killed\n~ student@kubesim:~$ \n");
        assertThat(player.play(":type cat big; echo; echo done").stdout()).contains("~ done\n");
    }

    @Test
    void aStreamOfTheRestApiHasNoScreen() {
        Simulation lab = Simulation.restore(LAB.get());
        String script =
                "touch f; mkdir d; ls --color=auto; echo f | grep --color=auto f; less -N f; sleep 1 & kubectl exec -it box -- ls -d /etc; timeout 1 watch -t echo once; cat";
        long id = lab.apply(new Input.StartCommand(Actor.ADMIN, "default", script, Bytes.EMPTY, true, 60_000));
        lab.advance(Duration.ofSeconds(5));
        assertThatThrownBy(() -> lab.apply(new Input.PressKey(Actor.ADMIN, id, Key.SUSPEND)))
                .hasMessage("command " + id + " is not on a screen");
        lab.apply(new Input.Interrupt(Actor.ADMIN, id));
        assertThat(lab.await(id)).isEqualTo(new CommandResult("d  examples  f\nf\n/etc\nonce\n", "", 130));
    }

    @Test
    void whatIsTypedBehindAnEndOfInputWaitsForTheNextReader() {
        Player player = player();
        List.of(":type sleep 5; cat; echo then; cat", ":type one", ":press ^D", ":type two", ":press ^D", ":type three")
                .forEach(player::play);
        assertThat(player.play(":wait 5").stdout())
                .isEqualTo("~ one\n~ then\n~ two\n~ (unread: three)\n~ student@kubesim:~$ \n");
    }

    @Test
    void aDirectorysNameIsNeverRunByAPrompt() {
        Player player = player();
        assertThat(player.play(":type mkdir '$(echo ran)`echo ran`'; cd \\$*").stdout())
                .isEqualTo("~ student@kubesim:~/$(echo ran)`echo ran`$ \n");
    }

    private static Player player() {
        return new Player(Simulation.restore(LAB.get()));
    }
}
