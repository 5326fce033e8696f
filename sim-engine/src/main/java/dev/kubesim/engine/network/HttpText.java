package dev.kubesim.engine.network;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.kernel.ByteQueue;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** HTTP/1 as bytes. As people who type it expect, a line may end without a carriage return, and the input's end ends a head. */
final class HttpText {
    static final int MAX_HEAD_BYTES = 64 * 1024;

    private static final Pattern REQUEST_LINE = Pattern.compile("(\\S++) (/\\S*+)(?: (.*+))?");
    private static final Pattern STATUS_LINE = Pattern.compile("HTTP/\\d(?:\\.\\d)? (\\d{3}).*+");

    /** Such as "100 Continue", after which the real answer is still to come. */
    private static final Pattern INTERIM_LINE = Pattern.compile("HTTP/\\S++ 1(?!01)\\d\\d");

    private static final int NANOS_PER_HEAD_BYTE = 30;
    private static final int UNTIL_THE_END = -1;

    /**
     * What a message is taken from. Nothing is taken until all of it is there.
     *
     * @param available how much of the queue may be read
     * @param isComplete whether no more will come
     */
    record Source(ByteQueue queue, int available, boolean isComplete, Work work) {}

    private record Head(Matcher firstLine, Headers headers, int length) {}

    private record Body(Bytes content, HttpReply.Ending ending) {}

    private HttpText() {}

    static Bytes write(String firstLine, Headers headers, Bytes body) {
        StringBuilder head = new StringBuilder(firstLine).append("\r\n");
        headers.all().forEach(header -> head.append(header).append("\r\n"));
        return Bytes.utf8(head.append("\r\n").toString()).plus(body);
    }

    static Optional<HttpCall> readRequest(Source source, String clientIp) {
        return head(source, REQUEST_LINE)
                .flatMap(head -> body(source, head, 0, false).map(body -> {
                    if (body.ending() != HttpReply.Ending.WHOLE) {
                        throw new BadInputException(
                                body.ending() == HttpReply.Ending.CUT_SHORT
                                        ? "the request ends before its body does"
                                        : "the chunked body is not valid");
                    }
                    return new HttpCall(
                                    head.firstLine().group(1),
                                    head.firstLine().group(2),
                                    head.headers(),
                                    body.content(),
                                    clientIp)
                            .withVersion(requireNonNullElse(head.firstLine().group(3), "HTTP/1.0"));
                }));
    }

    /**
     * Without a Content-Length or chunks, its body is all that the server sends.
     *
     * @param givesUp whether to take a body as far as it has come
     */
    static Optional<HttpReply> readReply(Source source, boolean mayHaveBody, boolean givesUp) {
        return head(source, STATUS_LINE).flatMap(head -> {
            int status = Integer.parseInt(head.firstLine().group(1));
            Optional<Body> found = mayHaveBody && HttpReply.allowsBody(status)
                    ? body(source, head, UNTIL_THE_END, givesUp)
                    : Optional.of(take(source, head, 0, HttpReply.Ending.WHOLE));
            return found.map(body -> new HttpReply(
                    status, head.firstLine().group(), head.headers(), body.content(), body.ending(), 0, false));
        });
    }

    private static Optional<Head> head(Source source, Pattern firstLine) {
        Bytes bytes = source.queue().peek(Math.min(source.available(), MAX_HEAD_BYTES));
        source.work().charge(200 + bytes.size());
        boolean isAll = source.isComplete() && bytes.size() == source.available();
        List<String> lines = new ArrayList<>();
        int from = 0;
        boolean isWhole = false;
        for (int index = 0; index <= bytes.size() && !isWhole; index++) {
            if (lines.isEmpty() && index < bytes.size() && bytes.at(index) < '\t') {
                // A binary protocol, such as TLS, may never end a line.
                throw new NotHttpException();
            } else if (index < bytes.size() ? bytes.at(index) == '\n' : isAll && (from < index || !lines.isEmpty())) {
                source.work().charge(100 + (long) NANOS_PER_HEAD_BYTE * (index - from));
                String line = bytes.slice(from, index).text().stripTrailing();
                lines.add(line);
                from = Math.min(index + 1, bytes.size());
                isWhole = line.isEmpty() || index == bytes.size();
                if (isWhole && INTERIM_LINE.matcher(lines.get(0)).lookingAt()) {
                    lines.clear();
                    isWhole = false;
                }
            }
        }
        Matcher first = firstLine.matcher(lines.isEmpty() ? "" : lines.get(0));
        if (source.available() > 0 && !lines.isEmpty() && !first.matches()) {
            throw new NotHttpException();
        } else if (!isWhole && bytes.size() == MAX_HEAD_BYTES) {
            throw new BadInputException(
                    "the head of an HTTP message may have at most " + (MAX_HEAD_BYTES >> 10) + " KiB");
        }
        Headers headers = new Headers(lines.stream()
                .skip(1)
                .flatMap(line -> Headers.Header.parse(line).stream())
                .toList());
        return isWhole && source.available() > 0 ? Optional.of(new Head(first, headers, from)) : Optional.empty();
    }

    private static Optional<Integer> declaredLength(Head head) {
        if (!Ascii.equalsIgnoreCase(head.headers().find("Transfer-Encoding").orElse("identity"), "identity")) {
            throw new BadInputException("the only Transfer-Encoding that is simulated is chunked");
        }
        return head.headers().find("Content-Length").map(text -> {
            Integer length = Ints.tryParse(text);
            if (length == null || length < 0) {
                throw new BadInputException("the Content-Length is not valid");
            }
            return length;
        });
    }

    private static Optional<Body> body(Source source, Head head, int undeclaredLength, boolean givesUp) {
        boolean waits = !source.isComplete() && !givesUp;
        if (head.headers().isChunked()) {
            Chunks chunks = new Chunks(source, head.length());
            HttpReply.Ending ending = chunks.scan();
            return ending == HttpReply.Ending.CUT_SHORT && waits
                    ? Optional.empty()
                    : Optional.of(new Body(chunks.dataOf(source.queue().take(chunks.position())), ending));
        }
        int length = declaredLength(head).orElse(undeclaredLength);
        int there = source.available() - head.length();
        if (length == UNTIL_THE_END ? source.isComplete() : there >= length) {
            return Optional.of(take(source, head, length == UNTIL_THE_END ? there : length, HttpReply.Ending.WHOLE));
        }
        return waits ? Optional.empty() : Optional.of(take(source, head, there, HttpReply.Ending.CUT_SHORT));
    }

    private static Body take(Source source, Head head, int length, HttpReply.Ending ending) {
        source.queue().take(head.length());
        return new Body(source.queue().take(length), ending);
    }
}
