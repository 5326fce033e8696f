package dev.kubesim.service.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.EventSource;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.util.List;
import org.junit.jupiter.api.Test;

final class TerminalTest {
    private final TestLab lab = TestLab.create();
    private final Client client = lab.client();

    @Test
    void aCommandThatFailsIsStillAnAnswer() {
        JsonObject result = lab.post("/exec", "command", "cat; echo oops >&2; (exit 3)", "stdin", "fed\n")
                .expect(200);

        assertThat(result.without("prompt").without("now"))
                .isEqualTo(JsonObject.of("stdout", "fed\n", "stderr", "oops\n", "exitCode", 3));
    }

    @Test
    void eachTerminalKeepsItsOwnDirectoryAndVariables() {
        lab.post("/exec", "terminal", "left", "command", "cd /tmp; SIDE=left").expect(200);
        TestService.hibernate(lab);

        assertThat(lab.post("/exec", "terminal", "left", "command", "echo $SIDE $PWD")
                        .expect(200)
                        .string("stdout"))
                .isEqualTo("left /tmp\n");
        assertThat(lab.run("echo \"[$SIDE]\"")).isEqualTo("[]\n");
    }

    @Test
    void aStreamedCommandWaitsForTypingAndCanBeAttachedAgain() {
        String id;
        String lastFrame;
        try (EventSource stream = lab.execStream("echo who; read name; echo hello $name")) {
            id = stream.next().data().string("id");
            lastFrame = stream.next().id();
        }

        try (EventSource again =
                client.stream("GET", lab.path("/commands/" + id + "/stream"), "", "Last-Event-ID", lastFrame)) {
            lab.post("/commands/" + id + "/stdin", "text", "Zoë\n").expect(204);

            List<EventSource.Frame> frames = again.rest();
            assertThat(frames).extracting(EventSource.Frame::event).containsExactly("started", "stdout", "exit");
            assertThat(frames.get(1).data().string("text")).isEqualTo("hello Zoë\n");
            assertThat(frames.get(2).data().string("now")).isEqualTo(TestLab.START);
        }
    }

    @Test
    void anInterruptEndsACommand() {
        lab.setClock("paused", 1);
        try (EventSource stream = lab.execStream("sleep 100")) {
            String command = lab.path("/commands/" + stream.next().data().string("id"));
            client.delete(command).expect(204);

            assertThat(Iterables.getLast(stream.rest()).data().integer("exitCode"))
                    .isEqualTo(130);
            client.delete(command).expect(404);
        }
    }

    @Test
    void aCommandThatNobodyAttendsIsInterruptedAndAnAttendedOneIsNot() {
        lab.setClock("paused", 1);
        try (EventSource events = lab.follow("type=command");
                EventSource attended = client.stream(
                        "POST", lab.path("/exec/stream"), JsonObject.of("command", "sleep 100", "terminal", "other"))) {
            try (EventSource left = lab.execStream("sleep 50")) {
                left.next();
            }

            assertThat(events.next().data().object("data").integer("exitCode")).isEqualTo(130);
            lab.advance(100);
            assertThat(Iterables.getLast(attended.rest()).data().integer("exitCode"))
                    .isZero();
        }
    }

    @Test
    void anEditIsHandedOutAndFinished() {
        lab.run("kubectl create configmap settings --from-literal=colour=red");

        JsonObject edit = lab.exec("kubectl edit configmap settings").object("edit");
        JsonObject finished = lab.post(
                        "/edits/" + edit.string("id"),
                        "content",
                        edit.string("content").replace("colour: red", "colour: blue"))
                .expect(200);

        assertThat(finished.string("stdout")).isEqualTo("configmap/settings edited\n");
        assertThat(lab.run("kubectl get configmap settings -o jsonpath={.data.colour}"))
                .isEqualTo("blue");
        lab.post("/edits/" + edit.string("id"), "content", "").expect(404);
    }

    @Test
    void aFolderIsListedInPagesThatOutliveTheirCursor() {
        lab.run("mkdir -p d/b; cd d; echo four > a; ln -s b c; ln -s nowhere e");
        JsonObject first = client.get(lab.path("/folders?path=d&limit=2")).expect(200);
        lab.run("rmdir ~/d/b; mkdir ~/d/b2; ln -sfn b2 ~/d/c");
        JsonObject rest = client.get(lab.path("/folders?path=d&after=" + first.string("next")))
                .expect(200);

        assertThat(Iterables.concat(first.objects("items"), rest.objects("items")))
                .map(item -> item.string("name") + (item.bool("folder") ? "/" : "") + (item.bool("link") ? "@" : ""))
                .containsExactly("a", "b/", "b2/", "c/@", "e@");
        assertThat(first.objects("items").get(0).get("bytes")).hasToString("5");
        client.get(lab.path("/folders?path=missing")).expect(404);
        client.get(lab.path("/folders?path=d/a")).expect(400);
    }

    @Test
    void aRefusedFileLeavesNoFolderBehind() {
        String digest = lab.digest();
        client.send("PUT", lab.path("/files?path=new/folder/" + "n".repeat(256)), Bytes.utf8("text"))
                .expect(400);

        assertThat(lab.digest()).isEqualTo(digest);
        client.get(lab.path("/folders?path=new")).expect(404);
    }

    @Test
    void filesKeepEveryByteWhateverTheirContentType() {
        String path = lab.path("/files?path=new/folder/file");
        for (Bytes content : List.of(
                Bytes.copyOf(new byte[] {0, -1, -2, '\r', '\n'}), Bytes.EMPTY, Bytes.utf8("a=b&c".repeat(200_000)))) {
            client.send("PUT", path, content, "Content-Type", "application/x-www-form-urlencoded")
                    .expect(204);

            assertThat(client.get(path).body()).isEqualTo(content);
            assertThat(lab.run("wc -c < ~/new/folder/file").strip()).isEqualTo(Integer.toString(content.size()));
        }
        client.delete(path).expect(204);
        client.get(path).expect(404);
    }

    @Test
    void longOutputComesWhole() {
        assertThat(lab.run("seq 100000").lines()).hasSize(100_000).endsWith("100000");
    }

    @Test
    void completesLiveNames() {
        assertThat(lab.post("/complete", "line", "kubectl describe node no")
                        .expect(200)
                        .strings("completions"))
                .containsExactly("node-1", "node-2", "node-3");
    }
}
