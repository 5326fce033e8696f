package dev.kubesim.engine.program.redis;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import java.util.List;
import java.util.stream.IntStream;

/** How redis-cli prints a reply: for a person, or raw for a pipe. */
final class ReplyFormat {
    private ReplyFormat() {}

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
