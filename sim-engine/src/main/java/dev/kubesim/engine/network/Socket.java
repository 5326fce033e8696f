package dev.kubesim.engine.network;

import dev.kubesim.engine.kernel.ByteQueue;
import dev.kubesim.engine.text.Bytes;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongConsumer;

/**
 * One end of a TCP connection, during one step. Nothing here blocks: a program takes what has arrived, and then waits for
 * more. The connection outlives the step and any restore, so a program keeps at most its {@link #id}.
 */
public final class Socket {
    /** With this much unread, a connection {@link #isFull is full}. */
    public static final int WINDOW_BYTES = 64 * 1024;

    private final Streams streams;
    private final long id;
    private final boolean isServer;
    private final Established stream;
    private final Established.End own;
    private final Established.End other;
    private final LongConsumer payForBytes;

    Socket(Streams streams, long id, boolean isServer, LongConsumer payForBytes) {
        this.streams = streams;
        this.id = id;
        this.isServer = isServer;
        this.stream = streams.get(id);
        this.own = stream.end(isServer);
        this.other = stream.end(!isServer);
        this.payForBytes = payForBytes;
    }

    /** No other socket that is open has it. */
    public long id() {
        return 2 * id + (isServer ? 1 : 0);
    }

    /** Whether this is the server's end. */
    public boolean isAccepted() {
        return isServer;
    }

    /** Whether a program reads the other end, which it does not where only whole HTTP requests are answered. */
    public boolean reachesProgram() {
        return !HttpBridge.isOwner(other.owner);
    }

    /** The server's port. */
    public int port() {
        return stream.port;
    }

    public String peerIp() {
        return other.party.ip();
    }

    /** Takes all that has arrived, which may be nothing. */
    public Bytes read() {
        return take(queue -> Optional.of(queue.take(own.arrived))).orElseThrow();
    }

    /** Takes exactly this much. Empty until it is there. */
    public Optional<Bytes> read(int length) {
        return take(queue -> length <= own.arrived ? Optional.of(queue.take(length)) : Optional.empty());
    }

    /** Takes the next line, and gives it without its "\n" or "\r\n". The last needs none. Empty until one is there. */
    public Optional<String> readLine() {
        return take(queue -> {
            int length = queue.lineLength() == 0 && own.ended ? own.arrived : queue.lineLength();
            if (length == 0 || length > own.arrived) {
                return Optional.empty();
            }
            Bytes line = queue.take(length);
            int end = length - (line.at(length - 1) == '\n' ? 1 : 0);
            return Optional.of(line.slice(0, end > 0 && line.at(end - 1) == '\r' ? end - 1 : end)
                    .text());
        });
    }

    /**
     * Takes the next request. Empty until all of it is there.
     *
     * @throws BadInputException if what has arrived is not one
     */
    public Optional<HttpCall> readRequest() {
        return take(queue -> HttpText.readRequest(source(), peerIp()));
    }

    /**
     * Takes the answer to a request with this method. Empty until all of it is there, or all that will come.
     *
     * @throws BadInputException if what has arrived is not one
     */
    public Optional<HttpReply> readReply(String method) {
        return readReply(method, false);
    }

    /** @param givesUp whether to take a body as far as it has come */
    Optional<HttpReply> readReply(String method, boolean givesUp) {
        return take(queue -> HttpText.readReply(source(), !method.equals("HEAD"), givesUp));
    }

    /** How much has arrived and has not been taken. */
    public int unreadBytes() {
        return own.arrived;
    }

    boolean hasUnread() {
        return own.arrived > 0;
    }

    /** Gives the server's end of its connection, as accepted, to another owner. */
    void handServerTo(String owner) {
        streams.handServerTo(id, owner);
    }

    /** Whether all that will ever come has come. */
    public boolean isComplete() {
        return own.ended;
    }

    /** Whether it is complete and all has been read. */
    public boolean isAtEnd() {
        return own.ended && own.arrived == 0;
    }

    /** Why the connection broke, if it has. It is then at its end. */
    public Optional<String> failure() {
        return Optional.of(own.failure).filter(why -> !why.isEmpty());
    }

    /** It never waits. What {@link #isWritable cannot be written} is dropped. */
    public void write(Bytes bytes) {
        if (isWritable() && !bytes.isEmpty()) {
            payForBytes.accept(bytes.size());
            streams.work().charge(300);
            streams.send(id, !isServer, bytes);
        }
    }

    public void print(String text) {
        write(Bytes.utf8(text));
    }

    /** False once this end has finished, or has heard that the other is closed. */
    public boolean isWritable() {
        return !own.finished && !(other.closed && own.ended);
    }

    /** Whether a writer that can wait should. Its owner is woken when there is room. */
    public boolean isFull() {
        return isWritable() && other.isFull();
    }

    /** As {@link #isFull}, for a writer with a larger window. */
    public boolean isAheadBy(int bytes) {
        return isFull() && other.incoming.size() >= bytes;
    }

    /** Says that no more will be written. The other end can still send. */
    public void finish() {
        if (!own.closed) {
            streams.finish(id, isServer);
        }
    }

    /** What has been written still arrives. The end of a process closes all its sockets. */
    public void close() {
        if (!own.closed) {
            streams.close(id, isServer);
        }
    }

    private HttpText.Source source() {
        return new HttpText.Source(own.incoming, own.arrived, own.ended, streams.work());
    }

    /** The bytes are paid for once the books agree again, since paying may end the step. */
    private <T> Optional<T> take(Function<ByteQueue, Optional<T>> reader) {
        int before = own.incoming.size();
        boolean wasFull = own.isFull();
        Optional<T> taken;
        try {
            taken = reader.apply(own.incoming);
        } finally {
            // A message that is refused may have been taken all the same.
            streams.noteRead(stream, isServer, before - own.incoming.size(), wasFull);
        }
        payForBytes.accept(before - own.incoming.size());
        streams.work().charge(100);
        return taken;
    }
}
