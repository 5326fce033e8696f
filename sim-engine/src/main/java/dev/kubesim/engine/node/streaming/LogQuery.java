package dev.kubesim.engine.node.streaming;

import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.ApiResponse;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.model.BadInputException;
import dev.kubesim.engine.model.Bytes;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Timestamps;
import dev.kubesim.engine.node.runtime.ContainerLog;
import dev.kubesim.engine.node.runtime.ContainerRun;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One request for a log. Without the parameter {@code cursor} the answer is text. With it ("start" at first) the answer
 * is {@code {text, cursor, ended, topic, nextMillis?}}, and a follower asks again with the new cursor until it has ended.
 */
final class LogQuery {
    private static final Pattern CURSOR = Pattern.compile("(\\d{1,9}):(\\d{1,18}):([01])");
    static final String START = "start";

    /** In place of a cursor, asks for the command that prints and follows the log. */
    static final String AS_COMMAND = "command";

    private static final List<String> OPTIONS =
            List.of("limitBytes", "sinceSeconds", "sinceTime", "tailLines", "timestamps");

    /** Where a follower has got to: in which run, after how many entries, and whether in the middle of a line. */
    private record Position(int attempt, long entries, boolean inLine) {}

    private final ApiRequest request;
    private final long nowMillis;
    private final @Nullable Position position;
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
                        parts.group(3).equals("1"))
                : null;
        tailLines = number("tailLines", 0).orElse(Long.MAX_VALUE);
        limitBytes = number("limitBytes", 1).orElse(Long.MAX_VALUE);
        sinceMillis = since();
    }

    private OptionalLong number(String name, long least) {
        String text = request.parameter(name);
        Long value = Longs.tryParse(text);
        if (!text.isEmpty() && (value == null || value < least)) {
            throw ApiException.badRequest(name + ": Invalid value: " + text + ": must be greater than "
                    + (least == 0 ? "or equal to 0" : "0"));
        }
        return value == null ? OptionalLong.empty() : OptionalLong.of(value);
    }

    private long since() {
        OptionalLong seconds = number("sinceSeconds", 1);
        String time = request.parameter("sinceTime");
        if (seconds.isPresent() && !time.isEmpty()) {
            throw ApiException.badRequest("at most one of `sinceTime` or `sinceSeconds` may be specified");
        }
        try {
            return time.isEmpty()
                    ? nowMillis - LongMath.saturatedMultiply(seconds.orElse(Long.MAX_VALUE), 1000)
                    : Timestamps.parse(time);
        } catch (BadInputException malformed) {
            throw ApiException.badRequest("sinceTime: " + malformed.getMessage());
        }
    }

    /** The run that a follower is reading. */
    OptionalInt attempt() {
        return position == null ? OptionalInt.empty() : OptionalInt.of(position.attempt());
    }

    ApiResponse nothing() {
        return respond("", JsonObject.of("ended", true));
    }

    /** The query of a follower that was started with the arguments that {@link #answer} gave. */
    static LogQuery ofArguments(List<String> values, String cursor, long nowMillis) {
        ApiRequest request = ApiRequest.of("GET", "", UserInfo.ADMIN).withQuery("cursor", cursor);
        for (int index = 0; index < Math.min(values.size(), OPTIONS.size()); index++) {
            request = request.withQuery(OPTIONS.get(index), values.get(index));
        }
        return new LogQuery(request, nowMillis);
    }

    ApiResponse answer(ContainerRun run) {
        if (request.parameter("cursor").equals(AS_COMMAND)) {
            return PodSubresources.stream(Stream.concat(
                            Stream.of("log", run.machine()), OPTIONS.stream().map(request::parameter))
                    .toList());
        }
        ContainerLog.Page page = run.log().after(position == null ? 0 : position.entries(), nowMillis);
        StringBuilder text = new StringBuilder();
        boolean inLine = position != null && position.inLine();
        for (ContainerLog.Entry entry : page.entries()) {
            if (position != null || entry.atMillis() >= sinceMillis) {
                inLine = append(entry, inLine, text);
            }
        }
        Bytes bytes = Bytes.utf8(position == null ? tail(text.toString()) : text.toString());
        boolean cut = bytes.size() >= limitBytes;
        return respond(
                (cut ? bytes.slice(0, (int) limitBytes) : bytes).text(),
                JsonObject.of(
                        "cursor",
                        run.attempt() + ":" + page.cursor() + ":" + (inLine ? 1 : 0),
                        "ended",
                        cut || !run.isRunning(),
                        "topic",
                        run.topic(),
                        "nextMillis",
                        page.nextRepeatMillis() == Long.MAX_VALUE ? null : page.nextRepeatMillis()));
    }

    /** Says whether the text now ends in the middle of a line. */
    private boolean append(ContainerLog.Entry entry, boolean inLine, StringBuilder text) {
        String stamp = PodSubresources.isOn(request, "timestamps")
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

    private ApiResponse respond(String text, JsonObject progress) {
        return request.parameter("cursor").isEmpty()
                ? ApiResponse.text(text)
                : ApiResponse.json(200, progress.with("text", text), List.of());
    }
}
