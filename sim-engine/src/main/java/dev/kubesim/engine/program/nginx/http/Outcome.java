package dev.kubesim.engine.program.nginx.http;

import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.program.web.Uris;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.text.Bytes;
import org.jspecify.annotations.Nullable;

/** What a phase has made of a request. */
sealed interface Outcome {
    /** nginx's own page for the status, unless an "error_page" takes it. */
    record Status(int code) implements Outcome {}

    /** The request starts again with another path. */
    record Redirect(String uri, String query) implements Outcome {}

    /** It goes on in a named location. */
    record Named(String location) implements Outcome {}

    /**
     * An answer, before nginx adds its own headers.
     *
     * @param type "" for none
     * @param file the one that it is the content of
     */
    record Content(
            int status,
            String reason,
            String type,
            Headers headers,
            Bytes body,
            @Nullable Inode file) implements Outcome {
        static Content of(int status, String type, Bytes body) {
            return new Content(status, Pages.reason(status), type, Headers.NONE, body, null);
        }

        Content withStatus(int other) {
            return new Content(other, Pages.reason(other), type, headers, body, file);
        }
    }

    /** For a target that starts with "@" or "/". */
    static Outcome to(String target) {
        return target.startsWith("@") ? new Named(target) : new Redirect(Uris.pathOf(target), Uris.queryOf(target));
    }
}
