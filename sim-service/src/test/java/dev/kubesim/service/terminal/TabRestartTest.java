package dev.kubesim.service.terminal;

import static dev.kubesim.service.testing.TabClient.PROMPT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.service.testing.Replica;
import dev.kubesim.service.testing.TabClient;
import dev.kubesim.service.testing.TestLab;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The service is stopped. {@code RestartTest} kills it. */
final class TabRestartTest {
    @Test
    void everythingOutlastsARestartAndACommandPrintsOnWithNobodyLooking(@TempDir Path data) {
        String editId;
        try (Replica service = new Replica(data)) {
            TestLab lab = TestLab.create(service.admin(), TestLab.request("lab"));
            lab.run("kubectl run box --image=debian:12 -- sleep infinity; sleep 10");
            lab.setClock("paused", 1);
            try (TabClient typing = TabClient.open(lab, "typing");
                    TabClient running = TabClient.open(lab, "running");
                    TabClient editing = TabClient.open(lab, "editing");
                    TabClient inPod = TabClient.open(lab, "pod")) {
                typing.run("echo earlier")
                        .type("cat <<END\rfirst\rsecnd\033[D\033[D")
                        .untilEnding("> secnd");
                running.type("echo before; sleep 100; echo after\r").untilEnding("before");
                running.type("echo ahead\r").untilEnding("echo ahead");
                editId = editing.type("vi notes\r").note("edit").string("id");
                inPod.type("kubectl exec -it box -- bash\r").untilEnding("root@box:/#");
                inPod.type("hostname\r")
                        .untilEnding("box", "root@box:/#")
                        .type("echo ha")
                        .untilShown("echo ha");

                service.stop();
                assertThat(typing.closeCode()).isEqualTo(4503);
            }
        }
        try (Replica service = new Replica(data)) {
            TestLab lab = new TestLab(service.admin(), "lab");
            lab.advance(100);
            assertThat(lab.get("/terminals").objects("items"))
                    .extracting(tab -> tab.string("name"))
                    .containsExactly("typing", "running", "editing", "pod");
            try (TabClient typing = TabClient.connect(lab, "typing");
                    TabClient running = TabClient.connect(lab, "running");
                    TabClient editing = TabClient.connect(lab, "editing");
                    TabClient inPod = TabClient.connect(lab, "pod")) {
                typing.untilEnding("earlier", PROMPT + " cat <<END", "> first", "> secnd");
                typing.type("o\rEND\r").untilEnding("first", "second", PROMPT);
                typing.type("\022earl\r").untilEnding(PROMPT + " echo earlier", "earlier", PROMPT);
                running.untilEnding("before", "echo ahead", "after", PROMPT + " echo ahead", "ahead", PROMPT);
                assertThat(editing.note("edit").string("id")).isEqualTo(editId);
                inPod.untilEnding("box", "root@box:/# echo ha").type("lf\r\033[A\033[A");
                inPod.untilEnding("half", "root@box:/# hostname");
            }
        }
    }
}
