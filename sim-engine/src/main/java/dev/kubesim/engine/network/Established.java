package dev.kubesim.engine.network;

import dev.kubesim.engine.kernel.ByteQueue;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.text.Bytes;
import org.jspecify.annotations.Nullable;

/** The stored state of one established TCP connection. */
final class Established {
    int port;
    boolean accepted;
    final End client = new End();
    final End server = new End();

    /** A {@link Peer} without the objects that the store has. */
    record Party(
            String place, String ip, String node, @Nullable ObjectKey pod, String podUid) {
        static Party of(Peer peer) {
            return new Party(
                    peer.place(),
                    peer.ip(),
                    peer.node(),
                    peer.pod().map(Pod::key).orElse(null),
                    peer.pod().map(Pod::uid).orElse(""));
        }
    }

    /** One side, with what is on its way there. */
    static final class End {
        /** Whose socket it is, which may be the {@link HttpBridge}. */
        String owner = "";

        Party party = new Party("", "", "", null, "");

        /** What the other side has written and this one has not read. Only the first {@code arrived} bytes are here. */
        ByteQueue incoming = new ByteQueue(Bytes.EMPTY);

        int arrived;

        /** It has heard that the other side will send no more. */
        boolean ended;

        /** Its reader takes nothing until there is more, so the writer must not be held back. */
        boolean wantsMore;

        /** How often in a row the packets to it have been lost. */
        int losses;

        /** It will send no more. */
        boolean finished;

        boolean closed;

        /** Why the connection broke, or "". */
        String failure = "";

        boolean isFull() {
            return !wantsMore && incoming.size() >= Socket.WINDOW_BYTES;
        }
    }

    End end(boolean ofServer) {
        return ofServer ? server : client;
    }
}
