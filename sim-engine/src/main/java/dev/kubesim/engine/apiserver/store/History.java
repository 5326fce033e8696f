package dev.kubesim.engine.apiserver.store;

import com.google.common.collect.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;

/** The recent writes to one kind. Each kind has its own, so heartbeats push out nothing but heartbeats. */
public final class History {
    public static final long MAX_AGE_MILLIS = 300_000;
    public static final int MAX_REVISIONS = 5000;
    public static final long MAX_BYTES = 16L << 20;

    /** For the record of a change, whatever it changed. */
    private static final int BYTES_PER_REVISION = 64;

    private final Deque<Revision> revisions = new ArrayDeque<>(0);
    private long compactedThrough;
    private long bytes;

    /** Every write after this revision is still here. */
    public long compactedThrough() {
        return compactedThrough;
    }

    /** The writes after a revision, oldest first. */
    public List<Revision> after(long number) {
        List<Revision> newestFirst = new ArrayList<>();
        for (Iterator<Revision> older = revisions.descendingIterator(); older.hasNext(); ) {
            Revision revision = older.next();
            if (revision.number() <= number) {
                break;
            }
            newestFirst.add(revision);
        }
        return Lists.reverse(newestFirst);
    }

    void add(Revision revision) {
        revisions.add(revision);
        bytes += revision.bytes();
        while (revisions.size() > MAX_REVISIONS || bytes > MAX_BYTES) {
            dropOldest();
        }
    }

    long heldBytes() {
        return bytes + (long) BYTES_PER_REVISION * revisions.size();
    }

    void shrinkTo(long maxBytes) {
        while (heldBytes() > maxBytes) {
            dropOldest();
        }
    }

    void dropOlderThan(long millis) {
        while (!revisions.isEmpty() && revisions.getFirst().timeMillis() < millis) {
            dropOldest();
        }
    }

    private void dropOldest() {
        Revision oldest = revisions.removeFirst();
        bytes -= oldest.bytes();
        compactedThrough = oldest.number();
    }
}
