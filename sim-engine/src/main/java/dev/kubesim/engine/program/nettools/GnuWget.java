package dev.kubesim.engine.program.nettools;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.primitives.Doubles;
import dev.kubesim.engine.network.Addresses;
import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.Url;
import dev.kubesim.engine.program.client.Request;
import dev.kubesim.engine.program.client.Result;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.program.client.Transfer;
import dev.kubesim.engine.program.client.Trust;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.BareUsage;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** GNU's wget, which checks certificates, tries twenty times after a timeout, and tells failures apart by its exit code. */
final class GnuWget {
    private static final String OPTIONS =
            "q|quiet O|output-document= P|directory-prefix= S|server-response T|timeout= t|tries="
                    + " U|user-agent= spider header= post-data= post-file= method= body-data= no-check-certificate ca-certificate="
                    + " n= no-verbose no-cache no-proxy retry-connrefused waitretry= content-on-error 4|inet4-only";
    private static final int DEFAULT_TRIES = 20;
    private static final int MAX_REDIRECTS = 20;
    private static final int MAX_COPIES = 1000;
    private static final int NETWORK_FAILURE = 4;
    private static final int TLS_FAILURE = 5;
    private static final int NOT_AUTHENTICATED = 6;
    private static final int SERVER_ERROR = 8;
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final Station station;
    private final Context context;
    private final Options options;

    GnuWget(Station station) {
        this.station = station;
        this.context = station.context();
        this.options = Utility.options(context, OPTIONS);
    }

    Step run() {
        List<String> urls = options.operands();
        if (urls.isEmpty()) {
            throw new BadInputException(
                    "missing URL\nUsage: wget [OPTION]... [URL]...\n\nTry `wget --help' for more options.");
        } else if (options.values("n").stream().anyMatch(letter -> !letter.equals("v"))) {
            throw new NotSimulatedException("of the options that start with -n, all but -nv are not simulated");
        }
        Downloads state = context.state(Downloads.class).orElseGet(this::begin);
        while (state.index < urls.size()) {
            Transfer transfer =
                    state.transfer != null ? state.transfer : open(state, Url.parse(urls.get(state.index)), 0);
            Optional<Result> result = transfer.advance(station, request(transfer.url()));
            if (result.isEmpty()) {
                return Step.await(transfer.next(station), state);
            }
            conclude(state, transfer, result.get());
        }
        return Step.exit(state.exitCode);
    }

    private Downloads begin() {
        options.value("T").filter(text -> Doubles.tryParse(text) == null).ifPresent(text -> {
            throw new BadInputException("--timeout: Invalid time period '" + text + "'");
        });
        try {
            options.value("O").ifPresent(file -> Downloads.save(context, file, Bytes.EMPTY));
        } catch (FileException e) {
            throw new BareUsage(requireNonNull(e.getMessage()));
        }
        for (String url : options.operands()) {
            if (url.startsWith(":")) {
                throw new BareUsage(url + ": Scheme missing.");
            } else if (!url.contains("://") && isRecent()) {
                context.stderr().println("Prepended http:// to '" + url + "'");
            }
        }
        if (options.has("spider")) {
            tell("Spider mode enabled. Check if remote file exists.");
        }
        Downloads state = new Downloads();
        state.body = options.value("post-file")
                .map(context.files()::read)
                .orElseGet(() -> Text.encode(
                        options.value("post-data")
                                .or(() -> options.value("body-data"))
                                .orElse(""),
                        context));
        context.keep(state);
        return state;
    }

    /** Debian 12 and Ubuntu have 1.21. The others have 1.25, which speaks of a missing scheme even with -q. */
    private boolean isRecent() {
        return context.files().linesOf("/etc/os-release").stream()
                .noneMatch(line -> line.equals("VERSION_CODENAME=bookworm") || line.equals("ID=ubuntu"));
    }

    private Transfer open(Downloads state, Url url, long pauseMillis) {
        if (!url.isHttp()) {
            throw new NotSimulatedException("the scheme " + url.scheme() + " is not simulated");
        }
        tell("--" + time(pauseMillis) + "--  "
                + (state.retries == 0 ? "" : String.format(Locale.ROOT, "(try:%2d)  ", state.retries + 1)) + url);
        Transfer transfer = Transfer.to(url, context.now() + pauseMillis);
        state.transfer = transfer;
        return transfer;
    }

    private Request request(Url url) {
        Bytes body = context.state(Downloads.class).orElseThrow().body;
        Headers usual = Headers.of("Host", url.authority())
                .plus("User-Agent", options.value("U").orElse(isRecent() ? "Wget/1.25.0" : "Wget/1.21.3"))
                .plus("Accept", "*/*")
                .plus("Accept-Encoding", "identity")
                .plus("Authorization", url.credentials().isEmpty() ? "" : Request.basic(url.credentials()))
                .plus("Connection", "Keep-Alive");
        boolean posts = options.has("post-data") || options.has("post-file");
        Headers headers = Downloads.headers(
                posts || options.has("body-data") ? Downloads.withForm(usual, body) : usual, options.values("header"));
        Optional<Url> proxy = Proxies.forUrl(
                url,
                options.has("no-proxy") ? "" : Proxies.variable(context, url.scheme() + "_proxy"),
                Proxies.variable(context, "no_proxy"));
        String method = options.value("method").orElse(posts ? "POST" : options.has("spider") ? "HEAD" : "GET");
        Trust trust = url.isSecure() ? new WgetTls(context, options).trust() : Trust.PUBLIC;
        long timeout = Station.millis(options, "T", 900_000);
        return new Request(
                Request.Purpose.HTTP,
                new HttpCall(method, proxy.isPresent() ? url.toString() : url.path(), headers, body, ""),
                trust,
                timeout,
                timeout,
                proxy);
    }

    private void conclude(Downloads state, Transfer transfer, Result result) {
        Url url = transfer.url();
        if (url.isSecure() && state.index + state.retries + state.redirects == 0) {
            new WgetTls(context, options).greeting().ifPresent(this::tell);
        }
        boolean isNamed = !Addresses.isAddress(url.host());
        String named = url.host() + " (" + url.host() + ")";
        if (result.ip().isEmpty()) {
            tell("Resolving " + named + "... failed: Name or service not known.");
            warn("wget: unable to resolve host address '" + url.host() + "'");
            finish(state, NETWORK_FAILURE);
            return;
        } else if (isNamed && state.retries + state.redirects == 0) {
            tell("Resolving " + named + "... " + result.ip());
        }
        String connecting = "Connecting to " + (isNamed ? named + "|" + result.ip() + "|" : result.ip()) + ":"
                + url.port() + "... ";
        List<String> complaints = transfer.handshake()
                .filter(handshake -> !handshake.chain().isEmpty())
                .map(handshake -> new WgetTls(context, options).complaints(handshake, url.host()))
                .orElse(
                        result.ending() == Result.Ending.UNTRUSTED
                                ? List.of("ERROR: The certificate of '" + url.host() + "' is not trusted.")
                                : List.of());
        if (!complaints.isEmpty()) {
            tell(connecting + "connected.");
            complaints.forEach(this::warn);
        }
        String asking =
                (complaints.isEmpty() ? connecting + "connected.\n" : "") + "HTTP request sent, awaiting response... ";
        switch (result.ending()) {
            case REFUSED ->
                fail(state, url, connecting, "failed: Connection refused.", options.has("retry-connrefused"));
            case UNREACHABLE -> fail(state, url, connecting, "failed: No route to host.", false);
            case CONNECT_TIMEOUT, UNKNOWN_HOST -> fail(state, url, connecting, "failed: Connection timed out.", true);
            case ANSWER_TIMEOUT -> fail(state, url, asking, "Read error (Connection timed out) in headers.", true);
            case NO_ANSWER -> fail(state, url, asking, "No data received.", true);
            case NOT_HTTP ->
                throw new NotSimulatedException("taking an answer without a head as HTTP/0.9 is not simulated");
            case NOT_TLS ->
                fail(
                        state,
                        url,
                        connecting + "connected.\n",
                        (transfer.handshake().isPresent()
                                        ? "GnuTLS: A TLS fatal alert has been received.\nGnuTLS: received alert [40]: Handshake failed"
                                        : "GnuTLS: An unexpected TLS packet was received.")
                                + "\nUnable to establish SSL connection.",
                        false);
            case UNTRUSTED -> finish(state, TLS_FAILURE);
            case CUT_SHORT, BAD_CHUNK ->
                fail(
                        state,
                        url,
                        asking + statusOf(result) + "\n",
                        "Connection closed at byte " + result.body().size() + ".",
                        true);
            case DONE -> {
                tell(asking + (options.has("S") ? "" : statusOf(result)));
                result.head().stream()
                        .filter(line -> options.has("S"))
                        .forEach(line -> context.stderr().println("  " + line));
                take(state, url, result);
            }
        }
    }

    private void fail(Downloads state, Url url, String soFar, String why, boolean mayRetry) {
        warn((isVerbose() ? soFar : "") + why);
        int tries = options.count("t", DEFAULT_TRIES);
        if (mayRetry && (tries == 0 || state.retries + 1 < tries)) {
            tell("Retrying.\n");
            state.retries++;
            open(state, url, Math.min(state.retries, options.count("waitretry", 10)) * 1000L);
            return;
        } else if (mayRetry) {
            tell("Giving up.\n");
        }
        finish(state, NETWORK_FAILURE);
    }

    private void take(Downloads state, Url url, Result result) {
        if (result.redirect().isPresent() && state.redirects++ < MAX_REDIRECTS) {
            tell("Location: " + result.redirect().get() + " [following]");
            open(state, url.follow(result.redirect().get()), 0);
        } else if (result.status() == 401) {
            warn("\nUsername/Password Authentication Failed.");
            finish(state, NOT_AUTHENTICATED);
        } else if (result.status() >= 300) {
            if (options.has("content-on-error")) {
                save(url, result);
            }
            String error = options.has("spider")
                    ? "Remote file does not exist -- broken link!!!"
                    : time(0) + " ERROR " + statusOf(result).replaceFirst(" ", ": ") + ".";
            warn(
                    result.redirect().isPresent()
                            ? MAX_REDIRECTS + " redirections exceeded."
                            : isVerbose() ? error + "\n" : url + ":\n" + error);
            finish(state, SERVER_ERROR);
        } else {
            String type = result.header("Content-Type")
                    .map(value -> " [" + Splitter.on(';').splitToList(value).get(0) + "]")
                    .orElse("");
            tell("Length: " + result.header("Content-Length").orElse("unspecified") + type);
            if (options.has("spider")) {
                tell(
                        type.contains("html")
                                ? "Remote file exists and could contain further links,\nbut recursion is disabled -- not retrieving.\n"
                                : "Remote file exists.\n");
            } else {
                save(url, result);
            }
            finish(state, 0);
        }
    }

    private void save(Url url, Result result) {
        String name = options.value("O").orElseGet(() -> freeName(url));
        tell("Saving to: '" + (name.equals("-") ? "STDOUT" : name) + "'");
        Downloads.append(context, name, result.body());
        String size = "[" + result.body().size() + "/" + result.body().size() + "]";
        warn(
                isVerbose()
                        ? "\n     0K" + " ".repeat(55) + "100% 10.0M=0s\n\n" + time(0) + " (10.0 MB/s) - "
                                + (name.equals("-") ? "written to stdout " : "'" + name + "' saved ") + size + "\n"
                        : time(0) + " URL:" + url + " " + size + " -> \"" + name + "\" [1]");
    }

    private String freeName(Url url) {
        options.value("P").ifPresent(context.files()::makeDirectories);
        String wanted = options.value("P").map(directory -> directory + "/").orElse("") + Downloads.fileName(url);
        return IntStream.range(0, MAX_COPIES)
                .mapToObj(copy -> copy == 0 ? wanted : wanted + "." + copy)
                .filter(name -> !context.files().exists(name))
                .findFirst()
                .orElseThrow(() -> new NotSimulatedException(
                        "more than " + MAX_COPIES + " copies of a download are not simulated"));
    }

    /** The lowest code of a failure wins. */
    private static void finish(Downloads state, int code) {
        state.finishOne(code == 0 || (state.exitCode != 0 && state.exitCode < code) ? state.exitCode : code);
    }

    private static String statusOf(Result result) {
        return result.head().get(0).substring(result.head().get(0).indexOf(' ') + 1);
    }

    private String time(long aheadMillis) {
        return TIME.format(Instant.ofEpochMilli(context.now() + aheadMillis));
    }

    private boolean isVerbose() {
        return !options.has("n") && !options.has("no-verbose");
    }

    private void tell(String text) {
        if (isVerbose()) {
            warn(text);
        }
    }

    private void warn(String text) {
        if (!options.has("q")) {
            context.stderr().println(text);
        }
    }
}
