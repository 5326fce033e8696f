package dev.kubesim.engine.program.nettools;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.kernel.ByteQueue;
import dev.kubesim.engine.network.Url;
import dev.kubesim.engine.program.client.Request;
import dev.kubesim.engine.program.client.Result;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.program.client.Transfer;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Output;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Pem;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/** curl, for HTTP and HTTPS, with its messages and exit codes. It never shows a progress meter. */
final class Curl {
    private static final String OPTIONS =
            "s|silent S|show-error f|fail k|insecure L|location I|head i|include v|verbose"
                    + " o|output= O|remote-name w|write-out= X|request= H|header= d|data|data-raw|data-binary= json= u|user="
                    + " A|user-agent= m|max-time= connect-timeout= cacert= resolve= retry= retry-delay= retry-connrefused"
                    + " retry-all-errors 4|ipv4 N|no-buffer no-progress-meter compressed http1.1 g|globoff";

    private record Failure(int code, String message) {}

    private final Station station;
    private final Context context;
    private final Options options;

    Curl(Station station) {
        this.station = station;
        this.context = station.context();
        this.options = new Options(OPTIONS, context.arguments());
    }

    Step run() {
        List<String> urls = options.operands();
        if (urls.isEmpty()) {
            return Step.exit(report(new Failure(2, "no URL specified")));
        }
        Downloads state = context.state(Downloads.class).orElseGet(this::begin);
        while (state.index < urls.size()) {
            Transfer transfer = state.transfer;
            if (transfer == null) {
                open(state, () -> Url.parse(urls.get(state.index)));
                continue;
            }
            Optional<Result> result = transfer.advance(station, request(state.body));
            if (result.isEmpty()) {
                return Step.await(transfer.next(station), state);
            }
            conclude(state, transfer, result.get());
        }
        return Step.exit(state.exitCode);
    }

    private Downloads begin() {
        Downloads state = new Downloads();
        ByteQueue body = new ByteQueue(Bytes.EMPTY);
        Bytes separator = Bytes.EMPTY;
        for (String data : Iterables.concat(options.values("d"), options.values("json"))) {
            body.add(separator);
            body.add(
                    data.equals("@-")
                            ? context.stdin().readToEnd()
                            : data.startsWith("@")
                                    ? context.files().read(data.substring(1))
                                    : Text.encode(data, context));
            Text.checkLength(body.size());
            separator = Bytes.utf8("&");
        }
        state.body = body.take(body.size());
        return state;
    }

    private void open(Downloads state, Supplier<Url> target) {
        try {
            Url url = target.get();
            if (url.isHttp()) {
                state.transfer = Transfer.to(url, context.now());
            } else {
                state.finishOne(report(new Failure(1, "Protocol \"" + url.scheme() + "\" not supported")));
            }
        } catch (BadInputException malformed) {
            state.finishOne(report(new Failure(3, "URL rejected: " + malformed.getMessage())));
        }
    }

    private Request request(Bytes body) {
        boolean sends = options.has("d") || options.has("json");
        context.charge(1000
                + 10L * body.size()
                + context.arguments().stream()
                        .mapToLong(word -> 50 + 5L * word.length())
                        .sum());
        List<String> headers =
                Lists.newArrayList("User-Agent: " + options.value("A").orElse("curl/8.11.1"), "Accept: */*");
        if (sends) {
            headers.add("Content-Type: application/" + (options.has("json") ? "json" : "x-www-form-urlencoded"));
        }
        options.value("u").ifPresent(user -> headers.add("Authorization: " + Request.basic(user)));
        headers.addAll(options.values("H"));
        Map<String, String> pinned = new TreeMap<>();
        options.values("resolve").stream()
                .filter(entry -> entry.contains(":"))
                .forEach(entry -> pinned.put(
                        entry.substring(0, entry.lastIndexOf(':')), entry.substring(entry.lastIndexOf(':') + 1)));
        boolean hasAuthority = options.value("cacert")
                .or(() -> Optional.ofNullable(context.environment().get("CURL_CA_BUNDLE")))
                .filter(path -> Pem.blocks(context.files().read(path).text(), context).stream()
                        .anyMatch(block -> block.type().equals(Pem.CERTIFICATE)))
                .isPresent();
        return new Request(
                Request.Purpose.HTTP,
                options.value("X")
                        .filter(method -> !method.isEmpty())
                        .orElse(options.has("I") ? "HEAD" : sends ? "POST" : "GET"),
                headers,
                body,
                options.has("k") ? Request.Trust.ANY : hasAuthority ? Request.Trust.CLUSTER : Request.Trust.NONE,
                Station.millis(options, "connect-timeout", Station.FOR_EVER),
                Station.millis(options, "m", Station.FOR_EVER),
                pinned);
    }

    private void conclude(Downloads state, Transfer transfer, Result result) {
        Url url = transfer.url();
        if (options.has("v")) {
            trace(url, result, request(state.body));
        }
        String head = result.head().isEmpty() || !(options.has("i") || options.has("I")) ? "" : result.headText();
        Optional<Failure> failure = failure(transfer, result);
        if (options.has("L") && result.redirect().isPresent() && state.redirects++ < Downloads.MAX_REDIRECTS) {
            context.stdout().print(options.has("o") ? "" : head);
            open(state, () -> url.follow(result.redirect().orElseThrow()));
        } else if (isWorthRetrying(result, failure.isPresent()) && state.retries < options.count("retry", 0)) {
            failure.ifPresent(this::report);
            long pause = options.count("retry-delay", 1 << Math.min(state.retries, 9)) * 1000L;
            state.retries++;
            state.transfer = Transfer.to(url, context.now() + pause);
        } else {
            if (state.redirects > Downloads.MAX_REDIRECTS) {
                failure = Optional.of(new Failure(47, "Maximum (" + Downloads.MAX_REDIRECTS + ") redirects followed"));
            } else if (result.isAnswered() && !isRejected(result)) {
                Downloads.save(
                        context,
                        destination(state.index, url),
                        Bytes.utf8(head).plus(options.has("I") ? Bytes.EMPTY : result.body()));
            }
            int code = failure.map(this::report).orElse(0);
            options.value("w").ifPresent(format -> context.stdout().print(writeOut(format, transfer, result, code)));
            state.finishOne(code);
        }
    }

    private String destination(int index, Url url) {
        List<String> named = options.values("o");
        return index < named.size() ? named.get(index) : options.has("O") ? Downloads.fileName(url) : "-";
    }

    private boolean isWorthRetrying(Result result, boolean failed) {
        return switch (result.ending()) {
            case UNKNOWN_HOST, CONNECT_TIMEOUT, ANSWER_TIMEOUT -> true;
            case REFUSED -> options.has("retry-connrefused") || options.has("retry-all-errors");
            default -> result.status() >= 500 || (failed && options.has("retry-all-errors"));
        };
    }

    private Optional<Failure> failure(Transfer transfer, Result result) {
        Url url = transfer.url();
        String after = " after " + transfer.elapsedMillis();
        String failed = "Failed to connect to " + url.host() + " port " + url.port() + after + " ms: ";
        if (isRejected(result)) {
            return Optional.of(new Failure(22, "The requested URL returned error: " + result.status()));
        }
        return Optional.ofNullable(
                switch (result.ending()) {
                    case DONE -> null;
                    case CUT_SHORT -> new Failure(18, shortfall(result));
                    case BAD_CHUNK -> new Failure(56, "Malformed encoding found in chunked-encoding");
                    case UNKNOWN_HOST -> new Failure(6, "Could not resolve host: " + url.host());
                    case REFUSED -> new Failure(7, failed + "Connection refused");
                    case CONNECT_TIMEOUT ->
                        new Failure(
                                28,
                                (result.ip().isEmpty() ? "Resolving" : "Connection") + " timed out" + after
                                        + " milliseconds");
                    case ANSWER_TIMEOUT ->
                        new Failure(28, "Operation timed out" + after + " milliseconds with 0 bytes received");
                    case NOT_TLS ->
                        new Failure(35, "TLS connect error: error:0A00010B:SSL routines::wrong version number");
                    case UNTRUSTED ->
                        new Failure(60, "SSL certificate problem: unable to get local issuer certificate");
                    case NO_ANSWER -> new Failure(52, "Empty reply from server");
                });
    }

    private boolean isRejected(Result result) {
        return options.has("f") && result.status() >= 400;
    }

    private static String shortfall(Result result) {
        return result.header("Content-Length")
                .filter(length -> result.header("Transfer-Encoding").isEmpty())
                .map(Ints::tryParse)
                .map(length -> "end of response with " + (length - result.body().size()) + " bytes missing")
                .orElse("transfer closed with outstanding read data remaining");
    }

    private int report(Failure failure) {
        if (!options.has("s") || options.has("S")) {
            context.stderr().println("curl: (" + failure.code() + ") " + failure.message());
        }
        return failure.code();
    }

    private void trace(Url url, Result result, Request request) {
        Output out = context.stderr();
        if (!result.ip().isEmpty()) {
            out.println("*   Trying " + result.ip() + ":" + url.port() + "...");
        }
        if (result.isAnswered()) {
            out.println("* Connected to " + url.host() + " (" + result.ip() + ") port " + url.port());
            out.println("> " + request.method() + " " + url.path() + " HTTP/1.1");
            out.println("> Host: " + request.callTo(url, station.peer()).header("host"));
            request.headers().stream()
                    .filter(header -> !header.startsWith("Host:"))
                    .forEach(header -> out.println("> " + header));
            out.println(">");
            result.head().forEach(line -> out.println("< " + line));
            out.println("<");
        }
    }

    private String writeOut(String format, Transfer transfer, Result result, int exitCode) {
        String status = Strings.padStart(Integer.toString(result.status()), 3, '0');
        Map<String, String> variables = ImmutableMap.of(
                "http_code", status,
                "response_code", status,
                "time_total",
                        BigDecimal.valueOf(transfer.elapsedMillis() * 1000, 6).toPlainString(),
                "remote_ip", result.ip(),
                "size_download", Integer.toString(result.body().size()),
                "url_effective", transfer.url().toString(),
                "redirect_url", result.redirect().orElse(""),
                "content_type", result.header("Content-Type").orElse(""),
                "exitcode", Integer.toString(exitCode));
        Iterator<String> parts = Splitter.on("%{")
                .split(format.replace("\\n", "\n").replace("\\t", "\t"))
                .iterator();
        context.charge(30L * format.length());
        StringBuilder text = new StringBuilder(parts.next());
        parts.forEachRemaining(part -> {
            int end = part.indexOf('}');
            String name = part.substring(0, Math.max(0, end));
            if (!variables.containsKey(name)) {
                context.stderr().println("curl: unknown --write-out variable: '" + name + "'");
            }
            context.charge(10L * variables.getOrDefault(name, "").length());
            text.append(variables.getOrDefault(name, "")).append(part, end + 1, part.length());
        });
        return text.toString();
    }
}
