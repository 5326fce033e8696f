package dev.kubesim.engine.program.nettools;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.kubesim.engine.network.Addresses;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.Url;
import dev.kubesim.engine.node.runtime.Ports;
import dev.kubesim.engine.program.client.Request;
import dev.kubesim.engine.program.client.Result;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.program.client.Transfer;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Output;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.Locale;
import java.util.Optional;

/** What curl says about one transfer that has ended: with -v, in its progress meter, and for --write-out. */
record CurlReport(Context context, Transfer transfer, Request request, Result result) {
    private static final String METER_HEAD = """
              % Total    % Received % Xferd  Average Speed   Time    Time     Time  Current
                                             Dload  Upload   Total   Spent    Left  Speed
            """;

    Url server() {
        return request.via().orElse(transfer.url());
    }

    void showMeter() {
        int size = result.body().size();
        String amount = size < 100_000 ? Integer.toString(size) : (size >> 10) + "k";
        int percent = size == 0 ? 0 : 100;
        context.stderr()
                .print(METER_HEAD
                        + String.format(
                                Locale.ROOT,
                                "\r%3d %5s  %3d %5s    0     0  %5s      0 --:--:-- --:--:-- --:--:-- %5s\n",
                                percent,
                                amount,
                                percent,
                                amount,
                                amount,
                                amount));
    }

    void trace(Optional<CurlFailure> failure, String ownIp, CurlTls tls) {
        Output out = context.stderr();
        Url server = server();
        if (!result.ip().isEmpty()) {
            if (isResolvedByOption()) {
                out.println("* Added " + shownHost() + ":" + server.port() + ":" + result.ip()
                        + " to DNS cache\n* Hostname " + shownHost() + " was found in DNS cache");
            } else if (!Addresses.isAddress(server.host())) {
                out.println("* Host " + server.host() + ":" + server.port() + " was resolved.\n* IPv6: (none)\n* IPv4: "
                        + result.ip());
            }
            out.println("*   Trying " + result.ip() + ":" + server.port() + "...");
        }
        if (result.ending() == Result.Ending.REFUSED || result.ending() == Result.Ending.UNREACHABLE) {
            out.println("* connect to " + result.ip() + " port " + server.port() + " from "
                    + (Ports.isLoopback(result.ip()) ? "127.0.0.1" : ownIp) + " port "
                    + (32_768 + context.id().pid() % 28_000) + " failed: " + result.connectionFailure());
        } else if (!result.ip().isEmpty() && result.ending() != Result.Ending.CONNECT_TIMEOUT) {
            if (transfer.url().isSecure()) {
                tls.trace(transfer.handshake(), transfer.url().host());
            }
            if (result.ending() != Result.Ending.NOT_TLS && result.ending() != Result.Ending.UNTRUSTED) {
                out.println("* Connected to " + shownHost() + " (" + result.ip() + ") port " + server.port());
                if (transfer.url().isHttp()) {
                    traceMessages(out);
                }
            }
        }
        failure.ifPresent(found -> out.println("* " + found.message()));
        boolean staysOpen =
                failure.isEmpty() && !result.header("Connection").orElse("").equalsIgnoreCase("close");
        out.println(
                staysOpen
                        ? "* Connection #0 to host " + shownHost() + " left intact"
                        : failure.isEmpty() || result.ip().isEmpty()
                                ? "* shutting down connection #0"
                                : "* closing connection #0");
    }

    /** With --resolve it goes on calling the server by the URL's name. */
    private String shownHost() {
        return isResolvedByOption() ? transfer.url().host() : server().host();
    }

    private boolean isResolvedByOption() {
        String entry = transfer.url().host() + ":" + server().port() + ":" + server().host();
        return context.arguments().contains(entry);
    }

    private void traceMessages(Output out) {
        HttpCall call = request.call();
        out.println("* using HTTP/1.x\n> " + call.method() + " " + call.path() + " " + call.version());
        call.headers().all().forEach(header -> out.println("> " + header));
        out.println(">");
        out.println(
                call.body().isEmpty()
                        ? "* Request completely sent off"
                        : "* upload completely sent off: " + call.body().size() + " bytes");
        if (result.isAnswered()) {
            result.head().forEach(line -> out.println("< " + line));
            out.println("<");
        }
    }

    String writeOut(String format, Optional<CurlFailure> failure, int redirects) {
        Iterator<String> parts = Splitter.on("%{")
                .split(format.replace("\\n", "\n").replace("\\t", "\t").replace("\\r", "\r"))
                .iterator();
        context.charge(30L * format.length());
        StringBuilder text = new StringBuilder(parts.next());
        parts.forEachRemaining(part -> {
            int end = part.indexOf('}');
            String value = variable(part.substring(0, Math.max(0, end)), failure, redirects);
            context.charge(10L * value.length());
            text.append(value).append(part, end + 1, part.length());
        });
        return text.toString();
    }

    private String variable(String name, Optional<CurlFailure> failure, int redirects) {
        return switch (name) {
            case "http_code", "response_code" -> Strings.padStart(Integer.toString(result.status()), 3, '0');
            case "time_total", "time_starttransfer" -> seconds(transfer.elapsedMillis());
            case "time_namelookup", "time_connect", "time_pretransfer" ->
                seconds(Math.min(transfer.elapsedMillis(), Station.START_MILLIS));
            case "remote_ip" -> result.ip();
            case "remote_port" -> Integer.toString(server().port());
            case "size_download" -> Integer.toString(result.body().size());
            case "size_upload" -> Integer.toString(request.call().body().size());
            case "url", "url_effective" -> transfer.url().toString();
            case "method" -> request.call().method();
            case "scheme" -> transfer.url().scheme();
            case "http_version" ->
                result.isAnswered()
                        ? result.head()
                                .get(0)
                                .substring(
                                        "HTTP/".length(), result.head().get(0).indexOf(' '))
                        : "0";
            case "num_redirects" -> Integer.toString(redirects);
            case "redirect_url" ->
                result.redirect()
                        .map(location -> transfer.url().follow(location).toString())
                        .orElse("");
            case "content_type" -> result.header("Content-Type").orElse("");
            case "ssl_verify_result" ->
                Integer.toString(transfer.handshake()
                        .filter(handshake -> !handshake.chain().isEmpty())
                        .map(handshake -> request.trust()
                                .verify(handshake, context)
                                .firstFault()
                                .code())
                        .orElse(0));
            case "exitcode" -> Integer.toString(failure.map(CurlFailure::code).orElse(0));
            case "errormsg" -> failure.map(CurlFailure::message).orElse("");
            default -> {
                if (name.matches(
                        "(time|size|speed|num|ssl|local|proxy|header|url|http)[_.].*|json|stdout|stderr|onerror|certs")) {
                    context.notice("curl: the --write-out variable " + name + " is not simulated");
                } else {
                    context.stderr().println("curl: unknown --write-out variable: '" + name + "'");
                }
                yield "";
            }
        };
    }

    private static String seconds(long millis) {
        return BigDecimal.valueOf(millis * 1000, 6).toPlainString();
    }
}
