package dev.kubesim.engine.program.nginx.config;

import com.google.common.base.Ascii;
import java.util.Arrays;
import java.util.Optional;

/** The levels of the error log, gravest first. */
public enum Severity {
    EMERG,
    ALERT,
    CRIT,
    ERROR,
    WARN,
    NOTICE,
    INFO,
    DEBUG;

    static Optional<Severity> parse(String word) {
        return Arrays.stream(values())
                .filter(level -> level.word().equals(word))
                .findFirst();
    }

    public String word() {
        return Ascii.toLowerCase(name());
    }
}
