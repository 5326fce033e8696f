package dev.kubesim.engine.kubectl.command;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.kubectl.cli.Failure;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.process.Wait;

/** The next part of a container's log, and where a follower goes on. */
public record LogPage(JsonObject answer) {
    public static final String START = "start";
    public static final LogPage END = new LogPage(JsonObject.EMPTY);

    /** A log that is being followed ends when its Pod goes. */
    public static LogPage read(Invocation invocation, ApiRequest request, String cursor) {
        try {
            return new LogPage(invocation.client().send(request.withQuery("cursor", cursor)));
        } catch (ApiException refusal) {
            if (refusal.isNotFound() && !cursor.equals(START)) {
                return END;
            }
            throw refusal;
        }
    }

    public String text() {
        return answer.string("text");
    }

    public String cursor() {
        return answer.string("cursor");
    }

    /** Whether there may be more. It fails if the follower has missed something. */
    public boolean goesOn() {
        if (answer.has("lost")) {
            throw new Failure("kubesim: " + answer.string("lost"), 1);
        }
        return !answer.bool("ended", true);
    }

    public Wait more() {
        return Wait.topic(answer.string("topic")).or(Wait.until(answer.longInteger("nextMillis", Long.MAX_VALUE)));
    }
}
