package dev.kubesim.engine.network;

import com.google.common.primitives.Ints;
import dev.kubesim.engine.kernel.ByteQueue;
import dev.kubesim.engine.network.HttpReply.Ending;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the data in a chunked body, and takes nothing. Extensions and trailers are skipped. */
final class Chunks {
    private static final int MAX_LINE_BYTES = 4096;
    private static final int NANOS_PER_CHUNK = 300;
    private static final int NANOS_PER_LINE_BYTE = 10;

    private record Span(int from, int to) {}

    private final HttpText.Source source;
    private final List<Span> data = new ArrayList<>();
    private int position;
    private boolean isLineTooLong;

    Chunks(HttpText.Source source, int from) {
        this.source = source;
        this.position = from;
    }

    static Bytes encode(Bytes body, boolean isWhole) {
        Bytes chunk = body.isEmpty()
                ? body
                : Bytes.utf8(Integer.toHexString(body.size()) + "\r\n")
                        .plus(body)
                        .plus(Bytes.utf8("\r\n"));
        return isWhole ? chunk.plus(Bytes.utf8("0\r\n\r\n")) : chunk;
    }

    /** Goes as far as it can. Call it once. */
    Ending scan() {
        for (String line = line(); line != null; line = line()) {
            source.work().charge(NANOS_PER_CHUNK);
            int extension = line.indexOf(';');
            Integer size = Ints.tryParse((extension < 0 ? line : line.substring(0, extension)).strip(), 16);
            if (size == null || size < 0) {
                return Ending.BAD_CHUNK;
            } else if (size == 0) {
                return skipTrailers();
            }
            int from = position;
            position += Math.min(size, source.available() - from);
            data.add(new Span(from, position));
            String rest = line();
            if (rest == null) {
                break;
            } else if (!rest.isEmpty()) {
                return Ending.BAD_CHUNK;
            }
        }
        return unfinished();
    }

    /** How far into the source it has come. */
    int position() {
        return position;
    }

    /** @param message the source, up to the {@link #position} */
    Bytes dataOf(Bytes message) {
        ByteQueue joined = new ByteQueue(Bytes.EMPTY);
        data.forEach(span -> joined.add(message.slice(span.from(), span.to())));
        return joined.take(joined.size());
    }

    private Ending skipTrailers() {
        for (String line = line(); line != null; line = line()) {
            if (line.isEmpty()) {
                return Ending.WHOLE;
            }
        }
        return unfinished();
    }

    private Ending unfinished() {
        return isLineTooLong ? Ending.BAD_CHUNK : Ending.CUT_SHORT;
    }

    private @Nullable String line() {
        StringBuilder line = new StringBuilder();
        while (position < source.available() && !isLineTooLong) {
            source.work().charge(NANOS_PER_LINE_BYTE);
            int next = source.queue().at(position++);
            if (next == '\n') {
                return line.toString().stripTrailing();
            }
            isLineTooLong = line.append((char) next).length() > MAX_LINE_BYTES;
        }
        return null;
    }
}
