package dev.kubesim.engine.program.database;

import dev.kubesim.engine.shell.process.Context;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The times in the servers' logs. */
public final class Clocks {
    private Clocks() {}

    public static DateTimeFormatter pattern(String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).withZone(ZoneOffset.UTC);
    }

    public static String now(DateTimeFormatter format, Context process) {
        process.charge(2000);
        return format.format(Instant.ofEpochMilli(process.now()));
    }
}
