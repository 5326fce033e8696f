package dev.kubesim.service.kubeapi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.service.testing.RealTool;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import dev.kubesim.service.testing.Tmux;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real kubectl on a pseudo-terminal. */
final class InteractiveKubectlTest {
    private final TestLab lab = TestLab.create();

    @TempDir
    Path home;

    private RealTool kubectl;

    @BeforeEach
    void runClock() throws IOException {
        kubectl = RealTool.of(RealTool.find("kubectl"), lab, home);
        lab.setClock("running", 20);
    }

    @Test
    void execKnowsItsWindowPagesOutlastsHibernationAndGivesANoticeForAnEditor() throws IOException {
        lab.run("kubectl run box --image=busybox:1.36 -- sleep infinity; kubectl wait --for=condition=Ready pod/box");
        try (Tmux terminal = start("exec", "-it", "box", "--", "sh", "-c", "stty size; sh")) {
            terminal.untilPrinted("20 70\r\n");
            enter(terminal, "vi notes", "kubesim: ");
            enter(terminal, "seq 100 | less", "19");
            terminal.type("Gq");
            terminal.untilPrinted("\033[?1049l");
            TestService.hibernate(lab);
            enter(terminal, "echo $((6 * 7))", "42");
            enter(terminal, "exit 3", "command terminated with exit code 3");
        }
        try (Tmux terminal = start("exec", "-it", "box", "--", "bash")) {
            terminal.untilPrinted("error: Internal error occurred");
            terminal.untilPrinted("executable file not found");
        }
    }

    @Test
    void runRemovesItsPodAtTheEnd() throws IOException {
        try (Tmux terminal = start("run", "-it", "--rm", "once", "--image=busybox:1.36", "--restart=Never")) {
            terminal.untilPrinted("If you don't see a command prompt");
            enter(terminal, "", "/ # ");
            enter(terminal, "cho $HOSTNAME\001e", "once\r\n");
            terminal.type("\004");
            terminal.untilPrinted("pod \"once\" deleted");
        }
    }

    @Test
    void aContainersShellOutlivesOneWhoAttaches() throws IOException {
        lab.run("kubectl run box --image=debian:12 --overrides='{\"spec\": {\"containers\": [{\"name\": \"box\","
                + " \"image\": \"debian:12\", \"stdin\": true, \"tty\": true}]}}';"
                + " kubectl wait --for=condition=Ready pod/box");
        try (Tmux terminal = start("attach", "-it", "box")) {
            terminal.untilPrinted("If you don't see a command prompt");
            enter(terminal, "word=kept; echo $word!", "kept!");
        }
        try (Tmux terminal = start("attach", "-it", "box")) {
            terminal.untilPrinted("If you don't see a command prompt");
            enter(terminal, "\033[A; echo $word-$word", "kept-kept");
        }
    }

    @Test
    void debugOpensAShellBesideTheTarget() throws IOException {
        lab.run("kubectl run web --image=nginx:1.27; kubectl wait --for=condition=Ready pod/web");
        try (Tmux terminal =
                start("debug", "-it", "web", "--image=busybox:1.36", "--target=web", "--profile=general")) {
            terminal.untilPrinted("If you don't see a command prompt");
            enter(terminal, "ps; echo $((1 + 1))nd; sleep 100000", "2nd");
            assertThat(terminal.screen()).contains("nginx: master");
            terminal.type("\003");
            enter(terminal, "echo $?", "130");
        }
    }

    private Tmux start(String... arguments) throws IOException {
        return new Tmux(kubectl.command(arguments), home.resolve("tmux-" + System.nanoTime()), 70, 20);
    }

    private static void enter(Tmux terminal, String keys, String expected) throws IOException {
        terminal.type(keys + "\r");
        terminal.untilPrinted(expected);
    }
}
