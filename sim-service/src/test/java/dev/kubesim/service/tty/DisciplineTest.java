package dev.kubesim.service.tty;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.shell.process.Key;
import dev.kubesim.engine.shell.process.Reading;
import dev.kubesim.engine.shell.process.Window;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.testing.Emulator;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class DisciplineTest {
    private static final int SEEDS = Integer.getInteger("keys.seeds", 150);
    private static final List<String> KEYS = List.of(
            ("a|b| |word |some-longer/path.yaml |é|\177|\177|\001|\005|\002|\006|\004|\013|\025|\027|\031|\024|\037|\014|\t|\t|\r|\r|\003"
                            + "|\022|\023|\007|\026\t|\026\001|\033[A|\033[A|\033[B|\033[3~|\033[1;5D|\033b|\033f|\033d|\033\177|\033y|\033.|\033t"
                            + "|\033u|\033c|\033r|\0333|\033#|\033\\|\033<|\033?|\033[99~|\033[200~one\r\ttwo\033[201~")
                    .split("\\|"));

    /** A shell that answers each line with its length. */
    private static final class Shell implements Foreground {
        final List<String> history = new ArrayList<>();
        final Screen screen;
        final Discipline discipline;

        Shell(Window window) {
            screen = new Screen(window);
            discipline = new Discipline(screen, this);
            prompt("");
        }

        void type(Bytes bytes) {
            discipline.type(bytes);
            while (discipline.step()) {}
            discipline.draw();
        }

        @Override
        public void enter(String line) {
            history.add(line);
            prompt(line.length() + "\n");
        }

        @Override
        public void write(String text) {}

        @Override
        public void press(Key key) {
            prompt("\n");
        }

        @Override
        public void complete(String beforePoint) {
            discipline.complete(beforePoint.endsWith("a") ? List.of("alpha") : List.of("word", "words/", "worn"));
        }

        String sent() {
            ByteArrayOutputStream sent = new ByteArrayOutputStream();
            while (sent.size() < screen.backlog.end()) {
                sent.writeBytes(screen.backlog.read(sent.size()));
            }
            return sent.toString(UTF_8);
        }

        private void prompt(String output) {
            discipline.output(Bytes.utf8(output + "\033[1msh\033[m$ "));
            discipline.read(Reading.prompt("bash", "\033[1msh\033[m$ ", false), List.copyOf(history));
        }
    }

    @Test
    void aReplayShowsWhatWasDrawnKeyByKey() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            Window window = new Window(10 + random.nextInt(30), 200);
            Shell shell = new Shell(window);
            List<String> keys = keys(random);
            keys.forEach(key -> shell.type(Bytes.utf8(key)));
            String replay = shell.screen.scrollback.text() + shell.discipline.drawing();
            // The mark shows where the cursor is.
            assertThat(Emulator.screenAfter(shell.sent() + "#", window.columns(), window.rows()))
                    .as("seed %s", seed)
                    .isEqualTo(Emulator.screenAfter(replay + "#", window.columns(), window.rows()));
        }
    }

    @Test
    void theLinesAreTheSameHoweverTheBytesArrive() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            // Ctrl-C drops what waits, and Escape by itself ends a search.
            List<String> keys = keys(random).stream()
                    .filter(key -> !List.of("\003", "\022", "\023").contains(key))
                    .toList();
            Bytes bytes = Bytes.utf8(String.join("", keys) + "\r");
            Shell atOnce = new Shell(Window.USUAL);
            Shell inPieces = new Shell(Window.USUAL);
            atOnce.type(bytes);
            IntStream.range(0, bytes.size()).forEach(index -> inPieces.type(bytes.slice(index, index + 1)));
            assertThat(inPieces.history).as("seed %s", seed).isNotEmpty().isEqualTo(atOnce.history);
        }
    }

    @Test
    void noBytesInAnyModeOrWindowLeaveTheTerminalStuck() {
        List<Reading> readings = List.of(
                Reading.LINES,
                Reading.KEYS,
                Reading.SECRET,
                Reading.prompt("bash", "", true),
                Reading.pager("less", "a\033b", "one\r\n\t\033[31mtwo\033[m 日本語😀\033[\n\n".repeat(9) + "last"),
                Reading.pager("less -i -S", "", "\t日本語 \033[31mwide\033[m ".repeat(30) + "\nshort\n"),
                Reading.pager("less", "", ""),
                Reading.pager("more", "name", "line\n".repeat(30)));
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            Shell shell = new Shell(Window.USUAL);
            for (int round = 0; round < 20; round++) {
                byte[] noise = new byte[20];
                random.nextBytes(noise);
                shell.discipline.resize(new Window(1 + random.nextInt(12), 1 + random.nextInt(5)));
                shell.discipline.read(readings.get(random.nextInt(readings.size())), List.of("😀 earlier"));
                shell.type(Bytes.copyOf(noise)
                        .plus(Bytes.utf8("😀日" + String.join("", keys(random).subList(0, 8)))));
                shell.screen.output(Bytes.copyOf(noise));
            }
            shell.press(Key.INTERRUPT);
            shell.type(Bytes.utf8("\003"));
            shell.type(Bytes.utf8("works\r"));
            assertThat(shell.history).as("seed %s", seed).endsWith("works");
        }
    }

    private static List<String> keys(Random random) {
        return random.ints(60, 0, KEYS.size()).mapToObj(KEYS::get).toList();
    }
}
