package dev.kubesim.engine.program.openssl;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.network.Addresses;
import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.Url;
import dev.kubesim.engine.pki.PrivateKey;
import dev.kubesim.engine.pki.Purpose;
import dev.kubesim.engine.pki.X509Certificate;
import dev.kubesim.engine.program.client.Handshake;
import dev.kubesim.engine.program.client.Request;
import dev.kubesim.engine.program.client.Result;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.program.client.Trust;
import dev.kubesim.engine.program.web.Errno;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code openssl s_client}: shows a server's certificates, and then passes on requests in HTTP. */
final class ClientCommand implements Subcommand {
    private static final int DEFAULT_PORT = 4433;
    private static final int MAX_REQUESTS = 16;

    @Override
    public String options() {
        return VerifyCommand.CHECKS
                + " connect host port servername noservername showcerts brief quiet ign_eof no_ign_eof crlf 4 tls1_3"
                + " verify verify_return_error verify_quiet cert key";
    }

    @Override
    public int run(OpensslRun run, Switches switches) {
        Url server = server(switches);
        switches.number("verify")
                .filter(depth -> !switches.has("quiet"))
                .ifPresent(depth -> run.tell("verify depth is " + depth));
        Trust trust = Trust.ANY.as(switches.find("cert")
                .map(path -> identity(new PemFiles(run, switches), path, switches.text("key", path))));
        List<X509Certificate> authorities = switches.find("CAfile")
                .map(path -> authorities(run, switches, path))
                .orElseGet(run::systemAuthorities);
        boolean isName = server.host().contains(".") && !Addresses.isAddress(server.host());
        String name = switches.text("servername", isName && !switches.has("noservername") ? server.host() : "");
        Url named = new Url("https", "", name, server.port(), "/");
        OpensslRun.Answer answer =
                run.send(named, request(Request.Purpose.HANDSHAKE, HttpCall.get("/", Headers.NONE, ""), server, trust));
        requireConnection(answer.result());
        run.tell("Connecting to " + answer.result().ip());
        HandshakeText text = new HandshakeText(run, switches, new NameFormat(switches));
        if (answer.result().ending() == Result.Ending.NOT_TLS) {
            throw text.failed(answer.handshake().isPresent() ? "no-handshake" : "not-tls");
        }
        Handshake handshake = answer.handshake()
                .orElseThrow(
                        () -> new NotSimulatedException("the certificate of " + server.host() + " is not simulated"));
        List<X509Certificate> chain = handshake.certificates(run);
        if (switches.number("verify").orElse(Long.MAX_VALUE) < chain.size() - 1) {
            throw switches.lacking("with a chain that is deeper than -verify");
        }
        run.prompt(name.isEmpty() ? "Can't use SSL_get_servername\n" : "");
        text.show(
                chain,
                VerifyCommand.verifier(run, switches, authorities, handshake.atMillis())
                        .forPurpose(Purpose.SERVER)
                        .demandingStrength()
                        .verify(chain));
        converse(run, switches, named, server, trust);
        return 0;
    }

    private static X509Certificate identity(PemFiles files, String path, String keyPath) {
        PrivateKey key = files.privateKey(keyPath, "client certificate private key");
        X509Certificate certificate = files.certificate(path, "client certificate");
        Issuance.requirePair(certificate, key, "error setting private key");
        return certificate;
    }

    private static Url server(Switches switches) {
        String target = switches.find("connect")
                .or(() -> switches.operands(1).stream().findFirst())
                .orElse(switches.text("host", "localhost") + ":"
                        + switches.text("port", Integer.toString(DEFAULT_PORT)));
        List<String> parts = Splitter.on(':').splitToList(target);
        String service = parts.size() > 1 ? parts.get(1) : Integer.toString(DEFAULT_PORT);
        Integer port = Ints.tryParse(service.equals("https") ? "443" : service);
        if (parts.size() > 2) {
            throw switches.refusal("-connect argument or target parameter malformed or ambiguous");
        } else if (port == null || port < 0 || port > 65_535) {
            throw OpensslFailure.of("unresolved", "Servname not supported for ai_socktype")
                    .and("connect:errno=0");
        }
        return new Url("https", "", parts.get(0).isEmpty() ? "localhost" : parts.get(0), port, "/");
    }

    private static List<X509Certificate> authorities(OpensslRun run, Switches switches, String path) {
        try {
            return new PemFiles(run, switches)
                    .certificatesIn(run.read(path))
                    .orElseThrow(() -> OpensslFailure.of("no-authority-or-list"));
        } catch (FileException unread) {
            throw new OpensslFailure(ErrorStack.ofOpening(path, "r", unread)).because("authorities-unopened");
        }
    }

    private static Request request(Request.Purpose purpose, HttpCall call, Url server, Trust trust) {
        return new Request(purpose, call, trust, Station.FOR_EVER, Station.FOR_EVER, Optional.of(server));
    }

    private static void requireConnection(Result result) {
        int errno = switch (result.ending()) {
            case REFUSED -> Errno.REFUSED.number();
            case UNREACHABLE -> 113;
            case CONNECT_TIMEOUT -> Errno.TIMED_OUT.number();
            default -> 0;
        };
        if (result.ip().isEmpty()) {
            throw OpensslFailure.of("unresolved", "Name or service not known").and("connect:errno=0");
        } else if (errno != 0) {
            throw OpensslFailure.of("unconnected", errno, result.connectionFailure())
                    .and("connect:errno=" + errno);
        }
    }

    /** At the end of its input the real one hangs up before any answer has come, unless it is told to stay. */
    private static void converse(OpensslRun run, Switches switches, Url named, Url server, Trust trust) {
        boolean stays = (switches.has("quiet") || switches.has("ign_eof")) && !switches.has("no_ign_eof");
        List<String> head = new ArrayList<>();
        for (int requests = 0; requests < MAX_REQUESTS; ) {
            Optional<String> line = run.readLine();
            if (line.isEmpty() && stays) {
                throw new OpensslRun.Suspended(Wait.FOREVER);
            } else if (line.isEmpty() || (!stays && line.get().startsWith("Q"))) {
                run.tell("DONE");
                return;
            } else if (!line.get().isBlank()) {
                head.add(line.get().strip());
            } else if (!head.isEmpty() && (stays || run.mayGetMore())) {
                HttpCall call = call(head);
                Result result = run.send(named, request(Request.Purpose.HTTP, call, server, trust))
                        .result();
                boolean closes = !result.isAnswered()
                        || call.version().equals("HTTP/1.0")
                        || Ascii.equalsIgnoreCase(call.header("Connection"), "close");
                run.write(result.isAnswered() ? Bytes.utf8(result.headText()).plus(result.body()) : Bytes.EMPTY);
                if (closes) {
                    run.print(switches.has("quiet") || switches.has("brief") ? "" : "closed\n");
                    return;
                }
                head.clear();
                requests++;
            }
        }
        throw switches.lacking("with more than " + MAX_REQUESTS + " requests");
    }

    private static HttpCall call(List<String> head) {
        List<String> words = Splitter.on(' ').omitEmptyStrings().splitToList(head.get(0));
        Headers headers = new Headers(head.stream()
                .skip(1)
                .flatMap(line -> Headers.Header.parse(line).stream())
                .toList());
        if (words.size() != 3
                || !words.get(2).matches("HTTP/1\\.[01]")
                || headers.find("Content-Length").isPresent()
                || headers.find("Transfer-Encoding").isPresent()) {
            throw new NotSimulatedException(
                    "s_client with anything but an HTTP request without a body is not simulated");
        }
        return new HttpCall(words.get(0), words.get(1), headers, Bytes.EMPTY, "").withVersion(words.get(2));
    }
}
