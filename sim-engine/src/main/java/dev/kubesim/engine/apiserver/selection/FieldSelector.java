package dev.kubesim.engine.apiserver.selection;

import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Requirements on an object's fields, such as {@code status.phase!=Running}, all of which must hold. */
public record FieldSelector(List<Term> terms) {
    /** One requirement: that a field has a value, or that it has any other. */
    public record Term(String field, boolean equal, String value) {}

    /** @throws BadInputException if the text is no selector */
    public static FieldSelector parse(String text) {
        if (text.length() > LabelSelectors.MAX_LENGTH) {
            throw new BadInputException(
                    "a field selector may have at most " + LabelSelectors.MAX_LENGTH + " characters");
        }
        List<Term> terms = new ArrayList<>();
        int start = 0;
        for (int index = 0; index <= text.length(); index++) {
            if (index == text.length() || text.charAt(index) == ',') {
                if (index > start) {
                    terms.add(term(text, text.substring(start, index)));
                }
                start = index + 1;
            } else if (text.charAt(index) == '\\' && index + 1 < text.length()) {
                index++;
            }
        }
        return new FieldSelector(List.copyOf(terms));
    }

    private static Term term(String selector, String part) {
        int sign = part.indexOf('=');
        if (sign < 0) {
            throw new BadInputException("invalid selector: '" + selector + "'; can't understand '" + part + "'");
        }
        boolean negated = part.startsWith("!", sign - 1);
        int valueStart = !negated && part.startsWith("==", sign) ? sign + 2 : sign + 1;
        return new Term(part.substring(0, negated ? sign - 1 : sign), !negated, unescape(part.substring(valueStart)));
    }

    private static String unescape(String value) {
        StringBuilder plain = new StringBuilder();
        for (int index = 0; index < value.length(); index++) {
            char c = value.charAt(index);
            if (c == '=') {
                throw new BadInputException("invalid field selector: unescaped character in value: " + (int) c);
            } else if (c == '\\' && (++index == value.length() || "\\,=".indexOf(value.charAt(index)) < 0)) {
                throw new BadInputException("invalid field selector: invalid escape sequence: "
                        + value.substring(index - 1, Math.min(index + 1, value.length())));
            }
            plain.append(value.charAt(index));
        }
        return plain.toString();
    }

    /** The one value that this field must have, if the selector demands one. */
    public Optional<String> requiredValue(String field) {
        return terms.stream()
                .filter(term -> term.equal() && term.field().equals(field))
                .map(Term::value)
                .findFirst();
    }
}
