package dev.kubesim.service.kubeapi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.cluster.CommandResult;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.testing.RealTool;
import dev.kubesim.service.testing.TestLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real kubectl's cp. */
final class RealCopyTest {
    private final TestLab lab = TestLab.create();

    @TempDir
    Path home;

    private RealTool kubectl;

    @BeforeEach
    void startContainers() throws IOException {
        kubectl = RealTool.of(RealTool.find("kubectl"), lab, home);
        lab.run("""
                kubectl run both --image=none --overrides='{"spec": {"containers": [
                  {"name": "bare", "image": "registry.k8s.io/pause:3.10"},
                  {"name": "busybox", "image": "busybox:1.37", "args": ["sleep", "1d"]},
                  {"name": "debian", "image": "debian:13", "args": ["sleep", "1d"]}]}}'
                sleep 60""");
    }

    @ParameterizedTest
    @CsvSource({"busybox, 10500000, --retries=0", "debian, 600000, --retries=2"})
    void aFolderGoesBothWaysUnchanged(String container, int bytes, String retries) throws Exception {
        Path sent = Folders.make(home.resolve("sent"), bytes);

        kubectl.run("cp sent both:/tmp -c " + container);
        kubectl.run("cp both:/tmp/sent back -c " + container + " " + retries);

        assertThat(Folders.contentOf(home.resolve("back"))).isEqualTo(Folders.contentOf(sent));
    }

    /** The names are made in the container, since this JVM's locale may have no such letters. */
    @Test
    void namesInOtherLettersComeBackAsTheyWere() throws Exception {
        String name = "größe 日本語 ".repeat(10).strip();
        lab.run("kubectl exec both -c debian -- sh -c 'mkdir /tmp/names; echo hello > \"/tmp/names/" + name + "\"'");

        kubectl.run("cp both:/tmp/names names -c debian");
        kubectl.run("cp names both:/tmp/again -c busybox --no-preserve");

        assertThat(lab.run("kubectl exec both -c busybox -- sh -c 'cd /tmp/again; ls; cat *; stat -c %u *'"))
                .isEqualTo(name + "\nhello\n0\n");
        RealTool remover = new RealTool(RealTool.find("rm"), home);
        remover.run("-r names");
    }

    @Test
    void theBuiltInKubectlFailsInTheSameWords() throws Exception {
        Files.writeString(home.resolve("note"), "text\n");
        lab.run("echo text > note");
        for (String arguments : new String[] {
            "cp note both:/absent/note -c busybox",
            "cp note both:/absent/note -c debian",
            "cp note both:/proc/note -c debian",
            "cp note both:/tmp -c bare",
            "cp both:/pause pause -c bare",
            "cp both:/pause pause -c bare --retries=1",
            "cp both:/etc/hostname . -c busybox"
        }) {
            CommandResult real = kubectl.attempt("", arguments.split(" "));
            JsonObject builtIn = lab.exec("kubectl " + arguments);
            assertThat(real.exitCode()).as(arguments).isNotZero().isEqualTo(builtIn.integer("exitCode"));
            assertThat(steady(builtIn.string("stderr"))).as(arguments).isEqualTo(steady(real.stderr()));
        }
    }

    @Test
    void aFileThatIsTooLargeIsRefusedAtItsHeader() throws Exception {
        Files.write(home.resolve("large"), new byte[17 << 20]);

        assertThat(steady(kubectl.attempt("", "cp", "large", "both:/tmp", "-c", "debian")
                        .stderr()))
                .isEqualTo("""
                        kubesim: tar: large: a file of more than 16 MiB is not simulated
                        command terminated with exit code 2
                        """);
    }

    /** kubectl logs a line of its own if it was still sending when tar ended. */
    private static String steady(String text) {
        return text.replaceAll("\\p{XDigit}{64}", "ID").replaceAll("(?m)^E\\d{4} .*\n", "");
    }
}
