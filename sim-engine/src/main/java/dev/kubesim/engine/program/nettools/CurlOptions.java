package dev.kubesim.engine.program.nettools;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Doubles;
import dev.kubesim.engine.kernel.ByteQueue;
import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.Url;
import dev.kubesim.engine.program.client.Request;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.program.client.Trust;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.RealTool;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.net.URLEncoder;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What curl's command line asks for. */
final class CurlOptions {
    static final String OPTIONS =
            "s|silent S|show-error f|fail fail-with-body k|insecure L|location I|head i|include|show-headers"
                    + " v|verbose o|output= O|remote-name D|dump-header= w|write-out= X|request= H|header= d|data|data-ascii= data-raw="
                    + " data-binary= data-urlencode= json= G|get u|user= A|user-agent= e|referer= r|range= b|cookie= m|max-time= connect-timeout="
                    + " cacert= capath= 1|tlsv1 tlsv1.0 tlsv1.1 tlsv1.2 tlsv1.3 E|cert= key= resolve= connect-to= x|proxy= noproxy= url= retry= retry-delay= retry-connrefused retry-all-errors"
                    + " max-redirs= 4|ipv4 N|no-buffer no-progress-meter no-keepalive compressed 0|http1.0 http1.1 g|globoff path-as-is V|version";
    private static final ImmutableSet<String> DATA =
            ImmutableSet.of("d", "data-raw", "data-binary", "data-urlencode", "json");
    private static final ImmutableSet<String> NUMBERS =
            ImmutableSet.of("m", "connect-timeout", "retry", "retry-delay", "max-redirs");
    private static final String ADVICE = "curl: try 'curl --help' or 'curl --manual' for more information";

    static final String VERSION = "8.14.1";

    /** The command line is wrong. Its message is all that curl prints. */
    static final class Refusal extends BadInputException {
        final int code;

        Refusal(int code, String cause) {
            super((cause.isEmpty() ? "" : "curl: " + cause + "\n") + ADVICE);
            this.code = code;
        }
    }

    private final Context context;
    final Options all;

    CurlOptions(Context context) {
        this.context = context;
        this.all = parse(context.arguments());
        for (Options.Given given : all.given()) {
            if (NUMBERS.contains(given.name()) && Doubles.tryParse(given.value()) == null) {
                throw new Refusal(2, "option " + dashed(given.name()) + ": expected a proper numerical parameter");
            }
        }
    }

    private static Options parse(List<String> arguments) {
        try {
            return new Options(OPTIONS, arguments);
        } catch (Options.UnknownOptionException unknown) {
            try {
                return RealTool.of("curl", false).parse(OPTIONS, arguments);
            } catch (Options.UsageException mistake) {
                throw new Refusal(2, "option " + unknown.spelling() + ": is unknown");
            }
        } catch (Options.UsageException other) {
            boolean lacksValue = String.valueOf(other.getMessage()).contains("requires");
            throw new Refusal(
                    2,
                    lacksValue
                            ? "option " + Iterables.getLast(arguments) + ": requires parameter"
                            : String.valueOf(other.getMessage()));
        }
    }

    private static String dashed(String name) {
        return (name.length() == 1 ? "-" : "--") + name;
    }

    List<String> urls() {
        List<String> typed = Stream.concat(all.values("url").stream(), all.operands().stream())
                .toList();
        return all.has("g") ? typed : UrlGlobs.expand(typed, context);
    }

    /** All the data, from files too. Call it once. */
    Bytes readBody() {
        ByteQueue body = new ByteQueue(Bytes.EMPTY);
        boolean isFirst = true;
        for (Options.Given given : all.given()) {
            if (DATA.contains(given.name())) {
                body.add(isFirst || given.name().equals("json") ? Bytes.EMPTY : Bytes.utf8("&"));
                body.add(data(given.name(), given.value()));
                Text.checkLength(body.size());
                isFirst = false;
            }
        }
        return body.take(body.size());
    }

    private Bytes data(String option, String value) {
        if (option.equals("data-urlencode")) {
            int start = value.indexOf('=') + 1;
            if (start == 0 && value.contains("@")) {
                throw new NotSimulatedException("--data-urlencode with a file is not simulated");
            }
            return Text.encode(
                    value.substring(start == 1 ? 1 : 0, start) + URLEncoder.encode(value.substring(start), UTF_8),
                    context);
        } else if (!value.startsWith("@") || option.equals("data-raw")) {
            return Text.encode(value, context);
        } else if (!value.equals("@-") && !context.files().exists(value.substring(1))) {
            throw new Refusal(26, "option " + dashed(option) + ": error encountered when reading a file");
        }
        Bytes content = value.equals("@-")
                ? context.stdin().readToEnd()
                : context.files().read(value.substring(1));
        context.charge(5L * content.size());
        return option.equals("d")
                ? Text.encode(CharMatcher.anyOf("\r\n").removeFrom(content.text()), context)
                : content;
    }

    /** @param isRepeated false after a redirect that turns a POST into a GET */
    Request request(Url url, Bytes data, boolean isRepeated) {
        context.charge(1000
                + 10L * data.size()
                + context.arguments().stream()
                        .mapToLong(word -> 50 + 5L * word.length())
                        .sum());
        boolean hasData = isRepeated && DATA.stream().anyMatch(all::has);
        boolean sends = hasData && !all.has("G");
        Optional<Url> proxy = Proxies.forUrl(
                url,
                all.value("x").orElse(Proxies.variable(context, url.scheme() + "_proxy")),
                all.value("noproxy")
                        .orElse(Proxies.variable(context, "no_proxy") + "," + Proxies.variable(context, "NO_PROXY")));
        String path = (proxy.isPresent() ? "http://" + url.authority() : "")
                + (all.has("path-as-is") ? url.path() : withoutDots(url.path()))
                + (hasData && all.has("G") ? (url.path().contains("?") ? "&" : "?") + data.text() : "");
        String method =
                all.value("X").filter(given -> !given.isEmpty()).orElse(all.has("I") ? "HEAD" : sends ? "POST" : "GET");
        HttpCall call = new HttpCall(
                method,
                path,
                headers(url, sends ? Optional.of(data) : Optional.empty()),
                sends ? data : Bytes.EMPTY,
                "");
        return new Request(
                url.isHttp() ? Request.Purpose.HTTP : Request.Purpose.KNOCK,
                all.has("0") ? call.withVersion("HTTP/1.0") : call,
                url.isSecure() ? new CurlTls(context, all).trust() : Trust.PUBLIC,
                Station.millis(all, "connect-timeout", Station.FOR_EVER),
                Station.millis(all, "m", Station.FOR_EVER),
                proxy.or(() -> detour(url)));
    }

    private static String withoutDots(String target) {
        String path = Splitter.on('?').splitToList(target).get(0);
        boolean hasDots = (path + "/").contains("/../") || (path + "/").contains("/./");
        return hasDots
                ? CharMatcher.is('/').collapseFrom(FilePaths.absolute("/", path) + (path.endsWith("/") ? "/" : ""), '/')
                        + target.substring(path.length())
                : target;
    }

    private Headers headers(Url url, Optional<Bytes> body) {
        String credentials = all.value("u").orElse(url.credentials());
        if (all.values("b").stream().anyMatch(cookie -> !cookie.contains("="))) {
            throw new NotSimulatedException("a file of cookies is not simulated");
        }
        Headers usual = Headers.of("Host", url.authority())
                .plus("Authorization", credentials.isEmpty() ? "" : Request.basic(credentials))
                .plus("Range", all.value("r").map(range -> "bytes=" + range).orElse(""))
                .plus("User-Agent", all.value("A").orElse("curl/" + VERSION))
                .plus("Accept", all.has("json") ? "" : "*/*")
                .plus("Accept-Encoding", all.has("compressed") ? "deflate, gzip, br, zstd" : "")
                .plus("Referer", all.value("e").orElse(""))
                .plus("Cookie", String.join(";", all.values("b")));
        usual = all.has("json")
                ? usual.with("Content-Type", "application/json").with("Accept", "application/json")
                : usual;
        Headers given = new Headers(Downloads.headers(usual, all.values("H")).all().stream()
                .sorted(Comparator.comparing(header -> !header.isNamed("Host")))
                .toList());
        Headers framed = body.map(given::withLengthOf).orElse(given);
        return body.isPresent() && framed.find("Content-Type").isEmpty()
                ? framed.plus("Content-Type", Downloads.FORM)
                : framed;
    }

    /** Where --connect-to and --resolve send it. */
    private Optional<Url> detour(Url url) {
        return Stream.concat(
                        all.values("connect-to").stream(),
                        all.values("resolve").stream().map(entry -> entry + ":"))
                .map(entry -> Splitter.on(':').splitToList(entry))
                .filter(parts -> parts.size() == 4
                        && List.of("", "*", url.host()).contains(Ascii.toLowerCase(parts.get(0)))
                        && List.of("", Integer.toString(url.port())).contains(parts.get(1)))
                .map(parts -> new Url(
                        url.scheme(),
                        "",
                        parts.get(2).isEmpty() ? url.host() : parts.get(2),
                        Numbers.port(parts.get(3)).orElse(url.port()),
                        "/"))
                .findFirst();
    }
}
