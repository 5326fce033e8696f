package dev.kubesim.engine.model;

import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Requirements on labels, all of which must hold. They are sorted by key, as Kubernetes prints them. */
public record LabelSelector(List<Requirement> requirements, boolean matchesNothing) {
    public static final LabelSelector EVERYTHING = new LabelSelector(List.of(), false);
    public static final LabelSelector NOTHING = new LabelSelector(List.of(), true);

    private static final int SHORT_NANOS = 200;

    /** An operator, with its name in an expression and its sign in text. */
    public enum Operator {
        EQUALS("", "="),
        DOUBLE_EQUALS("", "=="),
        NOT_EQUALS("", "!="),
        IN("In", " in "),
        NOT_IN("NotIn", " notin "),
        EXISTS("Exists", ""),
        DOES_NOT_EXIST("DoesNotExist", ""),
        GREATER_THAN("Gt", ">"),
        LESS_THAN("Lt", "<");

        private final String expressionName;
        private final String sign;

        Operator(String expressionName, String sign) {
            this.expressionName = expressionName;
            this.sign = sign;
        }

        static Optional<Operator> named(String name) {
            return Stream.of(values())
                    .filter(operator -> !name.isEmpty() && operator.expressionName.equals(name))
                    .findFirst();
        }
    }

    /** One requirement on one label. */
    public record Requirement(String key, Operator operator, List<String> values) {
        /** Whether only objects that have one of the values can match, so that an index can find them. */
        public boolean isPositive() {
            return operator == Operator.EQUALS || operator == Operator.DOUBLE_EQUALS || operator == Operator.IN;
        }

        public boolean matches(JsonObject labels) {
            Json label = labels.get(key);
            return switch (operator) {
                case EQUALS, DOUBLE_EQUALS, IN -> !label.isNull() && values.contains(label.asText());
                case NOT_EQUALS, NOT_IN -> label.isNull() || !values.contains(label.asText());
                case EXISTS -> !label.isNull();
                case DOES_NOT_EXIST -> label.isNull();
                case GREATER_THAN, LESS_THAN -> compares(Longs.tryParse(label.asText()));
            };
        }

        private boolean compares(@Nullable Long label) {
            Long bound = values.size() == 1 ? Longs.tryParse(values.get(0)) : null;
            return label != null
                    && bound != null
                    && (operator == Operator.GREATER_THAN ? label > bound : label < bound);
        }

        @Override
        public String toString() {
            String joined = values.stream().sorted().collect(Collectors.joining(","));
            return switch (operator) {
                case DOES_NOT_EXIST -> "!" + key;
                case IN, NOT_IN -> key + operator.sign + "(" + joined + ")";
                default -> key + operator.sign + joined;
            };
        }
    }

    public static LabelSelector of(List<Requirement> requirements) {
        return new LabelSelector(
                requirements.stream()
                        .sorted(Comparator.comparing(Requirement::key))
                        .toList(),
                false);
    }

    /** From a plain map, such as a Service's selector or a nodeSelector. An empty one matches everything. */
    public static LabelSelector fromLabels(JsonObject labels) {
        return new LabelSelector(equalities(labels), false);
    }

    /** From {@code {matchLabels, matchExpressions}}. An absent or invalid one matches nothing, an empty one everything. */
    public static LabelSelector from(Json selector) {
        if (selector.isNull()) {
            return NOTHING;
        }
        List<Requirement> requirements = equalities(selector.asObject().object("matchLabels"));
        for (JsonObject expression : selector.asObject().objects("matchExpressions")) {
            Optional<Operator> operator = Operator.named(expression.string("operator"));
            if (operator.isEmpty()) {
                return NOTHING;
            }
            requirements.add(new Requirement(expression.string("key"), operator.get(), expression.strings("values")));
        }
        return of(requirements);
    }

    private static List<Requirement> equalities(JsonObject labels) {
        List<Requirement> requirements = new ArrayList<>(labels.size());
        labels.forEach(
                (key, value) -> requirements.add(new Requirement(key, Operator.EQUALS, List.of(value.asText()))));
        return requirements;
    }

    public boolean matches(JsonObject labels) {
        for (Requirement requirement : requirements) {
            if (!requirement.matches(labels)) {
                return false;
            }
        }
        return !matchesNothing;
    }

    /** What {@link #matches} takes at most. */
    public long nanosToMatch() {
        long nanos = 0;
        for (Requirement requirement : requirements) {
            nanos += 20 + 5L * requirement.values().size();
        }
        return nanos;
    }

    /** What finding the matches among so many objects takes beyond reading them. An index serves a short selector. */
    public long nanosToSelect(int objects) {
        return Math.max(0, nanosToMatch() - SHORT_NANOS) * objects;
    }

    public boolean matchesEverything() {
        return requirements.isEmpty() && !matchesNothing;
    }

    @Override
    public String toString() {
        return requirements.stream().map(Requirement::toString).collect(Collectors.joining(","));
    }
}
