package dev.kubesim.service.messages;

import dev.kubesim.service.storage.StoredEvent;
import dev.kubesim.service.threads.RealTime;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The latest hops for the diagram. The engine makes them only while a stream keeps asking, and none is stored. */
public final class Messages {
    private static final int MAX_KEPT = 2000;

    private final Deque<StoredEvent> latest = new ArrayDeque<>();
    private final long patienceNanos;
    private long count;
    private long wantedUntilNanos;

    public Messages(Duration heartbeat) {
        patienceNanos = 2 * heartbeat.toNanos();
    }

    /** Keeps messages coming for longer than a stream waits between its calls. */
    public void want() {
        wantedUntilNanos = RealTime.now() + patienceNanos;
    }

    /** The cursor after the last message. */
    public long count() {
        return count;
    }

    /** A reader that is too slow misses some. */
    public List<StoredEvent> after(long cursor) {
        long unread = Math.max(0, Math.min(count - cursor, latest.size()));
        return latest.stream().skip(latest.size() - unread).toList();
    }

    public boolean areWanted() {
        boolean wanted = RealTime.now() < wantedUntilNanos;
        if (!wanted) {
            latest.clear();
        }
        return wanted;
    }

    public void add(StoredEvent message) {
        if (latest.size() == MAX_KEPT) {
            latest.removeFirst();
        }
        latest.add(message);
        count++;
    }
}
