package dev.kubesim.engine.program.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.text.Bytes;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value in Redis's protocol. Its text holds one byte in each char, as all text in this package does. */
record Reply(Type type, String text, List<Reply> items) {
    /** How an error starts that says what is not simulated. */
    static final String NOTICE = "ERR kubesim: ";

    static final Reply OK = status("OK");
    static final Reply NIL = new Reply(Type.NIL, "", List.of());
    static final Reply NIL_ARRAY = new Reply(Type.NIL_ARRAY, "", List.of());

    enum Type {
        STATUS,
        ERROR,
        INTEGER,
        BULK,
        NIL,
        ARRAY,
        NIL_ARRAY
    }

    static Reply status(String text) {
        return new Reply(Type.STATUS, text, List.of());
    }

    static Reply error(String text) {
        return new Reply(Type.ERROR, CharMatcher.anyOf("\r\n").replaceFrom(text, ' '), List.of());
    }

    static Reply of(long number) {
        return new Reply(Type.INTEGER, Long.toString(number), List.of());
    }

    static Reply of(boolean flag) {
        return of(flag ? 1 : 0);
    }

    static Reply bulk(@Nullable String text) {
        return text == null ? NIL : new Reply(Type.BULK, text, List.of());
    }

    static Reply array(List<Reply> items) {
        return new Reply(Type.ARRAY, "", items);
    }

    static Reply strings(Collection<String> texts) {
        return array(texts.stream().map(Reply::bulk).toList());
    }

    /** A command as a client sends it. */
    static String command(String... words) {
        return strings(List.of(words)).encoded();
    }

    static Bytes bytes(String text) {
        return Bytes.copyOf(text.getBytes(ISO_8859_1));
    }

    static String chars(Bytes bytes) {
        return new String(bytes.toArray(), ISO_8859_1);
    }

    /** From an argument, a variable or a path. */
    static String fromUnicode(String text) {
        return chars(Bytes.utf8(text));
    }

    static String toUnicode(String text) {
        return bytes(text).text();
    }

    boolean isError() {
        return type == Type.ERROR;
    }

    /** Roughly its length once it is encoded. */
    long size() {
        return 16 + text.length() + items.stream().mapToLong(Reply::size).sum();
    }

    String encoded() {
        return switch (type) {
            case STATUS -> "+" + text + "\r\n";
            case ERROR -> "-" + text + "\r\n";
            case INTEGER -> ":" + text + "\r\n";
            case BULK -> "$" + text.length() + "\r\n" + text + "\r\n";
            case NIL -> "$-1\r\n";
            case NIL_ARRAY -> "*-1\r\n";
            case ARRAY -> items.stream().map(Reply::encoded).collect(joining("", "*" + items.size() + "\r\n", ""));
        };
    }
}
