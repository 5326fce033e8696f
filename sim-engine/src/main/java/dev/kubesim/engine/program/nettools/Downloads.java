package dev.kubesim.engine.program.nettools;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.network.Url;
import dev.kubesim.engine.program.client.Transfer;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How far curl or wget has come through its URLs. */
@Stored("downloads")
final class Downloads {
    /** curl's default for --max-redirs. */
    static final int MAX_REDIRECTS = 50;

    static final String FORM = "application/x-www-form-urlencoded";

    int index;
    int redirects;
    int retries;
    int exitCode;
    Bytes body = Bytes.EMPTY;

    @Nullable
    Transfer transfer;

    void finishOne(int code) {
        exitCode = code;
        index++;
        redirects = 0;
        retries = 0;
        transfer = null;
    }

    /** The usual ones, but for those that the user gives anew, and then the user's. "Name:" only takes one away. */
    static Headers headers(Headers usual, List<String> given) {
        Headers own = new Headers(given.stream()
                .flatMap(line -> Headers.Header.parse(line).stream())
                .toList());
        // "Name;" sends one with no value.
        Stream<Headers.Header> empty = given.stream()
                .filter(line -> line.endsWith(";") && !line.contains(":"))
                .map(line -> new Headers.Header(line.substring(0, line.length() - 1), ""));
        return new Headers(Stream.concat(
                        Stream.concat(
                                        usual.all().stream()
                                                .filter(header ->
                                                        own.find(header.name()).isEmpty()),
                                        own.all().stream())
                                .filter(header -> !header.value().isEmpty()),
                        empty)
                .toList());
    }

    static Headers withForm(Headers headers, Bytes body) {
        return (headers.find("Content-Type").isPresent() ? headers : headers.plus("Content-Type", FORM))
                .with("Content-Length", Integer.toString(body.size()));
    }

    /** The name under which a URL's content is saved. */
    static String fileName(Url url) {
        String path = url.path().substring(0, (url.path() + "?").indexOf('?'));
        return path.endsWith("/") ? "index.html" : path.substring(path.lastIndexOf('/') + 1);
    }

    static void append(Context context, String destination, Bytes content) {
        if (destination.equals("-")) {
            context.stdout().write(content);
        } else {
            context.files().append(destination, content);
        }
    }

    /** "-" is standard output. */
    static void save(Context context, String destination, Bytes content) {
        if (destination.equals("-")) {
            context.stdout().write(content);
        } else {
            context.files().write(destination, content);
        }
    }
}
