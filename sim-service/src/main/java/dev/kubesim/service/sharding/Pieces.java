package dev.kubesim.service.sharding;

import java.io.ByteArrayOutputStream;

/** Puts a call or an answer together again. Pekko keeps the order of its frames, but may drop some. */
final class Pieces {
    private ByteArrayOutputStream received = new ByteArrayOutputStream();
    private int expected;

    /** False if a piece before this one is missing. */
    boolean add(Frame frame) {
        received.writeBytes(frame.piece().toArray());
        return frame.index() == expected++;
    }

    byte[] take() {
        byte[] whole = received.toByteArray();
        received = new ByteArrayOutputStream();
        return whole;
    }
}
