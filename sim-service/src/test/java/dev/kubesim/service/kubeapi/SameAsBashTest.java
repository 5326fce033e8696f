package dev.kubesim.service.kubeapi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.collect.ImmutableMap;
import com.google.common.io.Resources;
import dev.kubesim.service.readline.Keys;
import dev.kubesim.service.testing.RealTool;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.Tmux;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Types the sequences of {@code keystrokes.txt} into this machine's bash, and into a Pod's through the real {@code kubectl exec
 * -it}, each on a pseudo-terminal. Both screens must end up the same, with the cursor in the same place.
 */
final class SameAsBashTest {
    private static final int COLUMNS = 50;
    private static final int ROWS = 16;

    /** Both shells turn bracketed paste on before a prompt. After Ctrl-C, bash also turns it on and straight off again. */
    private static final Pattern READS = Pattern.compile("\\e\\[\\?2004h(?=[^\\e]|\\e[^\\[]|\\e\\[[^?])");

    /** Typed after each sequence. Once it shows, all that came before it has been acted on. */
    private static final String LAST_KEY = "§";

    private static final String SET_UP = "PS1='$ '; mkdir -p work/apps/web work/many work/crowd; cd work;"
            + " touch alpha.yaml alpine.txt beta.yaml 'my notes' apps/web/index.html many/file-{1..30} crowd/{100..220}-is-long";

    private static final Pattern STEP = Pattern.compile("<([A-Z][a-z]+|[CM]-[^ >]+|M->)(?: ([^>]*))?>");
    private static final ImmutableMap<String, String> KEYS = ImmutableMap.<String, String>builder()
            .putAll(Map.of("Up", "\033[A", "Down", "\033[B", "Right", "\033[C", "Left", "\033[D"))
            .putAll(Map.of("Home", "\033[H", "End", "\033[F", "Delete", "\033[3~", "Backspace", "\177"))
            .putAll(Map.of("C-Right", "\033[1;5C", "C-Left", "\033[1;5D", "M-Backspace", "\033\177"))
            .putAll(Map.of("Tab", "\t", "Escape", "\033", "Return", "\r", "Paste", "\033[200~", "Pasted", "\033[201~"))
            .buildOrThrow();

    @TempDir
    Path home;

    private RealTool kubectl;
    private List<Tmux> shells = List.of();
    private int started;

    @TestFactory
    Stream<DynamicTest> theSameKeysGiveTheSameScreen() throws IOException {
        RealTool.find("tmux");
        TestLab lab = TestLab.create();
        kubectl = RealTool.of(RealTool.find("kubectl"), lab, home);
        lab.run("kubectl run box --image=debian:12 -- sleep infinity; kubectl wait --for=condition=Ready pod/box");
        lab.setClock("running", 1);
        Pattern chosen = Pattern.compile(System.getProperty("keystrokes", ""));
        return Stream.of(Resources.toString(Resources.getResource("keystrokes.txt"), UTF_8)
                        .split("\n## "))
                .skip(1)
                .map(sequence -> sequence.strip().split("\n", 2))
                .filter(sequence -> chosen.matcher(sequence[0]).find())
                .map(sequence -> dynamicTest(sequence[0], () -> compare(sequence[1].replace("\n", ""))));
    }

    @AfterEach
    void hangUp() throws IOException {
        for (Tmux shell : shells) {
            shell.close();
        }
        shells = List.of();
    }

    private void compare(String sequence) throws IOException {
        try {
            if (shells.isEmpty()) {
                start();
            }
            for (Tmux shell : shells) {
                play("history -c; printf '\\033[H\\033[2J'<Enter>" + sequence + LAST_KEY, shell);
            }
            String real = shells.get(0).screenOnce(screen -> screen.contains(LAST_KEY));
            assertThat(real).contains(LAST_KEY);
            assertThat(shells.get(1).screenOnce(real::equals)).isEqualTo(real);
            for (Tmux shell : shells) {
                play("<Size " + COLUMNS + " " + ROWS + "><C-e><C-u>over<Until over><C-c><Prompt>", shell);
            }
        } catch (AssertionError failure) {
            hangUp();
            throw failure;
        }
    }

    private void start() throws IOException {
        Path folder = Files.createDirectory(home.resolve("run-" + ++started));
        RealTool bash = new RealTool(RealTool.find("bash"), folder);
        ProcessBuilder real = bash.command("--norc", "--noprofile");
        real.environment().putAll(Map.of("PATH", "/usr/bin:/bin", "INPUTRC", "/dev/null", "HISTFILE", ""));
        shells = List.of(
                new Tmux(real, folder.resolve("real"), COLUMNS, ROWS),
                new Tmux(kubectl.command("exec", "-it", "box", "--", "bash"), folder.resolve("ours"), COLUMNS, ROWS));
        for (Tmux shell : shells) {
            play("<Prompt>" + SET_UP + "<Enter>", shell);
        }
    }

    /** Keys with no wait between them go at once, as they do over a slow connection. */
    private static void play(String sequence, Tmux shell) throws IOException {
        StringBuilder keys = new StringBuilder();
        int done = 0;
        for (Matcher step = STEP.matcher(sequence); step.find(); done = step.end()) {
            keys.append(sequence, done, step.start());
            String name = step.group(1);
            if (name.equals("C-c")) {
                shell.untilAsleep();
            }
            if (KEYS.containsKey(name) || name.charAt(1) == '-') {
                keys.append(keyOf(name));
                continue;
            }
            shell.type(keys + (name.equals("Enter") ? "\r" : ""));
            keys.setLength(0);
            switch (name) {
                case "Enter", "Prompt" -> shell.untilPrinted(READS);
                case "Until" -> shell.untilPrinted(step.group(2).translateEscapes());
                case "Size" ->
                    shell.resize(
                            Integer.parseInt(step.group(2).split(" ", 2)[0]),
                            Integer.parseInt(step.group(2).split(" ", 2)[1]));
                default -> throw new IllegalArgumentException(step.group());
            }
        }
        shell.type(keys + sequence.substring(done));
    }

    private static String keyOf(String name) {
        if (KEYS.containsKey(name)) {
            return KEYS.get(name);
        }
        return name.startsWith("C-") ? Keys.control(name.charAt(2)) : Keys.ESCAPE + name.substring(2);
    }
}
