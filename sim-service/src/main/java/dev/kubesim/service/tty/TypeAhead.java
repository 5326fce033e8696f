package dev.kubesim.service.tty;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.readline.Keys;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;

/** What has been typed and not yet looked at. */
final class TypeAhead {
    private StringBuilder text = new StringBuilder(0);
    private int start;

    /** Up to here, it came while a line editor had the terminal, or has been echoed once. */
    private int echoedTo;

    /** The first bytes of a character. */
    private Bytes unfinished = Bytes.EMPTY;

    String decode(Bytes bytes) {
        ByteBuffer encoded = ByteBuffer.wrap(unfinished.plus(bytes).toArray());
        CharBuffer decoded = CharBuffer.allocate(encoded.remaining());
        UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE).decode(encoded, decoded, false);
        unfinished = Bytes.copyOf(encoded.array()).slice(encoded.position(), encoded.limit());
        return decoded.flip().toString();
    }

    void add(String more) {
        text.append(more);
    }

    /** Puts back what nobody has read, ahead of the rest. */
    void putBack(String unread) {
        text.insert(start, unread);
        echoedTo = Math.max(echoedTo, start) + unread.length();
    }

    void skipEcho() {
        echoedTo = text.length();
    }

    boolean needsEcho() {
        return start >= echoedTo;
    }

    int size() {
        return text.length() - start;
    }

    String text() {
        return text.substring(start);
    }

    void clear() {
        text = new StringBuilder(0);
        start = 0;
        echoedTo = 0;
    }

    /** "" if there is none. */
    String takeCharacter() {
        return size() == 0 ? "" : take(text.offsetByCodePoints(start, 1));
    }

    /**
     * "" until all of one has come.
     *
     * @param takesEscape whether Escape with nothing behind it is a key
     */
    String takeKey(boolean takesEscape) {
        if (size() == 0 || (size() == 1 && takesEscape && text.charAt(start) == Keys.ESCAPE)) {
            return takeCharacter();
        }
        int end = Keys.end(text, start);
        return end < 0 ? "" : take(end);
    }

    private String take(int end) {
        String taken = text.substring(start, end);
        start = end;
        if (start > size()) {
            text = new StringBuilder(0).append(text, start, text.length());
            echoedTo = Math.max(0, echoedTo - start);
            start = 0;
        }
        return taken;
    }
}
