package dev.kubesim.engine.node.image;

import static com.google.common.base.Preconditions.checkArgument;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Text with placeholders: {@code {{name}}} for a value, {@code {{pi:name}}} for π to that value's number of digits, and
 * {@code {{time:PATTERN}}} for the time, which is filled in last so that replicas can share one log text.
 */
public record Template(String text) {
    private static final int MAX_EXPANDED_CHARACTERS = 1 << 20;
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{([^{}]{1,80})}}");
    private static final String TIME = "time:";
    private static final String PI = "pi:";

    /** @throws IllegalArgumentException for a bad time pattern */
    static Template parse(String text) {
        Template template = new Template(text);
        Matcher placeholders = PLACEHOLDER.matcher(text);
        while (placeholders.find()) {
            String name = placeholders.group(1);
            checkArgument(!name.startsWith(TIME) || formatTime(name, 0) != null, "bad time pattern in {{%s}}", name);
        }
        return template;
    }

    public boolean isEmpty() {
        return text.isEmpty();
    }

    /** Fills in all but the time. */
    public Template with(UnaryOperator<String> values) {
        return new Template(replace(name -> {
            if (name.startsWith(TIME)) {
                return null;
            }
            return name.startsWith(PI) ? Pi.toDigits(values.apply(name.substring(PI.length()))) : values.apply(name);
        }));
    }

    /** Fills in the time. */
    public String at(long millis) {
        return replace(name -> name.startsWith(TIME) ? formatTime(name, millis) : null);
    }

    public String expand(UnaryOperator<String> values, long nowMillis) {
        return with(values).at(nowMillis);
    }

    private String replace(Function<String, @Nullable String> values) {
        if (!text.contains("{{")) {
            return text;
        }
        StringBuilder result = new StringBuilder();
        Matcher placeholders = PLACEHOLDER.matcher(text);
        while (placeholders.find() && result.length() < MAX_EXPANDED_CHARACTERS) {
            String value = Objects.requireNonNullElse(values.apply(placeholders.group(1)), placeholders.group());
            placeholders.appendReplacement(result, Matcher.quoteReplacement(value));
        }
        return placeholders.appendTail(result).toString();
    }

    private static @Nullable String formatTime(String placeholder, long millis) {
        try {
            return DateTimeFormatter.ofPattern(placeholder.substring(TIME.length()), Locale.ENGLISH)
                    .format(Instant.ofEpochMilli(millis).atZone(ZoneOffset.UTC));
        } catch (IllegalArgumentException | DateTimeException malformed) {
            return null;
        }
    }
}
