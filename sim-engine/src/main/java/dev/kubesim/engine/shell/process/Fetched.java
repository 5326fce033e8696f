package dev.kubesim.engine.shell.process;

import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.GoStrings;
import java.util.Optional;

/**
 * A server's answer to {@link Context#fetch}.
 *
 * @param statusText such as "404 Not Found"
 * @param notice why a mirror gave no file
 */
public record Fetched(int status, String statusText, Bytes body, Optional<String> notice) {
    public boolean isOk() {
        return status == 200;
    }

    /** No answer came. It is Go's {@code url.Error}. */
    public static final class Unanswered extends BadInputException {
        private final String reason;

        public Unanswered(String url, String reason) {
            super("Get " + GoStrings.quote(url) + ": " + reason);
            this.reason = reason;
        }

        public String reason() {
            return reason;
        }
    }
}
