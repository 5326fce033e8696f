package dev.kubesim.service.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.kubesim.service.testing.EventSource;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class ResumingTest {
    private final TestLab lab = TestLab.create();
    private String command = "";

    @BeforeEach
    void pause() {
        lab.setClock("paused", 1);
    }

    /** Gives the cursor after the first output. */
    private String begin(String script) {
        try (EventSource stream = lab.execStream(script)) {
            command = lab.path("/commands/" + stream.next().data().string("id") + "/stream");
            return stream.next().id();
        }
    }

    private EventSource resume(String cursor) {
        return lab.client().stream("GET", command, "", "Last-Event-ID", cursor);
    }

    private static String rest(EventSource stream) {
        List<EventSource.Frame> frames = stream.rest();
        return frames.stream().map(frame -> frame.data().string("text")).collect(Collectors.joining())
                + Iterables.getLast(frames).data().get("exitCode");
    }

    @Test
    void afterAWakeEachReaderGetsAllThatFollowsItsCursorOrIsToldAndDoesNotSucceed() {
        String early = begin("echo one; sleep 1; echo two; sleep 1; echo three; sleep 1; echo four");
        lab.advance(1);
        String late;
        try (EventSource stream = resume(early)) {
            late = Iterables.getLast(stream.until(frame -> frame.event().equals("stdout")))
                    .id();
        }
        TestService.hibernate(lab);
        lab.advance(1);

        try (EventSource upToDate = resume(late);
                EventSource second = resume(late);
                EventSource behind = resume(early)) {
            lab.advance(1);
            assertThat(rest(upToDate)).isEqualTo("three\nfour\n0");
            assertThat(rest(second)).isEqualTo("three\nfour\n0");
            assertThat(rest(behind))
                    .startsWith("kubesim: 4 bytes of output are lost")
                    .endsWith("three\nfour\n255");
        }
    }

    @Test
    void anOpenStreamGoesOnThroughHibernation() {
        try (EventSource stream = resume(begin("echo one; sleep 1; echo two"))) {
            TestService.hibernate(lab);
            lab.advance(1);
            assertThat(rest(stream)).isEqualTo("two\n0");
        }
    }

    @Test
    void aCursorNeverFallsWithinACharacter() {
        String cursor = begin("printf 'a\\342\\202'; sleep 1; printf ! >&2; printf '\\254'");
        lab.advance(1);

        try (EventSource stream = resume(cursor)) {
            assertThat(rest(stream)).isEqualTo("!€0");
        }
    }

    @Test
    void aHeartbeatHasTheCursor() {
        String cursor = begin("echo one; sleep 1");
        try (EventSource stream = resume(cursor)) {
            assertThat(stream.nextHeartbeat()).isEqualTo(cursor);
        }
    }

    @Test
    void aCursorFromBeforeARestoreDoesNotSkipIntoAnotherCommand() {
        lab.post("/snapshots", "name", "before").expect(201);
        String cursor = begin("echo one; sleep 1");
        lab.post("/restore", "snapshot", "before").expect(200);
        lab.run("echo another command");

        assertThat(lab.client()
                        .send("GET", command, "", "Last-Event-ID", cursor)
                        .refusal(409))
                .contains("restored");
    }
}
