package dev.kubesim.engine.kubectl.inspect;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonPath;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code --sort-by}: numbers and quantities by value, other text with the numbers inside it by value. */
final class Sorting {
    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');

    private record Keyed<T>(T item, Json key, @Nullable BigDecimal amount) {}

    private Sorting() {}

    /** Items without the field come first. Empty if none has it. */
    static <T> Optional<List<T>> by(String expression, List<T> items, Function<T, JsonObject> objectOf, Work work) {
        JsonPath path = JsonPath.parseRelaxed(expression);
        List<Keyed<T>> keyed = new ArrayList<>();
        for (T item : items) {
            Json key =
                    path.find(objectOf.apply(item), work).stream().findFirst().orElse(JsonNull.NULL);
            Trees.charge(work, key, 3000, 10);
            keyed.add(new Keyed<>(item, key.isNull() ? key : Json.of(key.asText()), amountOf(key)));
        }
        if (keyed.stream().allMatch(entry -> entry.key().isNull())) {
            return Optional.empty();
        }
        boolean numeric = keyed.stream().allMatch(entry -> entry.key().isNull() || entry.amount() != null);
        Comparator<Keyed<T>> byValue = numeric
                ? Comparator.comparing(entry -> Objects.requireNonNullElse(entry.amount(), BigDecimal.ZERO))
                : (left, right) -> naturally(left.key().asText(), right.key().asText(), work);
        keyed.sort(
                Comparator.comparing((Keyed<T> entry) -> !entry.key().isNull()).thenComparing(byValue));
        return Optional.of(keyed.stream().map(Keyed::item).toList());
    }

    private static @Nullable BigDecimal amountOf(Json key) {
        try {
            return key.isNull() ? null : Quantity.parse(key.asText()).amount();
        } catch (BadInputException notAQuantity) {
            return null;
        }
    }

    private static int naturally(String left, String right, Work work) {
        int leftAt = 0;
        int rightAt = 0;
        while (leftAt < left.length() && rightAt < right.length()) {
            String first = chunk(left, leftAt);
            String second = chunk(right, rightAt);
            work.charge(80 + 5L * (first.length() + second.length()));
            int order = Boolean.compare(DIGIT.matchesAllOf(second), DIGIT.matchesAllOf(first));
            if (order == 0) {
                int width = Math.max(first.length(), second.length());
                order = Strings.padStart(first, width, '0').compareTo(Strings.padStart(second, width, '0'));
            }
            if (order != 0) {
                return order;
            }
            leftAt += first.length();
            rightAt += second.length();
        }
        return (left.length() - leftAt) - (right.length() - rightAt);
    }

    /** A run of digits, or one other character. */
    private static String chunk(String text, int start) {
        int end = DIGIT.negate().indexIn(text, start);
        return text.substring(start, end < 0 ? text.length() : Math.max(end, start + 1));
    }
}
