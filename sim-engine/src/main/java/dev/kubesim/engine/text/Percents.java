package dev.kubesim.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;

/** The percent-encoding of a URI, in which a plus is a plus. */
public final class Percents {
    private Percents() {}

    /** @throws BadInputException if it is malformed */
    public static String decode(String text) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new BadInputException("invalid percent-encoded token: \"" + text + "\"", e);
        }
    }
}
