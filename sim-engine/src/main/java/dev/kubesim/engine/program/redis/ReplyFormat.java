package dev.kubesim.engine.program.redis;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import java.util.List;
import java.util.stream.IntStream;

/** How redis-cli prints a reply: for a person, raw for a pipe, or as CSV. */
final class ReplyFormat {
    private ReplyFormat() {}

    static String of(Reply reply, CliOptions options) {
        return options.isCsv && !options.scans ? csv(reply) : options.isRaw ? raw(reply) : readable(reply, "");
    }

    private static String csv(Reply reply) {
        return switch (reply.type()) {
            case STATUS, BULK -> Words.quote(reply.text());
            case ERROR -> "ERROR," + Words.quote(reply.text());
            case INTEGER -> reply.text();
            case NIL, NIL_ARRAY -> "NULL";
            case ARRAY -> reply.items().stream().map(ReplyFormat::csv).collect(joining(","));
        };
    }

    static String raw(Reply reply) {
        return switch (reply.type()) {
            case ARRAY -> reply.items().stream().map(ReplyFormat::raw).collect(joining("\n"));
            case ERROR -> reply.text() + "\n";
            default -> reply.text();
        };
    }

    static String readable(Reply reply, String indent) {
        return switch (reply.type()) {
            case STATUS -> reply.text();
            case ERROR -> "(error) " + reply.text();
            case INTEGER -> "(integer) " + reply.text();
            case BULK -> Words.quote(reply.text());
            case NIL, NIL_ARRAY -> "(nil)";
            case ARRAY -> reply.items().isEmpty() ? "(empty array)" : numbered(reply.items(), indent);
        };
    }

    private static String numbered(List<Reply> items, String indent) {
        int digits = Integer.toString(items.size()).length();
        return IntStream.range(0, items.size())
                .mapToObj(index -> Strings.padStart(Integer.toString(index + 1), digits, ' ') + ") "
                        + readable(items.get(index), indent + " ".repeat(digits + 2)))
                .collect(joining("\n" + indent));
    }
}
