package dev.kubesim.engine.node.streaming;

import com.google.common.base.CharMatcher;
import com.google.common.math.LongMath;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.ApiResponse;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.apiserver.rules.FieldErrors;
import dev.kubesim.engine.apiserver.schema.Scalars;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.node.runtime.ContainerLog;
import dev.kubesim.engine.node.runtime.ContainerRun;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Timestamps;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One request for a log. Without the parameter {@code cursor} the answer is text. With it ("start" at first) the answer
 * is {@code {text, cursor, ended, topic, nextMillis?, lost?}}, and a follower asks again with the new cursor until it has
 * ended. With {@code lost}, which says why, the follower has missed something and must fail.
 */
final class LogQuery {
    private static final Pattern CURSOR = Pattern.compile("(\\d{1,9}):(\\d{1,18}):([01])(?::(\\d{1,18}))?");
    static final String START = "start";

    /** In place of a cursor, asks for the command that prints and follows the log. */
    static final String AS_COMMAND = "command";

    private static final String KEPT = "a container keeps its last " + (ContainerLog.MAX_CHARACTERS >> 10)
            + " KiB, or less once the lab's logs have filled their share of its quota";
    static final String LOST = "a part of the log was rotated away before it could be read; " + KEPT;

    private static final String DROPPED = "kubesim: the start of this log has been dropped; " + KEPT;

    private static final Kind<Resource> OPTIONS_KIND = Kind.of("v1", "PodLogOptions", "podlogoptions", false);
    private static final List<String> OPTIONS =
            List.of("limitBytes", "sinceSeconds", "sinceTime", "tailLines", "timestamps");

    /** Where a follower has got to: in which run, after how many entries and bytes, and whether within a line. */
    private record Position(int attempt, long entries, boolean inLine, long bytes) {}

    private final ApiRequest request;
    private final long nowMillis;
    private final @Nullable Position position;
    private final long sinceSeconds;
    private final long sinceMillis;
    private final long tailLines;
    private final long limitBytes;

    LogQuery(ApiRequest request, long nowMillis) {
        this.request = request;
        this.nowMillis = nowMillis;
        String cursor = request.parameter("cursor");
        Matcher parts = CURSOR.matcher(cursor);
        if (!parts.matches() && !cursor.isEmpty() && !cursor.equals(START) && !cursor.equals(AS_COMMAND)) {
            throw ApiException.badRequest("cursor: must be \"" + START + "\" or that of an earlier answer");
        }
        position = parts.matches()
                ? new Position(
                        Integer.parseInt(parts.group(1)),
                        Long.parseLong(parts.group(2)),
                        parts.group(3).equals("1"),
                        parts.group(4) == null ? 0 : Long.parseLong(parts.group(4)))
                : null;
        tailLines = request.number("tailLines").orElse(Long.MAX_VALUE);
        limitBytes = request.number("limitBytes").orElse(Long.MAX_VALUE);
        sinceSeconds = request.number("sinceSeconds").orElse(Long.MAX_VALUE);
        String time = request.parameter("sinceTime");
        sinceMillis = time.isEmpty() || time.equals("null")
                ? nowMillis - LongMath.saturatedMultiply(sinceSeconds, 1000)
                : Scalars.parseTime(time);
    }

    /** ValidatePodLogOptions in pkg/apis/core/validation. */
    void validate(String podName) {
        FieldErrors errors = new FieldErrors();
        if (tailLines < 0) {
            errors.invalid("tailLines", tailLines, "must be greater than or equal to 0");
        }
        if (limitBytes < 1) {
            errors.invalid("limitBytes", limitBytes, "must be greater than 0");
        }
        if (request.has("sinceSeconds") && request.has("sinceTime")) {
            errors.forbidden("[]", "at most one of `sinceTime` or `sinceSeconds` may be specified");
        } else if (sinceSeconds < 1) {
            errors.invalid("sinceSeconds", sinceSeconds, "must be greater than 0");
        }
        if (request.has("stream")) {
            errors.forbidden("stream", "may not be specified");
        }
        errors.throwIfAny(OPTIONS_KIND, podName);
    }

    /** The run that a follower is reading. */
    OptionalInt attempt() {
        return position == null ? OptionalInt.empty() : OptionalInt.of(position.attempt());
    }

    ApiResponse nothing() {
        return respond(Bytes.EMPTY, JsonObject.of("ended", true));
    }

    /** The query of a follower that was started with the arguments that {@link #answer} gave. */
    static LogQuery ofArguments(List<String> values, String cursor, long nowMillis) {
        ApiRequest request = ApiRequest.of("GET", "", UserInfo.ADMIN).withQuery("cursor", cursor);
        for (int index = 0; index < Math.min(values.size(), OPTIONS.size()); index++) {
            request = values.get(index).isEmpty() ? request : request.withQuery(OPTIONS.get(index), values.get(index));
        }
        return new LogQuery(request, nowMillis);
    }

    ApiResponse answer(ContainerRun run) {
        ContainerLog.Page page = run.log().after(position == null ? 0 : position.entries(), nowMillis);
        ApiResponse answer = request.parameter("cursor").equals(AS_COMMAND)
                ? PodSubresources.stream(Stream.concat(
                                Stream.of("log", run.userland()),
                                OPTIONS.stream().map(request::parameter))
                        .toList())
                : answer(run, page);
        return position == null && page.missed() && reachesBackPast(page)
                ? answer.withWarnings(List.of(DROPPED))
                : answer;
    }

    /** Whether a log that had lost nothing might have given more. */
    private boolean reachesBackPast(ContainerLog.Page page) {
        long lines = page.entries().stream()
                .mapToLong(entry -> CharMatcher.is('\n').countIn(entry.text()))
                .sum();
        return tailLines > 0
                && tailLines >= lines
                && (page.entries().isEmpty() || page.entries().get(0).atMillis() >= sinceMillis);
    }

    private ApiResponse answer(ContainerRun run, ContainerLog.Page page) {
        StringBuilder text = new StringBuilder();
        boolean inLine = position != null && position.inLine();
        for (ContainerLog.Entry entry : page.entries()) {
            if (position != null || entry.atMillis() >= sinceMillis) {
                inLine = append(entry, inLine, text);
            }
        }
        Bytes bytes = Bytes.utf8(position == null ? tail(text.toString()) : text.toString());
        long sent = position == null ? 0 : position.bytes();
        boolean cut = bytes.size() >= limitBytes - sent;
        return respond(
                cut ? bytes.slice(0, (int) Math.max(0, limitBytes - sent)) : bytes,
                JsonObject.of(
                        "cursor",
                        run.attempt() + ":" + page.cursor() + ":" + (inLine ? 1 : 0) + ":" + (sent + bytes.size()),
                        "lost",
                        position != null && page.missed() ? LOST : null,
                        "ended",
                        cut || !run.isRunning(),
                        "topic",
                        run.topic(),
                        "nextMillis",
                        page.nextRepeatMillis() == Long.MAX_VALUE ? null : page.nextRepeatMillis()));
    }

    /** Says whether the text now ends in the middle of a line. */
    private boolean append(ContainerLog.Entry entry, boolean inLine, StringBuilder text) {
        String stamp = request.isOn("timestamps")
                ? Timestamps.formatMicro(entry.atMillis()).replace("Z", "000Z ")
                : "";
        String written = entry.render();
        for (int from = 0; from < written.length(); ) {
            int end = written.indexOf('\n', from) + 1;
            int to = end == 0 ? written.length() : end;
            text.append(from == 0 && inLine ? "" : stamp).append(written, from, to);
            from = to;
        }
        return !written.endsWith("\n");
    }

    private String tail(String text) {
        int start = text.length();
        for (long lines = 0; lines < tailLines && start > 0; lines++) {
            start = text.lastIndexOf('\n', start - 2) + 1;
        }
        return text.substring(start);
    }

    private ApiResponse respond(Bytes text, JsonObject progress) {
        return request.parameter("cursor").isEmpty()
                ? ApiResponse.raw(ApiResponse.TEXT, text)
                : ApiResponse.json(200, progress.with("text", text.text()), List.of());
    }
}
