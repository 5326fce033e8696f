package dev.kubesim.engine.kubectl.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.math.LongMath;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.QueryString;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.kubectl.cli.GlobalFlags;
import dev.kubesim.engine.kubectl.client.Client;
import dev.kubesim.engine.kubectl.client.LocalFiles;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.GoStrings;
import java.net.URLDecoder;
import java.util.List;

/** {@code --raw}: a request to a path that the user spells out, and its answer as it comes. */
public final class RawRequest {
    public static final ImmutableList<Class<?>> STATES = ImmutableList.of(Feed.class, Following.class);

    @Stored("kubectl-raw-log")
    private record Following(String cursor) {}

    private RawRequest() {}

    /** The body, if any, is the one file given to -f. */
    public static Step run(Invocation invocation, String method, String url) {
        ApiRequest request = parse(invocation, method, url);
        if (request.isWatch()) {
            return watch(invocation, request);
        } else if (request.followsLog()) {
            return followLog(invocation, request);
        }
        List<String> files = invocation.list(Flags.FILENAME);
        if (files.size() > 1 || (files.isEmpty() && (method.equals("POST") || method.equals("PUT")))) {
            throw invocation.usageError("--raw can only use a single local file or stdin");
        } else if (!files.isEmpty()) {
            Bytes body =
                    files.get(0).equals("-") ? invocation.stdin() : LocalFiles.read(invocation.context(), files.get(0));
            request = Client.withRawBody(request, body).withHeader("content-type", "application/json");
        }
        invocation
                .context()
                .stdout()
                .write(invocation.client().encode(invocation.client().exchange(request)));
        return invocation.done();
    }

    private static ApiRequest parse(Invocation invocation, String method, String url) {
        Cut parts = Cut.at('?', url);
        try {
            if (!url.startsWith("/")) {
                throw new IllegalArgumentException("it does not start with a slash");
            }
            return invocation
                    .client()
                    .request(method, URLDecoder.decode(parts.before().replace("+", "%2B"), UTF_8))
                    .withQuery(new QueryString(parts.after()).parameters());
        } catch (IllegalArgumentException e) {
            throw invocation.usageError("--raw must be a valid URL path: " + GoStrings.quote(url));
        }
    }

    private static Step followLog(Invocation invocation, ApiRequest request) {
        LogPage page = LogPage.read(
                invocation,
                request,
                invocation.state(Following.class).map(Following::cursor).orElse(LogPage.START));
        invocation.context().stdout().print(page.text());
        long deadline = invocation.deadline(GlobalFlags.REQUEST_TIMEOUT);
        return page.goesOn() && invocation.context().now() < deadline
                ? Step.await(page.more().or(Wait.until(deadline)), new Following(page.cursor()))
                : invocation.done();
    }

    private static Step watch(Invocation invocation, ApiRequest request) {
        Feed.Batch batch = invocation
                .state(Feed.class)
                .orElseGet(() -> Feed.of(request, topicOf(request.path())))
                .readAll(invocation);
        for (JsonObject event : batch.events()) {
            invocation.context().stdout().write(invocation.client().encode(event));
            if (event.string("type").equals("ERROR")) {
                return invocation.done();
            }
        }
        long seconds = request.number("timeoutSeconds").orElse(0);
        long deadline = seconds == 0
                ? Long.MAX_VALUE
                : LongMath.saturatedAdd(invocation.context().startMillis(), LongMath.saturatedMultiply(seconds, 1000));
        return batch.await(
                        invocation, Math.min(deadline, invocation.deadline(GlobalFlags.REQUEST_TIMEOUT)), batch.next())
                .orElseGet(invocation::done);
    }

    /** "deployments.apps" for /apis/apps/v1/namespaces/shop/deployments. */
    private static String topicOf(String path) {
        List<String> segments = Splitter.on('/').omitEmptyStrings().splitToList(path);
        boolean grouped = path.startsWith("/apis/");
        int at = grouped ? 3 : 2;
        at += segments.size() > at + 2 && segments.get(at).equals("namespaces") ? 2 : 0;
        return Iterables.get(segments, at, "") + (grouped ? "." + Iterables.get(segments, 1, "") : "");
    }
}
