package dev.kubesim.service.tty;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.budget.Lease;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.threads.RealTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives each of a terminal's viewers the output at its own pace. Nobody waits for one that is slow: it is told to catch up. */
final class Viewers {
    private static final int MAX_VIEWERS = 8;

    /** Longer than a connection may be stalled, so only those of a replica that has died go unheard for so long. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(90);

    /** How far a command may draw the clock on ahead of the foremost viewer. */
    private static final int LEAD_BYTES = 1 << 20;

    /** Ctrl-C drops a longer backlog, as a terminal does, so that its effect is seen at once. */
    private static final int FLOOD_BYTES = 64 << 10;

    private final Terminal terminal;
    private final Backlog backlog;
    private final Consumer<Runnable> outsideLock;
    private final List<Viewer> all = new ArrayList<>(1);
    private @Nullable RuntimeException ending;
    private @Nullable Integer exitCode;
    private volatile boolean isEmpty = true;
    private volatile boolean keepUp = true;
    private volatile long chargedBytes;
    private volatile long heardNanos;
    private boolean haveLeft;

    Viewers(Terminal terminal, Consumer<Runnable> outsideLock) {
        this.terminal = terminal;
        this.backlog = terminal.screen.backlog;
        this.outsideLock = outsideLock;
    }

    /** @param catchesUp whether there is a past to be shown */
    Viewer add(boolean catchesUp) {
        if (all.size() == MAX_VIEWERS) {
            // The oldest is most likely one whose connection was lost.
            Viewer oldest = all.get(0);
            remove(oldest);
            refuse(
                    oldest,
                    Problem.conflict("a terminal has at most " + MAX_VIEWERS + " sockets, and this was the oldest"));
        }
        Viewer viewer = new Viewer(catchesUp ? -1 : backlog.end());
        all.add(viewer);
        haveLeft = false;
        terminal.home.enter(viewer, terminal);
        return viewer;
    }

    void remove(Viewer viewer) {
        all.remove(viewer);
        haveLeft = all.isEmpty();
        terminal.home.leave(viewer);
    }

    /** Whether there were some, and are none. */
    boolean haveLeft() {
        return haveLeft;
    }

    /** Safe on any thread, like the next three. */
    boolean isEmpty() {
        return isEmpty;
    }

    boolean keepUp() {
        return keepUp;
    }

    long chargedBytes() {
        return chargedBytes;
    }

    /** Of the one that has been silent for longest. */
    long heardNanos() {
        return heardNanos;
    }

    void await(Viewer viewer, CompletableFuture<View> next) {
        viewer.waiting = next;
        viewer.heardNanos = RealTime.now();
    }

    /** Each is told once it has had the rest of the output. */
    void end(RuntimeException cause) {
        ending = hasEnded() ? ending : cause;
    }

    void exit(int code) {
        exitCode = code;
    }

    boolean hasEnded() {
        return ending != null || exitCode != null;
    }

    void skipFlood() {
        if (backlog.size() > FLOOD_BYTES) {
            dropBacklog();
        }
    }

    void dropBacklog() {
        backlog.dropBefore(Long.MAX_VALUE);
    }

    /** Answers those who have waited for a heartbeat, and forgets those who have gone without a word. */
    void sweep(long heartbeatNanos) {
        long now = RealTime.now();
        for (Viewer viewer : List.copyOf(all)) {
            if (viewer.waiting != null && now - viewer.heardNanos >= heartbeatNanos) {
                answer(viewer, new View(Bytes.EMPTY, List.of(), null));
            } else if (viewer.waiting == null && now - viewer.heardNanos > PATIENCE_NANOS) {
                terminal.leave(viewer);
            }
        }
    }

    void update() {
        long foremost = all.isEmpty() ? backlog.end() : 0;
        long hindmost = backlog.end();
        long heard = RealTime.now();
        for (Viewer viewer : all) {
            CompletableFuture<View> waiting = viewer.waiting;
            View view = waiting == null ? null : nextFor(viewer);
            RuntimeException cause = ending;
            if (view != null && !view.isEmpty()) {
                answer(viewer, view);
            } else if (waiting != null && cause != null) {
                refuse(viewer, cause);
            }
            heard = Math.min(heard, viewer.heardNanos);
            foremost = Math.max(foremost, isLost(viewer) ? backlog.end() : viewer.position);
            hindmost = Math.min(hindmost, isLost(viewer) ? backlog.end() : viewer.position);
        }
        backlog.dropBefore(hindmost);
        boolean hadFallenBehind = !keepUp;
        keepUp = backlog.end() - foremost < LEAD_BYTES;
        if (hadFallenBehind && keepUp) {
            outsideLock.accept(terminal.home::nudge);
        }
        isEmpty = all.isEmpty();
        heardNanos = heard;
        charge();
    }

    private View nextFor(Viewer viewer) {
        Bytes bytes;
        if (isLost(viewer)) {
            bytes = Bytes.utf8(terminal.catchUp());
            viewer.position = terminal instanceof Tab ? backlog.end() : backlog.start();
        } else {
            bytes = Bytes.copyOf(backlog.read(viewer.position));
            viewer.position += bytes.size();
        }
        boolean hasAll = viewer.position == backlog.end();
        List<JsonObject> notes = hasAll ? terminal.notesFor(viewer) : List.of();
        return new View(bytes, notes, hasAll ? exitCode : null);
    }

    private boolean isLost(Viewer viewer) {
        return viewer.position < backlog.start();
    }

    private void answer(Viewer viewer, View view) {
        CompletableFuture<View> waiting = viewer.waiting;
        viewer.waiting = null;
        viewer.heardNanos = RealTime.now();
        if (waiting != null) {
            outsideLock.accept(() -> waiting.complete(view));
        }
    }

    private void refuse(Viewer viewer, RuntimeException cause) {
        CompletableFuture<View> waiting = viewer.waiting;
        viewer.waiting = null;
        if (waiting != null) {
            outsideLock.accept(() -> waiting.completeExceptionally(cause));
        }
    }

    /** In steps, so that the budget does not hear of every key. */
    private void charge() {
        long held = all.isEmpty() && hasEnded() ? 0 : terminal.heldBytes();
        long rounded = held / Lease.CALL_BYTES * Lease.CALL_BYTES;
        long more = rounded - chargedBytes;
        chargedBytes = rounded;
        if (more != 0) {
            outsideLock.accept(() -> terminal.home.charge(more));
        }
    }
}
