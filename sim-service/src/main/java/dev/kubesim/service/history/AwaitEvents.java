package dev.kubesim.service.history;

import dev.kubesim.service.hosting.Answer;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.hosting.LiveSimulation;
import dev.kubesim.service.messages.Messages;
import dev.kubesim.service.storage.StoredEvent;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Waits until the history has grown past an event, or there are messages. A reader that has kept up is handed the new
 * events. Any other reads them from storage, as on resuming, so a stream can have no gap and no repeat.
 *
 * @param afterId null to learn at once where the history ends
 * @param messageCursor null for messages from now on
 */
record AwaitEvents(
        @Nullable Long afterId,
        boolean withMessages,
        @Nullable Long messageCursor) implements Call.Watching<AwaitEvents.News> {
    /** @param events all those up to the last, or none if they must be read */
    record News(long lastEventId, List<StoredEvent> events, List<StoredEvent> messages, long messageCursor) {}

    @Override
    public Answer<News> serve(LiveSimulation lab) {
        Messages messages = lab.messages();
        if (withMessages) {
            messages.want();
        }
        // A cursor from before the simulation was last loaded may be ahead of its count.
        long cursor = messageCursor == null ? messages.count() : Math.min(messageCursor, messages.count());
        return new Answer<>() {
            @Override
            public Optional<News> poll(boolean overdue) {
                long last = lab.head().lastEventId();
                List<StoredEvent> events = Optional.ofNullable(afterId)
                        .flatMap(lab::justStoredAfter)
                        .orElse(List.of());
                News news = new News(last, events, withMessages ? messages.after(cursor) : List.of(), messages.count());
                boolean ready = overdue
                        || afterId == null
                        || last > afterId
                        || !news.messages().isEmpty();
                return ready ? Optional.of(news) : Optional.empty();
            }

            @Override
            public boolean showsState() {
                return false;
            }
        };
    }
}
