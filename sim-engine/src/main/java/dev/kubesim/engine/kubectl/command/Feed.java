package dev.kubesim.engine.kubectl.command;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.WatchPage;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A watch as data: its request and how far it has got.
 *
 * @param topic what is published when there may be more
 */
@Stored("kubectl-raw-watch")
public record Feed(String path, Map<String, String> query, String accept, String topic, String cursor) {
    /** The events of one page, and the feed that goes on after them. */
    public record Batch(List<JsonObject> events, Feed next, boolean more) {
        /** Waits in the given phase for the next events; empty if the deadline has passed. */
        public Optional<Step> await(Invocation invocation, long deadline, Object phase) {
            if (more) {
                return Optional.of(Step.proceed(phase));
            }
            return invocation.context().now() >= deadline
                    ? Optional.empty()
                    : Optional.of(Step.await(Wait.topic(next.topic).or(Wait.until(deadline)), phase));
        }
    }

    public static Feed of(ApiRequest request, String topic) {
        return new Feed(request.path(), request.query(), request.header("accept"), topic, "");
    }

    /** The changes that follow the answer to a list request. */
    public static Feed after(JsonObject list, ApiRequest request, Kind<?> kind) {
        return of(
                request.withQuery("resourceVersion", list.object("metadata").string("resourceVersion")),
                kind.resource());
    }

    /** The next events, an ERROR among them. */
    public Batch readAll(Invocation invocation) {
        ApiRequest request = invocation.client().request("GET", path);
        request = accept.isEmpty() ? request : request.withHeader("accept", accept);
        for (Map.Entry<String, String> parameter : query.entrySet()) {
            request = request.withQuery(parameter.getKey(), parameter.getValue());
        }
        WatchPage page = invocation.client().watch(request, cursor);
        return new Batch(page.events(), new Feed(path, query, accept, topic, page.cursor()), page.more());
    }

    /** The next changes. An ERROR event is thrown. */
    public Batch read(Invocation invocation) {
        Batch batch = readAll(invocation);
        for (JsonObject event : batch.events()) {
            if (event.string("type").equals("ERROR")) {
                throw new ApiException(event.object("object"));
            }
        }
        return batch;
    }
}
