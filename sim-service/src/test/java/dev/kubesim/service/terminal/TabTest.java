package dev.kubesim.service.terminal;

import static dev.kubesim.service.testing.TabClient.PROMPT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.storage.Packing;
import dev.kubesim.service.testing.TabClient;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

/** What is typed into a tab. {@code SameAsBashTest} has the line editor's keys. */
final class TabTest {
    private final TestLab lab = TestLab.create();

    @Test
    void theJournalHoldsLinesAndKeysLeaveTheLabAsleep() {
        try (TabClient tab = TabClient.open(lab, "1")) {
            TestService.hibernate(lab);
            for (String key : "echo wrng\033[D\033[Do\027\013ri\025echo right".split("")) {
                tab.type(key);
            }
            tab.untilEnding(PROMPT + " echo right");
            assertThat(lab.get("").string("state")).isEqualTo("hibernated");

            tab.run("").type("cat\r").state(state -> state.bool("running"));
            for (String key : "a linx\177e\r".split("")) {
                tab.type(key);
            }
            tab.untilEnding("a line", "a line").type("\004").untilEnding("a line", PROMPT);
        }
        assertThat(journal().stream()
                        .filter(input -> !(input instanceof Input.SetQuota))
                        .map(input -> input instanceof Input.StartCommand start
                                ? start.script()
                                : input instanceof Input.WriteStdin line
                                        ? line.bytes().text()
                                        : ((Input.PressKey) input).key().name()))
                .containsExactly("", "echo right", "cat", "a line\n", "END_OF_INPUT");
    }

    @Test
    void aCommandEnteredWhileAnotherRunsIsRunAfterwardsOrReadByIt() {
        lab.setClock("paused", 1);
        try (TabClient tab = TabClient.open(lab, "1")) {
            tab.type("sleep 5; read word; echo got $word\r").state(state -> state.bool("running"));
            tab.type("first\recho second\recho thi").untilEnding("first", "echo second", "echo thi");
            lab.advance(5);
            tab.untilEnding("echo thigot first", PROMPT + " echo second", "second", PROMPT + " echo thi");
        }
    }

    @Test
    void ctrlCDropsWhatWasTypedAheadAndCtrlZStopsTheJob() {
        lab.setClock("paused", 1);
        try (TabClient tab = TabClient.open(lab, "1")) {
            tab.type("sleep 5\r").state(state -> state.bool("running"));
            tab.type("touch never\r").type("\003").untilEnding("touch never", "^C", PROMPT);
            assertThat(tab.state(state -> !state.bool("running")).integer("exitCode"))
                    .isEqualTo(130);

            tab.type("sleep 6\r").state(state -> state.bool("running"));
            tab.type("\034").state(state -> state.integer("exitCode") == 131);

            tab.type("sleep 5; ls never\r").state(state -> state.bool("running"));
            tab.type("\032").untilShown("^Z\n[1]+  Stopped").untilShown("No such file");
        }
    }

    @Test
    void theShellsParserEndsAHereDocumentAndKeysActOnItsCurrentLine() {
        try (TabClient tab = TabClient.open(lab, "1")) {
            tab.run("echo earlier")
                    .type("cat <<END-1\rkept\r  END-1\rwiped\025\033[A\rEND-1\r")
                    .untilEnding("> END-1", "kept", "  END-1", "echo earlier", PROMPT);
            tab.type("echo 'open\r\003").untilEnding("> ^C", PROMPT);
            tab.run("echo !!:0").untilEnding("cat", PROMPT);
        }
    }

    @Test
    void ctrlCInAPodsShellEndsItsCommandAndNotTheShell() {
        lab.run("kubectl run box --image=busybox:1.36 -- sleep 1000000; sleep 10");
        lab.setClock("paused", 1);
        try (TabClient tab = TabClient.open(lab, "1")) {
            tab.type("kubectl exec -it box -- sh\r").untilEnding("/ #");
            tab.type("sleep 100\r").untilEnding("/ # sleep 100");
            tab.type("\003").untilEnding("^C", "/ #");
            tab.type("hostn\t\r").untilEnding("/ # hostname", "box", "/ #");
            tab.type("\033[A\033[A").untilEnding("/ # sleep 100");
            tab.type("\025\004").untilEnding(PROMPT);
        }
    }

    @Test
    void tabCompletesKubectlsWordsAndTheFileOfAnOptionOnALaterLine() {
        try (TabClient tab = TabClient.open(lab, "1")) {
            tab.type("kubectl get no\t").untilShown("kubectl get nodes");
            tab.type("node-\t\t").untilEnding("node-1  node-2  node-3", PROMPT + " kubectl get nodes node-");
            tab.type("\025kubectl create configmap notes \\\r--from-file=exa\t").untilEnding("> --from-file=examples/");
        }
    }

    @Test
    void aDatabasesPromptHasAHistoryOfItsOwn() {
        lab.run("kubectl run cache --image=redis:7; sleep 20");
        try (TabClient tab = TabClient.open(lab, "1")) {
            tab.type("kubectl exec -it cache -- redis-cli\r").untilEnding("127.0.0.1:6379>");
            tab.type("incr visits\r").untilEnding("(integer) 1", "127.0.0.1:6379>");
            tab.type("\033[A\033[A\r").untilEnding("(integer) 2", "127.0.0.1:6379>");
            tab.type("\004").untilEnding(PROMPT);
        }
    }

    @Test
    void aSecretIsNotEchoedAndAKeyIsReadAtOnce() {
        try (TabClient tab = TabClient.open(lab, "1")) {
            tab.type("read -sp 'Word: ' word; read -n1 -p 'Sure? ' key; echo; echo ${#word} $key\r")
                    .untilEnding("Word:");
            tab.type("hunter2\r").untilEnding("Word: Sure?").type("y").untilEnding("Word: Sure? y", "7 y", PROMPT);
            assertThat(tab.received()).doesNotContain("hunter2");
        }
    }

    @Test
    void aCharacterMayComeInPieces() {
        try (TabClient tab = TabClient.open(lab, "1")) {
            for (byte piece : Bytes.utf8("echo größe日本\177 | wc -c\r").toArray()) {
                tab.type(new byte[] {piece});
            }
            tab.untilEnding("11", PROMPT);
        }
    }

    @Test
    void lessPagesOnTheAlternateScreenAndComesBackAfterAReload() {
        try (TabClient tab = TabClient.open(lab, "1")) {
            tab.type("seq 200 | less\r").untilEnding("23", ":");
            tab.type(" ").untilEnding("46", ":").type("\033[Bb").untilEnding("24", ":");
            tab.type("G").untilEnding("200", "(END)").type("g").untilEnding("23", ":");
            tab.type("/^1.5$\r").untilEnding("127", ":").type("n").untilEnding("137", ":");
            tab.type("/nothing\r").untilEnding("137", "Pattern not found");
        }
        try (TabClient tab = TabClient.connect(lab, "1")) {
            tab.untilEnding("137", "Pattern not found").type("q").untilEnding(PROMPT + " seq 200 | less", PROMPT);
        }
    }

    @Test
    void lessChopsLongLinesAndIgnoresCaseWhenAskedTo() {
        String digits = "0123456789";
        try (TabClient tab = TabClient.open(lab, "1")) {
            tab.run("(echo Top; seq 50; printf '" + digits + "%.0s' $(seq 10); echo end) > f");
            tab.type("less -Si f\rG").untilEnding("50", digits.repeat(8).substring(0, 79) + ">", "(END)");
            tab.type("\033[C").untilEnding(digits.repeat(6) + "end", "(END)");
            tab.type("\033[D?TOP\r").untilEnding("Pattern not found (END)");
            tab.type("?top\r").untilEnding("22", ":").type("q").untilEnding(PROMPT);
        }
    }

    @Test
    void ctrlCStopsALoopThatLetsNoTimePassAndThatReplays() {
        lab.setClock("paused", 1);
        try (TabClient tab = TabClient.open(lab, "1")) {
            tab.type("while :; do echo round $((++n)) | tee last; kubectl get clusterroles -o yaml >/dev/null; done\r");
            tab.untilShown("round ").type("\003").untilEnding(PROMPT);
            tab.run("echo $?").untilEnding("130", PROMPT);
        }
        assertThat(journal()).anyMatch(Input.PressKey.class::isInstance);
        TestLab replayed = lab.fork(TestService.uniqueName(), JsonObject.of("atEvent", lab.lastEventId()));
        assertThat(replayed.run("cat last")).isEqualTo(lab.run("cat last"));
    }

    @Test
    void ctrlCAtThePromptIsTheLastStatus() {
        try (TabClient tab = TabClient.open(lab, "1")) {
            tab.type("half\003").untilEnding(PROMPT + " half^C", PROMPT);
            tab.run("echo $?").untilEnding("130", PROMPT).run("echo $?").untilEnding("0", PROMPT);
        }
    }

    @Test
    void aJobPrintsAtThePrompt() {
        try (TabClient tab = TabClient.open(lab, "1")) {
            tab.run("(sleep 5; echo later) &");
            lab.advance(5);
            tab.untilEnding(PROMPT + " later").type("\r").untilShown("[1]+  Done");
        }
    }

    @Test
    void aCommandThatNeverEndsStopsDrawingOnTheClock() {
        try (TabClient tab = TabClient.open(lab, "1")) {
            tab.type("sleep 900; echo woke\r").untilShown("press Enter for more");
            assertThat(lab.get("").object("clock").string("now")).startsWith("2026-01-01T00:10:");
            tab.type("\r").untilEnding("woke", PROMPT);
        }
    }

    @Test
    void aButtonsLineRunsAtTheTabsOwnPromptAndKeepsWhatWasHalfTyped() {
        try (TabClient tab = TabClient.connect(lab, "1")) {
            tab.send("type", "run", "line", "echo at once").untilEnding("at once", PROMPT);
            tab.type("echo half").send("type", "run", "line", "cat").state(state -> state.bool("running"));
            assertThat(tab.send("type", "run", "line", "echo never")
                            .note("error")
                            .integer("status"))
                    .isEqualTo(409);
            assertThat(lab.get("/terminals").objects("items"))
                    .containsExactly(JsonObject.of("name", "1", "running", true, "command", "cat"));
            tab.type("\004").untilEnding(PROMPT + " cat", PROMPT + " echo half");
        }
    }

    @Test
    void anEditIsSavedOfferedAgainAndLeftWithoutSaving() {
        String id;
        try (TabClient tab = TabClient.open(lab, "1")) {
            id = tab.type("vi notes; cat notes\r").note("edit").string("id");
            tab.send("type", "save", "id", id, "content", "saved\n").note("saved");
            JsonObject refusal = tab.send("type", "save", "id", id, "fileName", "/nowhere/notes", "content", "")
                    .note("error");
            assertThat(refusal.string("id")).isEqualTo(id);
            assertThat(tab.send("type", "read", "id", id, "fileName", "notes")
                            .note("file")
                            .string("content"))
                    .isEqualTo("saved\n");
        }
        TestService.hibernate(lab);
        try (TabClient tab = TabClient.connect(lab, "1");
                TabClient other = TabClient.connect(lab, "1")) {
            JsonObject edit = tab.note("edit");
            assertThat(List.of(edit.string("id"), edit.string("content"))).containsExactly(id, "saved\n");
            other.note("edit");
            tab.type("echo ahead\r").send("type", "edit", "id", id);
            assertThat(other.note("edited").string("id")).isEqualTo(id);
            other.untilEnding("saved", PROMPT + " echo ahead", "ahead", PROMPT);

            id = tab.type("vi notes; cat notes\r").note("edit").string("id");
            tab.send("type", "edit", "id", id, "content", "written\n").untilEnding("written", PROMPT);
            tab.type("vi notes\r").note("edit");
            tab.type("\003").untilEnding(PROMPT + " vi notes", PROMPT);
        }
    }

    private List<Input<?>> journal() {
        return TestService.bean(JdbcClient.class)
                .sql("SELECT input FROM journal WHERE simulation_id = ? ORDER BY steps")
                .param(TestService.keyOf(lab).id())
                .<Input<?>>query((row, number) -> Input.decode(Packing.unpack(row.getBytes("input"))))
                .list();
    }
}
