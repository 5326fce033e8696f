package dev.kubesim.engine.shell.process;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.kubesim.engine.model.Bytes;
import java.util.Arrays;

/** Bytes that are added at one end and taken from the other, each in constant time. */
final class ByteQueue {
    private transient byte[] buffer;
    private transient int start;
    private transient int end;

    /** No newline lies between the start and here. */
    private transient int scanned;

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    ByteQueue(Bytes content) {
        buffer = content.toArray();
        end = buffer.length;
    }

    @JsonValue
    Bytes content() {
        return Bytes.copyOf(Arrays.copyOfRange(buffer, start, end));
    }

    int size() {
        return end - start;
    }

    void add(Bytes more) {
        if (end + more.size() > buffer.length) {
            byte[] larger = new byte[2 * size() + more.size()];
            System.arraycopy(buffer, start, larger, 0, size());
            buffer = larger;
            scanned -= start;
            end -= start;
            start = 0;
        }
        System.arraycopy(more.toArray(), 0, buffer, end, more.size());
        end += more.size();
    }

    Bytes take(int limit) {
        int from = start;
        start += Math.min(limit, size());
        scanned = Math.max(scanned, start);
        Bytes taken = Bytes.copyOf(Arrays.copyOfRange(buffer, from, start));
        if (size() == 0) {
            buffer = new byte[0];
            start = 0;
            end = 0;
            scanned = 0;
        }
        return taken;
    }

    /** The length of the first line with its newline, or 0 if there is no whole line. */
    int lineLength() {
        while (scanned < end && buffer[scanned] != '\n') {
            scanned++;
        }
        return scanned < end ? scanned - start + 1 : 0;
    }
}
