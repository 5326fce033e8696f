package dev.kubesim.service.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.fail;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** A window onto a terminal's tab. Whatever waits, waits for what has come over the socket. */
public final class TabClient implements AutoCloseable {
    public static final String PROMPT = "student@kubesim:~$";

    private static final HttpClient HTTP = HttpClient.newHttpClient();
    private static final String BRACKET_PASTES = "\033[?2004h";
    private static final int COLUMNS = 80;
    private static final int ROWS = 24;

    /** Only the end of a flood can still be on the screen. */
    private static final int MAX_PLAYED = 20_000;

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final List<JsonObject> notes = new ArrayList<>();
    private final WebSocket socket;
    private int closeCode;
    private boolean isReading = true;

    /** It has sent nothing yet. */
    public TabClient(TestLab lab, String name) {
        URI address = URI.create(lab.client().url().replace("http", "ws") + "/api/v1" + lab.path("/terminals/" + name));
        socket = HTTP.newWebSocketBuilder().buildAsync(address, new Listener()).join();
    }

    public static TabClient connect(TestLab lab, String name) {
        return new TabClient(lab, name).send("token", lab.client().token(), "columns", COLUMNS, "rows", ROWS);
    }

    /** At its prompt. */
    public static TabClient open(TestLab lab, String name) {
        return connect(lab, name).untilEnding(PROMPT);
    }

    @CanIgnoreReturnValue
    public TabClient type(String keys) {
        return type(keys.getBytes(UTF_8));
    }

    @CanIgnoreReturnValue
    public TabClient type(byte[] keys) {
        socket.sendBinary(ByteBuffer.wrap(keys), true).join();
        return this;
    }

    @CanIgnoreReturnValue
    public TabClient send(Object... keysAndValues) {
        return sendText(JsonObject.of(keysAndValues).toString());
    }

    @CanIgnoreReturnValue
    public TabClient sendText(String text) {
        socket.sendText(text, true).join();
        return this;
    }

    /** Enters a command at the prompt, and waits for the next. */
    @CanIgnoreReturnValue
    public TabClient run(String command) {
        int start = received().length();
        type(command + "\r");
        await(() -> received().endsWith("$ ") && received().indexOf(BRACKET_PASTES, start) >= 0, "the next prompt");
        return this;
    }

    /** Until the screen's last rows are these, with no blanks at their ends. */
    @CanIgnoreReturnValue
    public TabClient untilEnding(String... rows) {
        String ending = String.join("\n", rows);
        await(() -> ("\n" + screen()).endsWith("\n" + ending), "a screen that ends in\n" + ending);
        return this;
    }

    @CanIgnoreReturnValue
    public TabClient untilShown(String text) {
        await(() -> screen().contains(text), text);
        return this;
    }

    /** Takes the first text frame of a type. */
    @CanIgnoreReturnValue
    public synchronized JsonObject note(String type) {
        await(() -> !notesOf(type).isEmpty(), "a frame of type " + type);
        JsonObject note = notesOf(type).get(0);
        notes.remove(note);
        return note;
    }

    /** Until the latest state is such. */
    @CanIgnoreReturnValue
    public synchronized JsonObject state(Predicate<JsonObject> wanted) {
        await(() -> !notesOf("state").isEmpty() && wanted.test(lastState()), "another state");
        return lastState();
    }

    public synchronized int closeCode() {
        await(() -> closeCode != 0, "a close");
        return closeCode;
    }

    /** All that has come, as it came. */
    public synchronized String received() {
        return bytes.toString(UTF_8);
    }

    public synchronized String screen() {
        byte[] all = bytes.toByteArray();
        int played = Math.min(all.length, MAX_PLAYED);
        return Emulator.screenAfter(new String(all, all.length - played, played, UTF_8), COLUMNS, ROWS);
    }

    public synchronized void setReading(boolean reads) {
        isReading = reads;
        if (reads) {
            socket.request(1);
        }
    }

    /** As a lost connection. */
    @Override
    public void close() {
        socket.abort();
    }

    private JsonObject lastState() {
        List<JsonObject> states = notesOf("state");
        return states.get(states.size() - 1);
    }

    private List<JsonObject> notesOf(String type) {
        return notes.stream().filter(note -> note.string("type").equals(type)).toList();
    }

    private synchronized void await(BooleanSupplier condition, String wanted) {
        long deadline = System.nanoTime() + Client.PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            if (closeCode != 0 || System.nanoTime() > deadline) {
                fail("Waited for %s%nThe screen:%n%s%nFrames: %s; close: %s", wanted, screen(), notes, closeCode);
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            } catch (InterruptedException interrupted) {
                throw new AssertionError(interrupted);
            }
        }
    }

    private synchronized void heard(WebSocket from, Runnable news) {
        news.run();
        notifyAll();
        if (isReading) {
            from.request(1);
        }
    }

    private final class Listener implements WebSocket.Listener {
        private final StringBuilder text = new StringBuilder();

        @Override
        public CompletionStage<?> onBinary(WebSocket from, ByteBuffer data, boolean last) {
            byte[] more = new byte[data.remaining()];
            data.get(more);
            heard(from, () -> bytes.writeBytes(more));
            return null;
        }

        @Override
        public CompletionStage<?> onText(WebSocket from, CharSequence data, boolean last) {
            text.append(data);
            heard(from, () -> {
                if (last) {
                    notes.add(JsonText.parse(text.toString()).asObject());
                    text.setLength(0);
                }
            });
            return null;
        }

        @Override
        public CompletionStage<?> onClose(WebSocket from, int status, String reason) {
            heard(from, () -> closeCode = status);
            return null;
        }

        @Override
        public void onError(WebSocket from, Throwable error) {
            heard(from, () -> closeCode = 1006);
        }
    }
}
