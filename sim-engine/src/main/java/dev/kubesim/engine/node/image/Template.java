package dev.kubesim.engine.node.image;

import static com.google.common.base.Preconditions.checkArgument;

import dev.kubesim.engine.text.Memo;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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

    private static final int MAX_REMEMBERED_LENGTH = 4096;

    /** Every replica fills in the same texts. */
    private static final Memo<String, List<String>> PARTS =
            new Memo<>(509, Template::split, (text, parts) -> text.length() <= MAX_REMEMBERED_LENGTH);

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
        List<String> parts = PARTS.apply(text);
        for (int index = 1; index < parts.size(); index += 2) {
            String value = result.length() < MAX_EXPANDED_CHARACTERS ? values.apply(parts.get(index)) : null;
            result.append(parts.get(index - 1)).append(value != null ? value : "{{" + parts.get(index) + "}}");
        }
        return result.append(parts.get(parts.size() - 1)).toString();
    }

    /** Plain text and the names of placeholders in turn, with plain text at both ends. */
    private static List<String> split(String text) {
        List<String> parts = new ArrayList<>();
        Matcher placeholders = PLACEHOLDER.matcher(text);
        int from = 0;
        while (placeholders.find()) {
            parts.add(text.substring(from, placeholders.start()));
            parts.add(placeholders.group(1));
            from = placeholders.end();
        }
        parts.add(text.substring(from));
        return List.copyOf(parts);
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
