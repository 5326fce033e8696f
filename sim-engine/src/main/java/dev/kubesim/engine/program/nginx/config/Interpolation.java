package dev.kubesim.engine.program.nginx.config;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.util.function.UnaryOperator;

/** Text with {@code $name}, {@code ${name}} and {@code $1} in it. */
public final class Interpolation {
    private static final CharMatcher NOT_OF_A_NAME = CharMatcher.inRange('a', 'z')
            .or(CharMatcher.inRange('A', 'Z'))
            .or(CharMatcher.inRange('0', '9'))
            .or(CharMatcher.is('_'))
            .negate()
            .precomputed();

    private Interpolation() {}

    /**
     * @param values is given names in lower case
     * @throws ConfigException without a place, if a variable is malformed
     */
    public static String expand(String text, UnaryOperator<String> values) {
        StringBuilder result = new StringBuilder();
        int from = 0;
        for (int sign = text.indexOf('$'); sign >= 0; sign = text.indexOf('$', from)) {
            result.append(text, from, sign);
            char first = sign + 1 < text.length() ? text.charAt(sign + 1) : ' ';
            int start = sign + (first == '{' ? 2 : 1);
            int stop = first >= '1' && first <= '9' ? start + 1 : NOT_OF_A_NAME.indexIn(text, start);
            int end = stop < 0 ? text.length() : stop;
            String name = text.substring(start, end);
            if (first == '{' && !text.startsWith("}", end)) {
                throw ConfigException.of("the closing bracket in '%s' variable is missing", name);
            } else if (name.isEmpty()) {
                throw new ConfigException("invalid variable name");
            }
            result.append(values.apply(Ascii.toLowerCase(name)));
            from = end + (first == '{' ? 1 : 0);
        }
        return from == 0 ? text : result.append(text, from, text.length()).toString();
    }
}
