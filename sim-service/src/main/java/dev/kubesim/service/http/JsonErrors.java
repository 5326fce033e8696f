package dev.kubesim.service.http;

import java.util.Collection;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.exc.ValueInstantiationException;

/** Puts Jackson's complaints in the contract's terms: a field's path and what it must be, with no class names. */
final class JsonErrors {
    private JsonErrors() {}

    static String describe(JacksonException failure) {
        String field = pathOf(failure);
        if (failure instanceof UnrecognizedPropertyException unknown) {
            return field + ": unknown field; the fields here are "
                    + unknown.getKnownPropertyIds().stream()
                            .map(String::valueOf)
                            .sorted()
                            .collect(Collectors.joining(", "));
        } else if (failure instanceof InputCoercionException) {
            return field + ": the number is out of range";
        } else if (failure instanceof StreamReadException || failure instanceof StreamConstraintsException) {
            String place =
                    failure.getLocation() == null || failure.getLocation().getLineNr() < 1
                            ? ""
                            : " at line " + failure.getLocation().getLineNr();
            return "the body is not valid JSON" + place + ": " + withoutInternals(failure.getOriginalMessage());
        } else if (failure instanceof MismatchedInputException mismatch) {
            return field + ": must be " + describe(mismatch.getTargetType());
        } else if (failure instanceof ValueInstantiationException refused) {
            return field + ": must be " + describe(refused.getType().getRawClass());
        }
        return field + ": is not valid";
    }

    static String describe(@Nullable Class<?> type) {
        if (type == null) {
            return "a value of another type";
        } else if (type.isEnum()) {
            return "one of "
                    + Stream.of(type.getEnumConstants()).map(String::valueOf).collect(Collectors.joining(", "));
        }
        return switch (type.getSimpleName()) {
            case "String" -> "a string";
            case "Integer", "Long" -> "a whole number";
            case "Double" -> "a number";
            case "Boolean" -> "true or false";
            case "Instant" -> "an RFC 3339 time, such as 2026-01-01T00:00:00Z";
            default -> Collection.class.isAssignableFrom(type) ? "an array" : "one JSON object";
        };
    }

    private static String pathOf(JacksonException failure) {
        String path = failure.getPath().stream()
                .map(step ->
                        step.getPropertyName() == null ? "[" + step.getIndex() + "]" : "." + step.getPropertyName())
                .collect(Collectors.joining());
        return path.startsWith(".") ? path.substring(1) : "body" + path;
    }

    private static String withoutInternals(String message) {
        return message.replaceAll("(?s) \\((start marker|for \\w+ starting) at .*|, from `[^`]*`", "");
    }
}
