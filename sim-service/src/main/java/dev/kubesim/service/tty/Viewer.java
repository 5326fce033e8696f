package dev.kubesim.service.tty;

import com.google.common.collect.EvictingQueue;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.threads.RealTime;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** One socket onto a terminal, and what it has been shown. Its terminal's lock guards it. */
final class Viewer {
    private static final int MAX_REPLIES = 16;

    /** Random, so that it means nothing on the replica that a lab moves to. */
    final long id = ThreadLocalRandom.current().nextLong();

    final Queue<JsonObject> replies = EvictingQueue.create(MAX_REPLIES);

    /** In the backlog. Before its start, the viewer has missed something. */
    long position;

    long heardNanos = RealTime.now();

    @Nullable
    CompletableFuture<View> waiting;

    JsonObject shownState = JsonObject.EMPTY;

    TabEditing.@Nullable Offer shownEdit;

    Viewer(long position) {
        this.position = position;
    }
}
