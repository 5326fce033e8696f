package dev.kubesim.engine.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.shell.files.User;
import dev.kubesim.engine.shell.process.UserlandSpec;
import dev.kubesim.engine.shell.terminal.CommandRequest;
import dev.kubesim.engine.shell.terminal.Login;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class LoginTest {
    private static final Login ROOT = new Login("other", "root", User.ROOT, "/opt");

    private final Bench bench = new Bench(true);

    @BeforeEach
    void openATerminalElsewhere() {
        bench.shell
                .userlands()
                .create("other", new UserlandSpec(UserlandSpec.Kind.INTERACTIVE, "far", "terminal", List.of(), false));
        bench.terminals().open("second", ROOT);
    }

    private String inSecond(String script) {
        return bench.finish(bench.terminals().start(new CommandRequest("second", script, Bytes.EMPTY, false, 60_000)))
                .stdout();
    }

    @Test
    void aTerminalRunsWhereItIsLoggedInAndAsThatUser() {
        assertThat(inSecond("touch mine; echo $(hostname) $(id -u) $USER $PWD")).isEqualTo("far 0 root /opt\n");
        assertThat(bench.terminals().prompt("second")).isEqualTo("root@far:~# ");
        assertThat(bench.terminals().shells().complete("second", "cat ~/mi")).containsExactly("~/mine");
        assertThat(bench.run("hostname; ls /opt").stdout()).isEqualTo("kubesim\n");
    }

    @Test
    void itReadsItsOwnProfileOnce() {
        bench.terminals().home().write(".bashrc", Bytes.utf8("echo student"));
        bench.shell.userlands().files("other", User.ROOT).write("/opt/.bashrc", Bytes.utf8("echo root"));
        assertThat(inSecond("true") + inSecond("true")).isEqualTo("root\n");
    }

    @Test
    void jobsWithOnePidInTwoUserlandsKeepTheirOwnExitCodes() {
        String pid = bench.run("(sleep 1; exit 3) & echo $!").stdout();
        assertThat(inSecond("(sleep 1; exit 4) & echo $!")).isEqualTo(pid);
        bench.advance(2000);
        assertThat(bench.run("wait $!; echo $?").stdout() + inSecond("wait $!; echo $?"))
                .isEqualTo("3\n4\n");
    }
}
