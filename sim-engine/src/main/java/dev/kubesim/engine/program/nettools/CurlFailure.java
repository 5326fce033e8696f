package dev.kubesim.engine.program.nettools;

import com.google.common.primitives.Ints;
import dev.kubesim.engine.network.Url;
import dev.kubesim.engine.program.client.Result;
import java.util.Optional;

/** Why curl gives up on a URL, with its exit code. */
record CurlFailure(int code, String message) {
    static Optional<CurlFailure> of(Url server, Result result, long elapsedMillis) {
        String after = " after " + elapsedMillis;
        return Optional.ofNullable(
                switch (result.ending()) {
                    case DONE -> null;
                    case CUT_SHORT -> new CurlFailure(18, shortfall(result));
                    case BAD_CHUNK -> new CurlFailure(56, "Malformed encoding found in chunked-encoding");
                    case UNKNOWN_HOST -> new CurlFailure(6, "Could not resolve host: " + server.host());
                    case REFUSED, UNREACHABLE ->
                        new CurlFailure(
                                7,
                                "Failed to connect to " + server.host() + " port " + server.port() + after
                                        + " ms: Could not connect to server");
                    case CONNECT_TIMEOUT ->
                        new CurlFailure(
                                28,
                                (result.ip().isEmpty() ? "Resolving" : "Connection") + " timed out" + after
                                        + " milliseconds");
                    case ANSWER_TIMEOUT ->
                        new CurlFailure(28, "Operation timed out" + after + " milliseconds with 0 bytes received");
                    case NOT_TLS ->
                        new CurlFailure(35, "TLS connect error: error:0A00010B:SSL routines::wrong version number");
                    case UNTRUSTED ->
                        new CurlFailure(60, "SSL certificate problem: unable to get local issuer certificate");
                    case NO_ANSWER -> new CurlFailure(52, "Empty reply from server");
                    case NOT_HTTP -> new CurlFailure(1, "Received HTTP/0.9 when not allowed");
                });
    }

    private static String shortfall(Result result) {
        return result.header("Content-Length")
                .filter(length -> result.header("Transfer-Encoding").isEmpty())
                .map(Ints::tryParse)
                .map(length -> "end of response with " + (length - result.body().size()) + " bytes missing")
                .orElse("transfer closed with outstanding read data remaining");
    }
}
