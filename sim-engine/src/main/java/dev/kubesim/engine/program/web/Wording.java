package dev.kubesim.engine.program.web;

import com.google.common.base.Strings;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Builds the servers' messages, which quote nearly everything that they name. */
public final class Wording {
    private Wording() {}

    /** In the template, {@code %s} takes the next value, and a single quote stands for a double one. */
    public static String of(String template, Object... values) {
        return Strings.lenientFormat(template.replace('\'', '"'), values);
    }

    /** @param pattern one of {@link DateTimeFormatter} */
    public static String time(String pattern, long millis) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH)
                .format(Instant.ofEpochMilli(millis).atZone(ZoneOffset.UTC));
    }

    /** As a header has it. */
    public static String httpDate(long millis) {
        return time("EEE, dd MMM yyyy HH:mm:ss 'GMT'", millis);
    }
}
