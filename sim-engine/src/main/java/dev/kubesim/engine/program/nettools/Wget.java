package dev.kubesim.engine.program.nettools;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.Url;
import dev.kubesim.engine.program.client.Request;
import dev.kubesim.engine.program.client.Result;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.program.client.Transfer;
import dev.kubesim.engine.program.client.Trust;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.RealTool;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/** BusyBox's wget, which follows redirects, checks no certificate and tries once. */
final class Wget {
    static final String OPTIONS =
            "q|quiet O|output-document= o|output-file= P|directory-prefix= S|server-response T|timeout="
                    + " t|tries= U|user-agent= Y|proxy= spider header= post-data= post-file= no-check-certificate c|continue n=?"
                    + " no-verbose no-cache no-clobber no-host-directories no-parent passive-ftp";
    private static final int DEFAULT_TIMEOUT_SECONDS = 900;
    private static final int MAX_REDIRECTS = 15;
    private static final ImmutableSet<Integer> ACCEPTED =
            ImmutableSet.of(200, 201, 202, 203, 204, 300, 301, 302, 303, 307, 308);

    /** The 1.x from which it says where it saves. */
    private static final int SAYS_SAVING = 31;

    private final Station station;
    private final Context context;
    private final Options options;

    Wget(Station station) {
        this.station = station;
        this.context = station.context();
        this.options = RealTool.of("wget", true).parse(OPTIONS, context.arguments());
    }

    Step run() {
        if (context.state(Downloads.class).isEmpty()) {
            options.value("o").ifPresent(log -> Downloads.save(context, log, Bytes.EMPTY));
        }
        options.value("o")
                .filter(log -> !log.equals("-"))
                .ifPresent(
                        log -> context.descriptors().move(context.descriptors().openForWriting(log, true), 2));
        List<String> urls = options.operands(1);
        Downloads state = context.state(Downloads.class).orElseGet(Downloads::new);
        long timeout = Numbers.whole(options, "T", DEFAULT_TIMEOUT_SECONDS) * 1000L;
        while (state.index < urls.size()) {
            String typed = urls.get(state.index);
            Transfer transfer = state.transfer != null ? state.transfer : open(typed);
            state.transfer = transfer;
            String host = state.redirects == 0 ? hostIn(typed) : transfer.url().authority();
            Request request = request(transfer.url(), host, timeout == 0 ? Station.FOR_EVER : timeout);
            String server = request.via().map(Url::authority).orElse(host);
            boolean wasResolved = !transfer.ip().isEmpty();
            Optional<Result> result = transfer.advance(station, request);
            if (!wasResolved && !transfer.ip().isEmpty()) {
                note("Connecting to " + server + " (" + transfer.ip() + ":"
                        + request.via().orElse(transfer.url()).port() + ")");
            }
            if (result.isEmpty()) {
                return Step.await(transfer.next(station), state);
            }
            conclude(state, transfer, server, result.get());
        }
        return Step.exit(0);
    }

    /** With its port, as it was typed. */
    private static String hostIn(String url) {
        String rest = url.substring(url.contains("://") ? url.indexOf("://") + 3 : 0);
        String authority = rest.substring(0, CharMatcher.anyOf("/?#").indexIn(rest + "/"));
        return authority.substring(authority.lastIndexOf('@') + 1);
    }

    private Transfer open(String typed) {
        String host = hostIn(typed);
        List<String> parts = Splitter.on(':').limit(2).splitToList(host);
        if (typed.startsWith("ftp://") || host.startsWith("[")) {
            throw new NotSimulatedException((host.startsWith("[") ? "IPv6" : "FTP") + " is not simulated");
        } else if (typed.contains("://")
                && typed.indexOf("://") < typed.indexOf('/')
                && !typed.matches("(?s)https?://.*")) {
            throw new BadInputException("not an http or ftp url: " + typed);
        }
        if (parts.size() == 2 && Numbers.port(parts.get(1)).isEmpty()) {
            throw new BadInputException("bad port '" + parts.get(1) + "'");
        }
        if (parts.get(0).isEmpty() || CharMatcher.whitespace().matchesAnyOf(host)) {
            throw new BadInputException("bad address '" + host + "'");
        }
        // Whatever ends the host becomes the path's slash, and a fragment is sent too.
        Url url = Url.parse(typed);
        String rest = typed.substring(
                typed.indexOf(host, typed.contains("://") ? typed.indexOf("://") + 3 : 0) + host.length());
        String path = rest.startsWith("?") || rest.startsWith("/") ? "/" + rest.substring(1) : url.path();
        return Transfer.to(new Url(url.scheme(), url.credentials(), url.host(), url.port(), path), context.now());
    }

    private Request request(Url url, String host, long timeout) {
        Headers usual = Headers.of("Host", host)
                .plus("User-Agent", options.value("U").orElse("Wget"))
                .plus("Connection", "close")
                .plus("Authorization", url.credentials().isEmpty() ? "" : Request.basic(url.credentials()));
        Headers headers = Downloads.headers(usual, options.values("header"));
        Optional<Bytes> body = options.value("post-data")
                .map(data -> Text.encode(data, context))
                .or(() -> options.value("post-file")
                        .map(file -> opening(file, () -> context.files().read(file))));
        Optional<Url> proxy = Proxies.forUrl(
                url, options.value("Y").orElse("on").equals("off") ? "" : Proxies.variable(context, "http_proxy"), "");
        HttpCall call = new HttpCall(
                body.isPresent() ? "POST" : "GET",
                proxy.isPresent() ? url.toString() : url.path(),
                body.map(form -> Downloads.withForm(headers, form)).orElse(headers),
                body.orElse(Bytes.EMPTY),
                "");
        return new Request(Request.Purpose.HTTP, call, Trust.ANY, timeout, timeout, proxy);
    }

    private void conclude(Downloads state, Transfer transfer, String server, Result result) {
        Url url = transfer.url();
        if (url.isSecure()
                && !options.has("no-check-certificate")
                && context.isApplet()
                && (result.isAnswered() || result.ending() == Result.Ending.NOT_TLS)) {
            context.stderr().println("wget: note: TLS certificate validation not implemented");
        }
        boolean isAccepted = ACCEPTED.contains(result.status());
        if (options.has("S")) {
            result.head().stream()
                    .limit(isAccepted ? result.head().size() : 1)
                    .forEach(line -> context.stderr().println("  " + line));
            if (isAccepted) {
                context.stderr().println("  ");
            }
        }
        if (!isAccepted) {
            throw new BadInputException(complaint(server, result));
        } else if (result.redirect().isPresent()) {
            if (state.redirects++ == MAX_REDIRECTS) {
                throw new BadInputException("too many redirections");
            }
            Url next = url.follow(result.redirect().get());
            state.transfer = result.redirect().get().startsWith("/")
                    ? transfer.again(next, context.now())
                    : open(next.toString());
            return;
        } else if (!options.has("spider")) {
            save(state, result);
        } else if (!station.isBusyBoxBefore(SAYS_SAVING)) {
            note("remote file exists");
        }
        state.finishOne(0);
    }

    private static String complaint(String server, Result result) {
        return switch (result.ending()) {
            case DONE, CUT_SHORT, BAD_CHUNK ->
                "server returned error: " + result.head().get(0);
            case UNKNOWN_HOST -> "bad address '" + server + "'";
            case REFUSED, UNREACHABLE ->
                "can't connect to remote host (" + result.ip() + "): " + result.connectionFailure();
            case CONNECT_TIMEOUT, ANSWER_TIMEOUT ->
                result.ip().isEmpty() ? "bad address '" + server + "'" : "download timed out";
            case NOT_TLS, UNTRUSTED -> "error getting response: Connection reset by peer";
            case NO_ANSWER, NOT_HTTP -> "error getting response";
        };
    }

    private void save(Downloads state, Result result) {
        String path = Url.parse(options.operands().get(state.index)).path();
        String name = options.value("O")
                .orElse(options.value("P").map(directory -> directory + "/").orElse("")
                        + (path.endsWith("/") ? "index.html" : FilePaths.name(path)));
        if (!options.has("O") && !options.has("c") && context.files().exists(name)) {
            throw new BadInputException("can't open '" + name + "': File exists");
        }
        if (!options.has("O") || state.index == 0) {
            opening(name, () -> {
                Downloads.save(context, name, Bytes.EMPTY);
                return name;
            });
        }
        boolean announces = !station.isBusyBoxBefore(SAYS_SAVING);
        if (announces) {
            note(name.equals("-") ? "writing to stdout" : "saving to '" + name + "'");
        }
        Downloads.append(context, name, result.body());
        if (result.ending() != Result.Ending.DONE) {
            throw new BadInputException(
                    result.ending() == Result.Ending.CUT_SHORT ? "connection closed prematurely" : "bad chunk length");
        }
        int size = result.body().size();
        if (size > 0) {
            note(String.format(
                    Locale.ROOT,
                    "%-20.20s 100%% |%s| %5s  0:00:00 ETA",
                    FilePaths.name(name),
                    "*".repeat(32),
                    size < 100_000 ? Integer.toString(size) : (size >> 10) + "k"));
        }
        if (announces) {
            note(name.equals("-") ? "written to stdout" : "'" + name + "' saved");
        }
    }

    private static <T> T opening(String file, Supplier<T> use) {
        try {
            return use.get();
        } catch (FileException e) {
            throw new BadInputException(
                    "can't open '" + file + "': " + e.reason().text(), e);
        }
    }

    private void note(String line) {
        if (!options.has("q")) {
            context.stderr().println(line);
        }
    }
}
