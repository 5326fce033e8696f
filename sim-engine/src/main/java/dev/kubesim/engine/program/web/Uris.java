package dev.kubesim.engine.program.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.escape.Escaper;
import com.google.common.net.PercentEscaper;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** The path of a request, as a server decodes it and writes it again. */
public final class Uris {
    private static final Escaper PATH = new PercentEscaper("!$&'()*+,-./:;=@[]_~", false);
    private static final Escaper ARGUMENT = new PercentEscaper("!$'()*,-./:=@[]_~", false);
    private static final Escaper COMPONENT = new PercentEscaper("-._~", false);

    private Uris() {}

    /** What stands before the query. */
    public static String pathOf(String target) {
        int mark = target.indexOf('?');
        return mark < 0 ? target : target.substring(0, mark);
    }

    public static String queryOf(String target) {
        int mark = target.indexOf('?');
        return mark < 0 ? "" : target.substring(mark + 1);
    }

    public static String withQuery(String path, String query) {
        return query.isEmpty() ? path : path + "?" + query;
    }

    /** Decoded, and without "." and "..". Empty if it is malformed, or climbs above the root. */
    public static Optional<String> normalize(String path, boolean mergesSlashes) {
        if (!path.startsWith("/")) {
            return Optional.empty();
        }
        try {
            String decoded = java.net.URLDecoder.decode(path.replace("+", "%2B"), UTF_8);
            return decoded.indexOf(0) >= 0 ? Optional.empty() : withoutDots(decoded, mergesSlashes);
        } catch (IllegalArgumentException malformed) {
            return Optional.empty();
        }
    }

    public static String escapePath(String path) {
        return PATH.escape(Texts.wellFormed(path));
    }

    public static String escapeArgument(String text) {
        return ARGUMENT.escape(Texts.wellFormed(text));
    }

    public static String escapeComponent(String text) {
        return COMPONENT.escape(Texts.wellFormed(text));
    }

    /** In lower case; "" if the last name has none. */
    public static String extensionOf(String path) {
        int dot = path.lastIndexOf('.');
        return dot > path.lastIndexOf('/') + 1 ? Ascii.toLowerCase(path.substring(dot + 1)) : "";
    }

    /** A Host header's name, in lower case and without its port. */
    public static String hostOf(String header) {
        int colon = header.indexOf(':', header.indexOf(']') + 1);
        return CharMatcher.is('.').trimTrailingFrom(Ascii.toLowerCase(colon < 0 ? header : header.substring(0, colon)));
    }

    private static Optional<String> withoutDots(String path, boolean mergesSlashes) {
        Deque<String> kept = new ArrayDeque<>();
        List<String> names = Splitter.on('/').splitToList(path.substring(1));
        for (int index = 0; index < names.size(); index++) {
            String name = names.get(index);
            boolean isDots = name.equals(".") || name.equals("..");
            if (name.equals("..") && kept.pollLast() == null) {
                return Optional.empty();
            } else if (index == names.size() - 1 || !(isDots || (name.isEmpty() && mergesSlashes))) {
                kept.addLast(isDots ? "" : name);
            }
        }
        return Optional.of("/" + String.join("/", kept));
    }
}
