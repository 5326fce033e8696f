package dev.kubesim.engine.program.nginx.config;

import dev.kubesim.engine.program.web.Wording;

/** Where a directive ends. Those of {@code -g} have no file. */
public record Place(String file, int line) {
    /** The message, which is worded as by {@link Wording#of}, with this place after it. */
    public String say(String template, Object... values) {
        return Wording.of(template, values) + " in " + (file.isEmpty() ? "command line" : file + ":" + line);
    }

    ConfigException refuse(String template, Object... values) {
        return new ConfigException(say(template, values));
    }
}
