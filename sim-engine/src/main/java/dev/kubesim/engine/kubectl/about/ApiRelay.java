package dev.kubesim.engine.kubectl.about;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.network.Addresses;
import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.network.Upstreams;
import dev.kubesim.engine.pki.X509Certificate;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.text.Regexes;
import dev.kubesim.engine.text.Work;
import java.net.URLDecoder;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A running {@code kubectl proxy}: it passes plain requests on to the API server as its user.
 *
 * @param signature the headers that say who that is
 * @param certificate the one that it signs in with, in PEM, or ""
 * @param filters by the name of their flag, the regular expressions that let a request through or stop it
 * @param folder what it serves under {@code folderPrefix} besides the API, or ""
 */
@Stored("kubectl-proxy")
public record ApiRelay(
        int port,
        boolean loopbackOnly,
        String prefix,
        Headers signature,
        String certificate,
        JsonObject filters,
        String folder,
        String folderPrefix,
        boolean isListening) {
    /** The program that holds it as its state. */
    public static final String PROGRAM = "kubectl-proxy";

    private static final int API_SERVER_PORT = 6443;
    private static final Pattern BAD_ESCAPE = Pattern.compile("%(?!\\p{XDigit}{2})");

    /** The one that has this port of a terminal, where nothing else can listen. */
    public static Optional<ApiRelay> inTerminal(Context context, int port) {
        if (!context.isInTerminal()) {
            return Optional.empty();
        }
        return context.processes().list(context.userland()).stream()
                .filter(process -> process.command().equals(List.of("kubectl", "proxy", "--port=" + port))
                        && !process.id().equals(context.id()))
                .flatMap(process ->
                        context.processes().visit(process.id(), other -> other.state(ApiRelay.class)).stream())
                .filter(ApiRelay::isListening)
                .findFirst();
    }

    Launch launch() {
        return Launch.of("kubectl", "proxy", "--port=" + port).running(PROGRAM).withState(this);
    }

    public ApiRelay listening() {
        return new ApiRelay(port, loopbackOnly, prefix, signature, certificate, filters, folder, folderPrefix, true);
    }

    public HttpReply pass(HttpCall call, Upstreams upstreams, Context context) {
        String path = decoded(Cut.at('?', call.path()).before());
        boolean isFile = !folder.isEmpty() && path.startsWith(folderPrefix);
        if (isFile && (!path.startsWith(prefix) || folderPrefix.length() > prefix.length())) {
            return new StaticFiles(folder, folderPrefix).serve(path, context.files());
        } else if (prefix.equals(path + "/") || (!folder.isEmpty() && folderPrefix.equals(path + "/"))) {
            return StaticFiles.redirect(path + "/");
        } else if (!call.path().startsWith(prefix)) {
            return HttpReply.text(404, "404 page not found\n");
        } else if (!admits(
                call,
                prefix.startsWith("/api") ? path : path.substring(Math.min(path.length(), prefix.length() - 1)),
                context)) {
            return HttpReply.text(403, "Forbidden\n");
        }
        Headers headers = call.headers();
        for (Headers.Header header : signature.all()) {
            headers = call.headers().find(header.name()).isPresent()
                    ? headers
                    : headers.plus(header.name(), header.value());
        }
        String target = prefix.startsWith("/api") ? call.path() : call.path().substring(prefix.length() - 1);
        Upstreams.Answer answer = upstreams.ask(
                Addresses.API_SERVER,
                API_SERVER_PORT,
                new HttpCall(call.method(), target, headers, call.body(), call.clientIp())
                        .withSecure(true)
                        .withClientCertificate(X509Certificate.readAll(certificate, context).stream()
                                .findFirst()));
        return answer.outcome() == Upstreams.Outcome.ANSWERED ? answer.reply() : HttpReply.text(500, "");
    }

    private boolean admits(HttpCall call, String path, Work work) {
        return filters.isEmpty()
                || (finds("accept-paths", path, work)
                        && finds(
                                "accept-hosts", Cut.at(':', call.header("Host")).before(), work)
                        && !finds("reject-paths", path, work)
                        && !finds("reject-methods", call.method(), work));
    }

    /** An escape that is not valid stays, for the API server to refuse. */
    private static String decoded(String path) {
        return BAD_ESCAPE.matcher(path).find() ? path : URLDecoder.decode(path.replace("+", "%2B"), UTF_8);
    }

    private boolean finds(String filter, String text, Work work) {
        return !filters.string(filter).isEmpty()
                && Splitter.on(',')
                        .splitToStream(filters.string(filter))
                        .anyMatch(pattern -> Regexes.matcher(Regexes.compile(pattern, work), text, work)
                                .find());
    }
}
