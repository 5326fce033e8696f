package dev.kubesim.engine.program.chart;

import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.Work;

/** The lines that helm logs while it goes on. */
public final class HelmLog {
    private HelmLog() {}

    /** @param attributes keys and values in turn */
    public static void log(ChartHost host, String level, String message, String... attributes) {
        StringBuilder line = new StringBuilder("level=" + level + " msg=" + shown(message, host));
        for (int index = 0; index < attributes.length; index += 2) {
            line.append(' ').append(attributes[index]).append('=').append(shown(attributes[index + 1], host));
        }
        host.warn(line.toString());
    }

    private static String shown(String value, Work work) {
        work.charge(2000 + 50L * value.length());
        return value.isEmpty() || value.chars().anyMatch(c -> c <= ' ' || c == '=' || c == '"')
                ? GoStrings.quote(value)
                : value;
    }
}
