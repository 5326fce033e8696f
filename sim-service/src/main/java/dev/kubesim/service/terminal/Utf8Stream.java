package dev.kubesim.service.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kubesim.engine.model.Bytes;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;

/** Decodes output that comes in chunks, which may end in the middle of a character. */
final class Utf8Stream {
    private final CharsetDecoder decoder = UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
    private Bytes unfinished = Bytes.EMPTY;

    String decode(Bytes chunk) {
        Bytes bytes = unfinished.plus(chunk);
        ByteBuffer in = ByteBuffer.wrap(bytes.toArray());
        CharBuffer out = CharBuffer.allocate(bytes.size());
        decoder.decode(in, out, false);
        unfinished = bytes.slice(in.position(), bytes.size());
        return out.flip().toString();
    }

    /** What is left when no more will come. */
    String finish() {
        return unfinished.text();
    }
}
