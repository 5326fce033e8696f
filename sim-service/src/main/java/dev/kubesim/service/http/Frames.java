package dev.kubesim.service.http;

import com.google.common.base.Throwables;
import dev.kubesim.service.problem.Problem;
import org.jspecify.annotations.Nullable;
import org.springframework.http.codec.ServerSentEvent;
import reactor.core.publisher.Flux;

/** The frames of server-sent event streams. */
public final class Frames {
    private Frames() {}

    /**
     * Shows the client, and proxies on the way, that a quiet stream is alive. It has the stream's cursor, so that a
     * client which has had no event yet can resume without a gap.
     */
    public static ServerSentEvent<Object> heartbeat(long cursor) {
        return ServerSentEvent.builder()
                .id(Long.toString(cursor))
                .comment("heartbeat")
                .build();
    }

    public static ServerSentEvent<Object> of(@Nullable Long id, String event, Object data) {
        ServerSentEvent.Builder<Object> frame = ServerSentEvent.builder(data).event(event);
        return (id == null ? frame : frame.id(id.toString())).build();
    }

    /**
     * A refusal before the first frame is the answer. One that comes later (the simulation is gone, the token revoked,
     * the service stopping) ends the stream cleanly; the client learns the cause when it reconnects.
     */
    public static <T> Flux<T> endingQuietly(Flux<T> frames) {
        return frames.switchOnFirst((first, all) -> first.hasValue()
                ? all.onErrorComplete(failure -> Throwables.getRootCause(failure) instanceof Problem)
                : all);
    }
}
