package dev.kubesim.engine.program.chart.schema;

import com.google.common.base.Splitter;
import dev.kubesim.engine.model.GoValues;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.model.template.GoFloats;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.stream.Collectors;

/** @param place a JSON pointer into what was checked */
record Violation(String place, String text, List<Violation> causes) {
    private static final String SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

    Violation(String place, String text) {
        this(place, text, List.of());
    }

    /** Several violations of one reference or alternative stand under a line of their own. */
    static List<Violation> grouped(String place, List<Violation> violations) {
        return violations.size() > 1 ? List.of(new Violation(place, "validation failed", violations)) : violations;
    }

    static String below(String place, String key) {
        return place + "/" + key.replace("~", "~0").replace("/", "~1");
    }

    void write(StringBuilder out, int depth, Work work) {
        work.charge(2000 + 30L * (place.length() + text.length() + depth));
        out.append("  ".repeat(depth))
                .append("- at ")
                .append(quote(place))
                .append(": ")
                .append(text)
                .append('\n');
        causes.forEach(cause -> cause.write(out, depth + 1, work));
    }

    static String quote(String text) {
        String quoted = GoStrings.quote(text).replace("\\\"", "\"").replace("'", "\\'");
        return "'" + quoted.substring(1, quoted.length() - 1) + "'";
    }

    static String quoteAll(List<String> texts) {
        return texts.stream().map(Violation::quote).collect(Collectors.joining(", "));
    }

    static String show(Json value) {
        return value instanceof JsonString text ? quote(text.value()) : GoValues.format(value);
    }

    /** As English is typeset: 65,536 and 1.5×10⁰⁶. */
    static String number(double value) {
        List<String> parts = Splitter.on('e').splitToList(GoFloats.shortest(value));
        if (parts.size() == 1) {
            return parts.get(0).replaceFirst("^(-?[0-9]{1,3})([0-9]{3})(?![0-9])", "$1,$2");
        }
        StringBuilder out =
                new StringBuilder(parts.get(0) + "×10" + (parts.get(1).startsWith("-") ? "⁻" : ""));
        parts.get(1).chars().skip(1).forEach(digit -> out.append(SUPERSCRIPTS.charAt(digit - '0')));
        return out.toString();
    }
}
