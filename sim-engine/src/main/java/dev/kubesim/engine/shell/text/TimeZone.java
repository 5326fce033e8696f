package dev.kubesim.engine.shell.text;

import static java.util.Objects.requireNonNullElse;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Texts;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What {@code TZ} stands for: a file of the zone database, or else a name and an offset such as {@code CET-1}. */
public record TimeZone(ZoneId id, Optional<String> name) {
    public static final TimeZone UTC = new TimeZone(ZoneOffset.UTC, Optional.empty());

    private static final Pattern POSIX =
            Pattern.compile("([A-Za-z]{3,})(?:([+-]?)(1[0-7]|0?\\d)(?::([0-5]\\d))?(?!\\d))?(.*)");

    /** BusyBox's image and Alpine have no database, so to them "Europe/Paris" is a zone called Europe with no offset. */
    public static TimeZone of(Context context) {
        String text = Texts.truncate(context.environment().getOrDefault("TZ", ""), 100, "");
        Matcher parts = POSIX.matcher(text);
        if (ZoneId.getAvailableZoneIds().contains(text)
                && (!context.isApplet() || context.files().exists("/usr/share/zoneinfo"))) {
            return new TimeZone(ZoneId.of(text), Optional.empty());
        } else if (!parts.matches()) {
            return UTC;
        } else if (parts.group(3) == null) {
            return new TimeZone(ZoneOffset.UTC, Optional.of(parts.group(1)));
        } else if (!parts.group(5).isEmpty()) {
            throw new NotSimulatedException("rules for summer time in TZ are not simulated");
        }
        int minutesWest =
                60 * Integer.parseInt(parts.group(3)) + Integer.parseInt(requireNonNullElse(parts.group(4), "0"));
        return new TimeZone(
                ZoneOffset.ofTotalSeconds((parts.group(2).equals("-") ? 60 : -60) * minutesWest),
                Optional.of(parts.group(1)));
    }

    /** The format, with a name of its own in place of {@code %Z}. */
    public String naming(String format) {
        return name.map(own -> format.replace("%Z", own)).orElse(format);
    }
}
