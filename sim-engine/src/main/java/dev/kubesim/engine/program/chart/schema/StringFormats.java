package dev.kubesim.engine.program.chart.schema;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.IpAddress;
import dev.kubesim.engine.text.Regexes;
import dev.kubesim.engine.text.Work;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.Optional;

/** The formats that drafts before 2019 assert. One that helm does not know allows any text. */
final class StringFormats {
    private static final CharMatcher IN_LABEL = CharMatcher.inRange('a', 'z')
            .or(CharMatcher.inRange('A', 'Z'))
            .or(CharMatcher.inRange('0', '9'))
            .or(CharMatcher.is('-'));

    /** Helm checks these too. */
    static final ImmutableSet<String> UNSIMULATED = ImmutableSet.of(
            "duration",
            "iri-reference",
            "json-pointer",
            "period",
            "relative-json-pointer",
            "semver",
            "time",
            "uri-reference",
            "uri-template");

    private StringFormats() {}

    static Optional<String> fault(String format, String text, Work work) {
        work.charge(2000 + 50L * text.length());
        boolean isAddress =
                format.startsWith("ipv") && IpAddress.parseStrictly(text).isPresent();
        String fault = switch (format) {
            case "ipv4" ->
                CharMatcher.is('.').countIn(text) != 3
                        ? "expected four decimals"
                        : isAddress ? "" : "decimal must be between 0 and 255";
            case "ipv6" -> !text.contains(":") ? "missing colon" : isAddress ? "" : "unable to parse IP";
            case "hostname" -> faultOfHost(text);
            case "email" -> faultOfEmail(text);
            case "uri", "iri" -> text.matches("(?s)[A-Za-z][A-Za-z0-9+.-]*+:.*") ? "" : "relative url";
            case "uuid" ->
                CharMatcher.is('-').countIn(text) != 4
                        ? "must have 5 elements"
                        : text.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}") ? "" : "non-hex character";
            case "date-time" ->
                text.length() < 20
                        ? "less than 20 characters long"
                        : refusal(() -> OffsetDateTime.parse(text), "invalid date or time element");
            case "date" -> refusal(() -> LocalDate.parse(text), "not of the form 2006-01-02");
            case "regex" -> faultOfRegex(text, work);
            default -> "";
        };
        return fault.isEmpty() ? Optional.empty() : Optional.of(fault);
    }

    private static String faultOfHost(String text) {
        String name = text.endsWith(".") ? text.substring(0, text.length() - 1) : text;
        if (name.length() > 253) {
            return "more than 253 characters long";
        }
        for (String label : Splitter.on('.').split(name)) {
            int foreign = IN_LABEL.negate().indexIn(label);
            if (label.isEmpty() || label.length() > 63) {
                return "label must be 1 to 63 characters long";
            } else if (label.startsWith("-") || label.endsWith("-")) {
                return "label " + (label.startsWith("-") ? "starts" : "ends") + " with hyphen";
            } else if (foreign >= 0) {
                return "invalid character " + Violation.quote(Character.toString(label.codePointAt(foreign)));
            }
        }
        return "";
    }

    private static String faultOfEmail(String text) {
        if (!text.contains("@")) {
            return "missing @";
        }
        String domain = text.substring(text.lastIndexOf('@') + 1);
        return domain.startsWith("[") || faultOfHost(domain).isEmpty() ? "" : "invalid domain: " + faultOfHost(domain);
    }

    private static String faultOfRegex(String text, Work work) {
        try {
            Regexes.compile(text, work);
            return "";
        } catch (BadInputException e) {
            return String.valueOf(e.getMessage());
        }
    }

    private static String refusal(Runnable parse, String fault) {
        try {
            parse.run();
            return "";
        } catch (DateTimeException e) {
            return fault;
        }
    }
}
