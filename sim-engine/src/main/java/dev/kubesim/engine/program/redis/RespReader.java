package dev.kubesim.engine.program.redis;

import com.google.common.primitives.Ints;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes whole commands or replies from the front of what has arrived. What is not the protocol throws a {@link Refusal}. */
final class RespReader {
    private static final int MAX_INLINE_BYTES = 64 * 1024;
    private static final int MAX_DEPTH = 8;

    private final String text;
    private final Work work;
    private int position;
    private int taken;

    RespReader(String text, Work work) {
        this.text = text;
        this.work = work;
        work.charge(text.length());
    }

    /** What follows the last whole item. */
    String rest() {
        return text.substring(taken);
    }

    /** An empty line gives an empty command. */
    Optional<List<String>> command() {
        if (text.startsWith("*", position)) {
            return reply().map(array -> array.items().stream().map(Reply::text).toList());
        }
        String line = line();
        if (line == null) {
            return Optional.empty();
        }
        taken = position;
        return Optional.of(Words.split(line, work).orElseThrow(() -> malformed("unbalanced quotes in request")));
    }

    Optional<Reply> reply() {
        Reply reply = value(0);
        taken = reply == null ? taken : position;
        position = taken;
        return Optional.ofNullable(reply);
    }

    private @Nullable Reply value(int depth) {
        String line = line();
        if (line == null) {
            return null;
        } else if (line.isEmpty() || depth > MAX_DEPTH) {
            throw malformed("invalid multibulk length");
        }
        String rest = line.substring(1);
        return switch (line.charAt(0)) {
            case '+' -> Reply.status(rest);
            case '-' -> Reply.error(rest);
            case ':' -> new Reply(Reply.Type.INTEGER, rest, List.of());
            case '$' -> bulk(length(rest, "bulk"));
            case '*' -> array(length(rest, "multibulk"), depth);
            default -> throw malformed("expected '$', got '" + line.charAt(0) + "'");
        };
    }

    private @Nullable Reply bulk(int length) {
        if (length < 0) {
            return Reply.NIL;
        } else if (length > text.length() - position - 2) {
            return null;
        }
        position += length + 2;
        return Reply.bulk(text.substring(position - length - 2, position - 2));
    }

    private @Nullable Reply array(int count, int depth) {
        List<Reply> items = new ArrayList<>();
        while (items.size() < count) {
            Reply item = value(depth + 1);
            if (item == null) {
                return null;
            }
            items.add(item);
        }
        return count < 0 ? Reply.NIL_ARRAY : Reply.array(items);
    }

    private static int length(String digits, String kind) {
        Integer length = Ints.tryParse(digits);
        if (length == null) {
            throw malformed("invalid " + kind + " length");
        }
        return length;
    }

    private @Nullable String line() {
        work.charge(150);
        int end = text.indexOf('\n', position);
        if ((end < 0 ? text.length() : end) - position > MAX_INLINE_BYTES) {
            throw malformed("too big inline request");
        } else if (end < 0) {
            return null;
        }
        String line = text.substring(position, end > position && text.charAt(end - 1) == '\r' ? end - 1 : end);
        position = end + 1;
        return line;
    }

    private static Refusal malformed(String why) {
        return new Refusal("ERR Protocol error: " + why);
    }
}
