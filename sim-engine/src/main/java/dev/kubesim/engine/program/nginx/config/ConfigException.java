package dev.kubesim.engine.program.nginx.config;

import dev.kubesim.engine.program.web.Wording;

/** What nginx logs as "emerg" before it gives up a configuration. */
public final class ConfigException extends RuntimeException {
    public ConfigException(String message) {
        super(message, null, false, false);
    }

    public static ConfigException of(String template, Object... values) {
        return new ConfigException(Wording.of(template, values));
    }

    /** A folder opens like a file, and only reading it fails, which is less grave. */
    public Severity severity() {
        return text().startsWith("pread()") ? Severity.CRIT : Severity.EMERG;
    }

    public String text() {
        return String.valueOf(getMessage());
    }
}
