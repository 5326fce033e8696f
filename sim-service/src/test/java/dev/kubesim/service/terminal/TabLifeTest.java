package dev.kubesim.service.terminal;

import static dev.kubesim.service.testing.TabClient.PROMPT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.storage.Account;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.storage.StoredBytes;
import dev.kubesim.service.storage.StoredJson;
import dev.kubesim.service.storage.StoredTab;
import dev.kubesim.service.storage.TabStore;
import dev.kubesim.service.testing.Eventually;
import dev.kubesim.service.testing.OnBothDatabases;
import dev.kubesim.service.testing.TabClient;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** What a tab keeps, and when it goes. */
@OnBothDatabases
final class TabLifeTest {
    @Test
    void twoWindowsShareATabAndAnotherTabHasItsOwnShell() {
        TestLab lab = TestLab.create();
        try (TabClient first = TabClient.open(lab, "1");
                TabClient other = TabClient.open(lab, "2")) {
            first.run("cd /tmp; seq 3").type("echo hlf\033[D\033[D").untilEnding("student@kubesim:/tmp$ echo hlf");
            try (TabClient second = TabClient.connect(lab, "1").untilEnding("student@kubesim:/tmp$ echo hlf")) {
                second.type("a\r").untilEnding("half", "student@kubesim:/tmp$");
                assertThat(first.untilEnding("half", "student@kubesim:/tmp$").screen())
                        .isEqualTo(second.screen());
            }
            assertThat(other.run("pwd").screen()).isEqualTo(PROMPT + " pwd\n/home/student\n" + PROMPT);
            assertThat(lab.post("/exec", "command", "pwd", "terminal", "1")
                            .expect(200)
                            .string("stdout"))
                    .isEqualTo("/tmp\n");
        }
    }

    @Test
    void whatWasClearedOrRedrawnIsNotReplayed() {
        TestLab lab = TestLab.create();
        lab.setClock("paused", 1);
        try (TabClient tab = TabClient.open(lab, "1")) {
            tab.run("echo wiped").run("clear").run("printf 'kept\\a\\033[6n\\n'");
            tab.type("watch -n 1 date\r").untilShown("00:00:00");
        }
        lab.advance(3);
        try (TabClient tab = TabClient.connect(lab, "1")) {
            tab.untilShown("00:00:03").type("\003").untilEnding("kept", PROMPT + " watch -n 1 date", PROMPT);
        }
        try (TabClient tab = TabClient.open(lab, "1")) {
            assertThat(tab.received()).contains("kept").doesNotContain("wiped", "Every", "\007", "\033[6n");
        }
    }

    @Test
    void aRestoreLeavesTheScreenAndTakesTheShellBack() {
        TestLab lab = TestLab.create();
        try (TabClient tab = TabClient.open(lab, "1")) {
            tab.run("word=early");
            lab.post("/snapshots", "name", "early").expect(201);
            String id = tab.run("word=late").type("vi notes\r").note("edit").string("id");

            lab.post("/restore", "snapshot", "early").expect(200);
            assertThat(tab.note("edited").string("id")).isEqualTo(id);
            tab.untilEnding(
                    PROMPT + " vi notes",
                    "kubesim: the lab was restored; what stands above may no longer hold",
                    PROMPT);
            tab.type("\033[A").untilEnding(PROMPT + " word=early");
            tab.run("\025echo $word").untilEnding("early", PROMPT);
        }
    }

    @Test
    void aRestoreToTheMiddleOfACommandGivesItTheTabAgain() {
        TestLab lab = TestLab.create();
        try (TabClient tab = TabClient.open(lab, "1")) {
            tab.type("read word; echo got $word\r").state(state -> state.bool("running"));
            lab.post("/snapshots", "name", "reading").expect(201);
            tab.type("one\r").untilEnding("got one", PROMPT);
            lab.post("/restore", "snapshot", "reading").expect(200);
            tab.untilShown("restored").type("two\r").untilEnding("two", "got two", PROMPT);
        }
    }

    @Test
    void anEditThatEndsElsewhereGivesTheTabBack() {
        TestLab lab = TestLab.create();
        try (TabClient tab = TabClient.open(lab, "1")) {
            JsonObject edit = tab.type("vi notes; cat notes\riearly\r").note("edit");
            assertThat(edit.string("typed")).isEqualTo("iearly\r");
            assertThat(lab.post("/edits/" + edit.string("id"), "content", "by REST\n")
                            .expect(200)
                            .string("stdout"))
                    .isEqualTo("by REST\n");
            tab.untilEnding("by REST", PROMPT).note("edited");

            tab.type("vi notes\r").note("edit");
            lab.exec("pkill -9 -x vi");
            tab.note("edited");
            tab.untilEnding(PROMPT).run("echo free").untilEnding("free", PROMPT);
        }
    }

    @Test
    void aStoredTabIsChargedToItsLabUntilItIsClosed() throws IOException {
        TestLab lab = TestLab.create();
        SimulationKey key = TestService.keyOf(lab);
        TabStore store = TestService.bean(TabStore.class);
        StoredBytes stored = TestService.bean(StoredBytes.class);
        TabClient.open(lab, "1").close();
        Eventually.await("it is stored", () -> store.read(key).size() == 1);
        StoredTab tab = store.read(key).get(0);

        TestLab other = TestLab.create();
        SimulationKey otherKey = TestService.keyOf(other);
        long before = stored.of(Account.of(otherKey));
        String id = UUID.randomUUID().toString();
        for (int times = 0; times < 2; times++) {
            store.write(List.of(new TabStore.Change(otherKey, id, Optional.of(tab))));
            assertThat(stored.of(Account.of(otherKey)) - before)
                    .isEqualTo(100 + StoredJson.write(tab).length());
        }
        store.write(List.of(new TabStore.Change(otherKey, id, Optional.empty())));
        assertThat(stored.of(Account.of(otherKey))).isEqualTo(before);
    }

    @Test
    void aTabGoesWhenItIsClosedOrExitsOrItsLabIsDeleted() throws IOException {
        TestLab lab = TestLab.create();
        lab.setClock("paused", 1);
        SimulationKey key = TestService.keyOf(lab);
        TabStore store = TestService.bean(TabStore.class);
        try (TabClient closed = TabClient.open(lab, "closed");
                TabClient exited = TabClient.open(lab, "exited");
                TabClient kept = TabClient.open(lab, "kept")) {
            closed.type("cd /tmp; sleep 5; touch ~/late\r").state(state -> state.bool("running"));
            lab.client().delete(lab.path("/terminals/closed")).expect(204);
            assertThat(closed.closeCode()).isEqualTo(4410);
            assertThat(exited.type("\004").closeCode()).isEqualTo(4410);
            assertThat(exited.screen()).endsWith("exit");
            lab.client().delete(lab.path("/terminals/exited")).expect(404);
            lab.advance(10);
            try (TabClient again = TabClient.open(lab, "closed")) {
                assertThat(again.run("ls").screen()).isEqualTo(PROMPT + " ls\nexamples\n" + PROMPT);
            }
            Eventually.await("two tabs are stored", () -> store.read(key).size() == 2);

            lab.client().delete(lab.path("")).expect(204);
            assertThat(kept.closeCode()).isEqualTo(4404);
            assertThat(store.read(key)).isEmpty();
        }
    }
}
