package dev.kubesim.engine.kubectl.about;

import com.google.common.base.Splitter;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Klog;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Regexes;
import java.util.List;
import java.util.Map;

/** {@code kubectl proxy}. Its port opens in the lab's terminal or in a Pod, never on the host. */
public final class Proxy implements Verb {
    private static final int DEFAULT_PORT = 8001;
    private static final int FIRST_FREE_PORT = 32_768;

    private static final Flag PORT = Flag.number("port,p", DEFAULT_PORT, "The port to listen on; 0 for any.");
    private static final Flag ADDRESS =
            Flag.text("address", "The address to listen on.").byDefault("127.0.0.1");
    private static final Flag PREFIX =
            Flag.text("api-prefix", "The path under which the API is served.").byDefault("/");
    private static final Flag UNFILTERED = Flag.bool("disable-filter", "Let every request through.");
    private static final Flag FOLDER = Flag.text("www,w", "A folder whose files are served too.");
    private static final Flag FOLDER_PREFIX =
            Flag.text("www-prefix,P", "The path under which they are.").byDefault("/static/");
    private static final Flag SOCKET = Flag.text("unix-socket,u", "Not simulated: it serves only on a port.");
    private static final List<Flag> FILTERS = List.of(
            Flag.text("accept-hosts", "Regular expressions for the hosts that may be asked for.")
                    .byDefault("^localhost$,^127\\.0\\.0\\.1$,^\\[::1\\]$"),
            Flag.text("accept-paths", "Regular expressions for the paths that may be asked for.")
                    .byDefault("^.*"),
            Flag.text("reject-paths", "Regular expressions for the paths that may not.")
                    .byDefault("^/api/.*/pods/.*/exec,^/api/.*/pods/.*/attach"),
            Flag.text("reject-methods", "Regular expressions for the methods that are refused.")
                    .byDefault("^$"));

    private static final CommandUsage USAGE = CommandUsage.of(
                    "proxy", "[--port=PORT]", "Serve the API on a local port, as the current user")
            .withExamples("--port=8080 &")
            .with(PORT, ADDRESS, PREFIX, UNFILTERED)
            .with(FILTERS)
            .with(
                    FOLDER,
                    FOLDER_PREFIX,
                    Flag.duration(
                            "keepalive", "0s", "The period of TCP's keep-alives, which no connection here needs."),
                    Flag.bool("append-server-path", "Add the path of the context's server; the lab's has none."),
                    SOCKET);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        long port = invocation.number(PORT);
        if (port < 0 || port > 65_535) {
            throw new BadInputException("listen tcp: address " + port + ": invalid port");
        }
        String address = invocation.text(ADDRESS);
        boolean isLoopback = address.equals("localhost") || address.startsWith("127.");
        if (invocation.has(SOCKET)) {
            throw port == DEFAULT_PORT
                    ? new NotSimulatedException("kubectl proxy: Unix sockets are not simulated; use --port")
                    : new BadInputException("cannot set --unix-socket and --port at the same time");
        } else if (!isLoopback
                && !List.of("", "0.0.0.0", "[::]").contains(address)
                && invocation.context().isInTerminal()) {
            throw new BadInputException(
                    "listen tcp " + address + ":" + port + ": bind: cannot assign requested address");
        } else if (invocation.isOn(UNFILTERED)) {
            warn(
                    invocation,
                    177,
                    "Request filter disabled, your proxy is vulnerable to XSRF attacks, please be cautious");
        }
        JsonObject filters = JsonObject.EMPTY;
        for (Flag filter : invocation.isOn(UNFILTERED) ? List.<Flag>of() : FILTERS) {
            Splitter.on(',')
                    .split(invocation.text(filter))
                    .forEach(pattern -> Regexes.compile(pattern, invocation.context()));
            filters = filters.with(filter.name(), invocation.text(filter));
        }
        String token = invocation.connection().token();
        Headers signature = token.isEmpty() ? Headers.NONE : Headers.of("Authorization", "Bearer " + token);
        for (Map.Entry<String, String> header :
                invocation.client().request("GET", "/").headers().entrySet()) {
            for (String value : Splitter.on('\n').split(header.getValue())) {
                signature = signature.plus(header.getKey(), value);
            }
        }
        return Step.replaceWith(new ApiRelay(
                        port == 0 ? FIRST_FREE_PORT + invocation.context().id().pid() % 10_000 : (int) port,
                        isLoopback,
                        FilePaths.join(invocation.text(PREFIX), ""),
                        signature,
                        invocation
                                .connection()
                                .certificate(invocation.context())
                                .map(own -> own.pem().text())
                                .orElse(""),
                        filters,
                        folderOf(invocation),
                        FilePaths.join(invocation.text(FOLDER_PREFIX), ""),
                        false)
                .launch());
    }

    private static String folderOf(Invocation invocation) {
        String folder = invocation.text(FOLDER);
        if (folder.isEmpty()) {
            return "";
        } else if (!invocation.context().files().exists(folder)) {
            warn(
                    invocation,
                    200,
                    "Failed to stat static file directory " + folder + ": stat " + folder
                            + ": no such file or directory");
        } else if (!invocation.context().files().isDirectory(folder)) {
            warn(invocation, 202, "Static file directory " + folder + " is not a directory");
        }
        return FilePaths.absolute(invocation.context().directory(), folder);
    }

    private static void warn(Invocation invocation, int line, String message) {
        Klog.print(invocation.context(), 'W', "proxy.go:" + line, message);
    }
}
