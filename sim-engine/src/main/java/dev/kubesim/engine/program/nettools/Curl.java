package dev.kubesim.engine.program.nettools;

import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.kernel.Gzip;
import dev.kubesim.engine.network.Url;
import dev.kubesim.engine.program.client.Request;
import dev.kubesim.engine.program.client.Result;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.program.client.Transfer;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** curl, for HTTP and HTTPS, with its messages and exit codes. */
final class Curl {
    private static final ImmutableSet<String> OTHER_SCHEMES = ImmutableSet.of(
            "file", "ftp", "ftps", "sftp", "scp", "smtp", "imap", "ldap", "mqtt", "ws", "wss", "dict", "gopher",
            "tftp");
    private static final ImmutableSet<Integer> TRANSIENT = ImmutableSet.of(408, 429, 500, 502, 503, 504);

    private final Station station;
    private final Context context;
    private final CurlOptions asked;
    private final Options options;
    private final CurlTls tls;

    private Curl(Station station) {
        this.station = station;
        this.context = station.context();
        this.asked = new CurlOptions(context);
        this.options = asked.all;
        this.tls = new CurlTls(context, options);
    }

    static Step run(Station station) {
        try {
            return new Curl(station).fetchAll();
        } catch (CurlOptions.Refusal refusal) {
            station.context().stderr().println(String.valueOf(refusal.getMessage()));
            return Step.exit(refusal.code);
        }
    }

    private Step fetchAll() {
        List<String> urls = asked.urls();
        if (options.has("V")) {
            context.stdout()
                    .println("curl " + CurlOptions.VERSION + " (x86_64-pc-linux-gnu) libcurl/" + CurlOptions.VERSION
                            + "\nProtocols: http https");
            return Step.exit(0);
        } else if (urls.isEmpty()) {
            throw new CurlOptions.Refusal(2, context.arguments().isEmpty() ? "" : "(2) no URL specified");
        }
        Downloads state = context.state(Downloads.class).orElseGet(this::begin);
        while (state.index < urls.size()) {
            Transfer transfer = state.transfer;
            if (transfer == null) {
                open(state, () -> Url.parse(urls.get(state.index)));
                continue;
            }
            Request request = asked.request(transfer.url(), state.body, state.redirects == 0);
            Optional<Result> result = transfer.advance(station, request);
            if (result.isEmpty()) {
                return Step.await(transfer.next(station), state);
            }
            conclude(state, new CurlReport(context, transfer, request, result.get()));
        }
        return Step.exit(state.exitCode);
    }

    private Downloads begin() {
        Downloads state = new Downloads();
        state.body = asked.readBody();
        return state;
    }

    private void open(Downloads state, Supplier<Url> target) {
        Url url;
        try {
            url = target.get();
        } catch (NotSimulatedException e) {
            throw e;
        } catch (BadInputException malformed) {
            state.finishOne(report(new CurlFailure(3, "URL rejected: " + malformed.getMessage())));
            return;
        }
        Optional<CurlFailure> badFile = url.isSecure() ? tls.badFile() : Optional.empty();
        if (OTHER_SCHEMES.contains(url.scheme())) {
            throw new NotSimulatedException("the protocol " + url.scheme() + " is not simulated");
        } else if (!url.isHttp() && !url.scheme().equals("telnet")) {
            state.finishOne(report(new CurlFailure(1, "Protocol \"" + url.scheme() + "\" not supported")));
        } else if (badFile.isPresent()) {
            state.finishOne(report(badFile.get()));
        } else {
            state.transfer = Transfer.to(url, context.now());
        }
    }

    private void conclude(Downloads state, CurlReport report) {
        Url url = report.transfer().url();
        Result result = report.result();
        Optional<CurlFailure> failure = (options.has("f") || options.has("fail-with-body")) && result.status() >= 400
                ? Optional.of(new CurlFailure(22, "The requested URL returned error: " + result.status()))
                : report.transfer()
                        .handshake()
                        .filter(any ->
                                result.ending() == Result.Ending.UNTRUSTED || result.ending() == Result.Ending.NOT_TLS)
                        .map(handshake -> tls.failure(handshake, url.host()))
                        .or(() -> CurlFailure.of(
                                report.server(), result, report.transfer().elapsedMillis()));
        String destination = destination(state.index, url);
        if (showsMeter(destination) && state.redirects == 0) {
            report.showMeter();
        }
        if (options.has("v")) {
            report.trace(failure, station.peer().ip(), tls);
        }
        if (!url.isHttp() && failure.isEmpty()) {
            throw new NotSimulatedException("telnet is not simulated beyond connecting, which succeeded; use nc");
        }
        Bytes head = Bytes.utf8(result.isAnswered() ? result.headText() : "");
        options.value("D").ifPresent(file -> Downloads.save(context, file, head));
        Bytes shownHead = options.has("i") || options.has("I") ? head : Bytes.EMPTY;
        int mostRedirects = options.count("max-redirs", Downloads.MAX_REDIRECTS);
        boolean isRedirected = options.has("L") && result.redirect().isPresent();
        if (isRedirected && state.redirects < mostRedirects) {
            state.redirects++;
            if (result.status() >= 307 && !state.body.isEmpty()) {
                context.notice(
                        "curl: sending the data again after a redirect is not simulated, so it goes on with GET");
            }
            context.stdout().write(destination.equals("-") ? shownHead : Bytes.EMPTY);
            open(state, () -> url.follow(result.redirect().orElseThrow()));
        } else if (isWorthRetrying(result, failure.isPresent()) && state.retries < options.count("retry", 0)) {
            failure.ifPresent(this::report);
            long pause = options.count("retry-delay", 1 << Math.min(state.retries, 9)) * 1000L;
            state.retries++;
            state.transfer = Transfer.to(url, context.now() + pause);
        } else {
            Optional<CurlFailure> last = isRedirected
                    ? Optional.of(new CurlFailure(47, "Maximum (" + mostRedirects + ") redirects followed"))
                    : save(destination, shownHead, result).or(() -> failure);
            int code = last.map(this::report).orElse(0);
            options.value("w")
                    .ifPresent(format -> context.stdout().print(report.writeOut(format, last, state.redirects)));
            state.finishOne(code);
        }
    }

    /** The terminal has no way to say whether a person is reading, so it never shows one. */
    private boolean showsMeter(String destination) {
        return !options.has("s")
                && !options.has("no-progress-meter")
                && !context.isInTerminal()
                && !(destination.equals("-") && context.descriptors().isTty(1));
    }

    private Optional<CurlFailure> save(String destination, Bytes head, Result result) {
        if (!result.isAnswered() || (options.has("f") && result.status() >= 400)) {
            return Optional.empty();
        }
        Bytes body = options.has("I") ? Bytes.EMPTY : result.body();
        if (options.has("compressed")
                && !body.isEmpty()
                && !result.header("Content-Encoding").isEmpty()) {
            body = expanded(body);
        }
        Bytes content = head.plus(body);
        try {
            Downloads.save(context, destination, content);
            return Optional.empty();
        } catch (FileException e) {
            if (!options.has("s")) {
                context.stderr()
                        .println("Warning: Failed to open the file " + destination + ": "
                                + e.reason().text());
            }
            return Optional.of(new CurlFailure(23, "client returned ERROR on write of " + content.size() + " bytes"));
        }
    }

    private Bytes expanded(Bytes body) {
        try (InputStream in = Gzip.expanding(body)) {
            byte[] plain = in.readNBytes(Volumes.MAX_FILE_BYTES);
            context.charge(8L * plain.length);
            if (in.read() >= 0) {
                throw new NotSimulatedException(
                        "an answer of more than " + (Volumes.MAX_FILE_BYTES >> 20) + " MiB is not simulated");
            }
            return Bytes.copyOf(plain);
        } catch (IOException other) {
            throw new NotSimulatedException("an encoding other than sound gzip is not simulated");
        }
    }

    /** One -o serves all the URLs of a single pattern. */
    private String destination(int index, Url url) {
        List<String> named = options.values("o");
        int position = options.operands().size() + options.values("url").size() == 1 ? 0 : index;
        return position < named.size() ? named.get(position) : options.has("O") ? Downloads.fileName(url) : "-";
    }

    private boolean isWorthRetrying(Result result, boolean failed) {
        return switch (result.ending()) {
            case UNKNOWN_HOST, CONNECT_TIMEOUT, ANSWER_TIMEOUT -> true;
            case REFUSED -> options.has("retry-connrefused") || options.has("retry-all-errors");
            default -> TRANSIENT.contains(result.status()) || (failed && options.has("retry-all-errors"));
        };
    }

    private int report(CurlFailure failure) {
        if (!options.has("s") || options.has("S")) {
            context.stderr()
                    .println("curl: (" + failure.code() + ") " + failure.message()
                            + (failure.code() == CurlTls.UNTRUSTED ? "\n" + CurlTls.ADVICE : ""));
        }
        return failure.code();
    }
}
