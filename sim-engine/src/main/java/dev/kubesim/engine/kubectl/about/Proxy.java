package dev.kubesim.engine.kubectl.about;

import com.google.common.base.Splitter;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Regexes;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** {@code kubectl proxy}. Its port opens in the lab's terminal or in a Pod, never on the host. */
public final class Proxy implements Verb {
    private static final int FIRST_FREE_PORT = 32_768;

    private static final Flag PORT = Flag.number("port,p", 8001, "The port to listen on; 0 for any.");
    private static final Flag ADDRESS =
            Flag.text("address", "The address to listen on.").byDefault("127.0.0.1");
    private static final Flag PREFIX =
            Flag.text("api-prefix", "The path under which the API is served.").byDefault("/");
    private static final Flag UNFILTERED = Flag.bool("disable-filter", "Let every request through.");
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
            .with(Stream.of("www,w", "www-prefix,P", "unix-socket,u", "keepalive", "append-server-path")
                    .map(name -> Flag.lacking(name, "it serves only the API, on a port"))
                    .toList());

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
        JsonObject filters = JsonObject.EMPTY;
        for (Flag filter : invocation.isOn(UNFILTERED) ? List.<Flag>of() : FILTERS) {
            Splitter.on(',')
                    .split(invocation.text(filter))
                    .forEach(pattern -> Regexes.compile(pattern, invocation.context()));
            filters = filters.with(filter.name(), invocation.text(filter));
        }
        Headers signature =
                Headers.of("Authorization", "Bearer " + invocation.connection().token());
        for (Map.Entry<String, String> header :
                invocation.client().request("GET", "/").headers().entrySet()) {
            for (String value : Splitter.on('\n').split(header.getValue())) {
                signature = signature.plus(header.getKey(), value);
            }
        }
        String prefix = invocation.text(PREFIX);
        return Step.replaceWith(new ApiRelay(
                        port == 0 ? FIRST_FREE_PORT + invocation.context().id().pid() % 10_000 : (int) port,
                        List.of("127.0.0.1", "localhost").contains(invocation.text(ADDRESS)),
                        prefix.endsWith("/") ? prefix : prefix + "/",
                        signature,
                        filters,
                        false)
                .launch());
    }
}
