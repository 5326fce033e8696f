package dev.kubesim.engine.kernel;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.kubesim.engine.text.Bytes;
import java.util.Arrays;
import java.util.Objects;

/** Bytes that are added at one end and taken from the other, each in constant time. */
public final class ByteQueue {
    private transient byte[] buffer;
    private transient int start;
    private transient int end;

    /** No newline lies between the start and here. */
    private transient int scanned;

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public ByteQueue(Bytes content) {
        buffer = content.toArray();
        end = buffer.length;
    }

    @JsonValue
    Bytes content() {
        return Bytes.copyOf(Arrays.copyOfRange(buffer, start, end));
    }

    public int size() {
        return end - start;
    }

    public void add(Bytes more) {
        if (end + more.size() > buffer.length) {
            resize(size() + size() / 2 + more.size());
        }
        System.arraycopy(more.toArray(), 0, buffer, end, more.size());
        end += more.size();
    }

    /** The byte at this distance from the front, from 0 to 255. */
    public int at(int index) {
        return buffer[start + Objects.checkIndex(index, size())] & 0xff;
    }

    /** The first bytes, which stay. */
    public Bytes peek(int limit) {
        return Bytes.copyOf(Arrays.copyOfRange(buffer, start, start + Math.min(limit, size())));
    }

    public Bytes take(int limit) {
        int from = start;
        start += Math.min(limit, size());
        scanned = Math.max(scanned, start);
        Bytes taken = Bytes.copyOf(Arrays.copyOfRange(buffer, from, start));
        if (size() <= buffer.length / 2) {
            resize(size());
        }
        return taken;
    }

    private void resize(int capacity) {
        byte[] resized = new byte[capacity];
        System.arraycopy(buffer, start, resized, 0, size());
        buffer = resized;
        scanned -= start;
        end -= start;
        start = 0;
    }

    /** The length of the first line with its newline, or 0 if there is no whole line. */
    public int lineLength() {
        while (scanned < end && buffer[scanned] != '\n') {
            scanned++;
        }
        return scanned < end ? scanned - start + 1 : 0;
    }
}
