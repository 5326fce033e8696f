package dev.kubesim.engine.apiserver.validation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A form that a text must have, with Kubernetes' words for each way of missing it. */
public enum Format {
    ANY,
    DNS_LABEL,
    DNS_1035_LABEL,
    DNS_SUBDOMAIN,
    /** A search domain, in which a label may have underscores, except at its end. */
    DNS_SUBDOMAIN_WITH_UNDERSCORE,
    WILDCARD_DNS_SUBDOMAIN,
    QUALIFIED_NAME,
    LABEL_VALUE,
    /** The least that any object's name must be: usable in a URL. */
    PATH_SEGMENT,
    C_IDENTIFIER,
    ENVIRONMENT_VARIABLE,
    CONFIG_KEY,
    PORT_NAME,
    HTTP_HEADER,
    PERCENT;

    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
    private static final CharMatcher LOWER = CharMatcher.inRange('a', 'z');
    private static final CharMatcher LETTER = LOWER.or(CharMatcher.inRange('A', 'Z'));
    private static final CharMatcher LOWER_OR_DIGIT = LOWER.or(DIGIT).precomputed();
    private static final CharMatcher ALPHANUMERIC = LETTER.or(DIGIT).precomputed();
    private static final CharMatcher IN_DNS_LABEL =
            LOWER_OR_DIGIT.or(CharMatcher.is('-')).precomputed();
    private static final CharMatcher IN_NAME =
            ALPHANUMERIC.or(CharMatcher.anyOf("-_.")).precomputed();
    private static final CharMatcher IN_VARIABLE = CharMatcher.inRange(' ', '~').and(CharMatcher.isNot('='));

    private static final Pattern LEADING_UNDERSCORE = Pattern.compile("(^|\\.)_");

    private static final String LABEL_REGEX = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
    private static final String SUBDOMAIN_REGEX = LABEL_REGEX + "(\\." + LABEL_REGEX + ")*";
    private static final String UNDERSCORE_REGEX = "_?[a-z0-9]([-_a-z0-9]*[a-z0-9])?";
    private static final String NAME_REGEX = "([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]";
    private static final String ALPHANUMERIC_ENDS = ", and must start and end with an alphanumeric character";
    private static final String NAME_RULE = rule(
            "must consist of alphanumeric characters, '-', '_' or '.'" + ALPHANUMERIC_ENDS,
            NAME_REGEX,
            "MyName",
            "my.name",
            "123-abc");
    private static final String LABEL_RULE = rule(
            "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-'" + ALPHANUMERIC_ENDS,
            LABEL_REGEX,
            "my-name",
            "123-abc");
    private static final String LABEL_1035_RULE = rule(
            "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an"
                    + " alphabetic character, and end with an alphanumeric character",
            "[a-z]([-a-z0-9]*[a-z0-9])?",
            "my-name",
            "abc-123");
    private static final String SUBDOMAIN_RULE = rule(
            "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.'"
                    + ALPHANUMERIC_ENDS,
            SUBDOMAIN_REGEX,
            "example.com");
    private static final String UNDERSCORE_RULE = rule(
            "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '_', '-' or '.'"
                    + ALPHANUMERIC_ENDS,
            UNDERSCORE_REGEX + "(\\." + UNDERSCORE_REGEX + ")*",
            "example.com");
    private static final String WILDCARD_RULE = rule(
            "a wildcard DNS-1123 subdomain must start with '*.', followed by a valid DNS subdomain, which must"
                    + " consist of lower case alphanumeric characters, '-' or '.' and end with an alphanumeric character",
            "\\*\\." + SUBDOMAIN_REGEX,
            "*.example.com");
    private static final String LABEL_VALUE_RULE = rule(
            "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.'"
                    + ALPHANUMERIC_ENDS,
            "(" + NAME_REGEX + ")?",
            "MyValue",
            "my_value",
            "12345");
    private static final String IDENTIFIER_RULE = rule(
            "a valid C identifier must start with alphabetic character or '_', followed by a string of"
                    + " alphanumeric characters or '_'",
            "[A-Za-z_][A-Za-z0-9_]*",
            "my_name",
            "MY_NAME",
            "MyName");
    private static final String CONFIG_KEY_RULE = rule(
            "a valid config key must consist of alphanumeric characters, '-', '_' or '.'",
            "[-._a-zA-Z0-9]+",
            "key.name",
            "KEY_NAME",
            "key-name");
    private static final String HEADER_RULE = rule(
            "a valid HTTP header must consist of alphanumeric characters or '-'", "[-A-Za-z0-9]+", "X-Header-Name");
    private static final String PERCENT_RULE =
            rule("a valid percent string must be a numeric string followed by an ending '%'", "[0-9]+%", "1%", "93%");

    public boolean accepts(String text) {
        return problems(text).isEmpty();
    }

    /** Empty when the text has this form. */
    public List<String> problems(String text) {
        return switch (this) {
            case ANY -> List.of();
            case DNS_LABEL ->
                problems(
                        text,
                        63,
                        isLabel(text, 0, text.length()),
                        isSubdomain(text) ? "must not contain dots" : LABEL_RULE);
            case DNS_1035_LABEL ->
                problems(text, 63, isLabel(text, 0, text.length()) && LOWER.matches(text.charAt(0)), LABEL_1035_RULE);
            case DNS_SUBDOMAIN -> problems(text, 253, isSubdomain(text), SUBDOMAIN_RULE);
            case DNS_SUBDOMAIN_WITH_UNDERSCORE ->
                problems(
                        text,
                        253,
                        isSubdomain(LEADING_UNDERSCORE
                                .matcher(text)
                                .replaceAll("$1")
                                .replace('_', '-')),
                        UNDERSCORE_RULE);
            case WILDCARD_DNS_SUBDOMAIN ->
                problems(text, 253, text.startsWith("*.") && isSubdomain(text.substring(2)), WILDCARD_RULE);
            case QUALIFIED_NAME -> qualifiedName(text);
            case LABEL_VALUE -> problems(text, 63, text.isEmpty() || isName(text), LABEL_VALUE_RULE);
            case PATH_SEGMENT -> pathSegment(text);
            case C_IDENTIFIER ->
                unless(
                        consistsOf(text, ALPHANUMERIC.or(CharMatcher.is('_'))) && !DIGIT.matches(text.charAt(0)),
                        IDENTIFIER_RULE);
            case ENVIRONMENT_VARIABLE ->
                text.isEmpty()
                        ? List.of("environment variable name must be non-empty")
                        : unless(
                                IN_VARIABLE.matchesAllOf(text),
                                "a valid environment variable name must consist only of printable ASCII characters other than '='");
            case CONFIG_KEY -> configKey(text);
            case PORT_NAME -> portName(text);
            case HTTP_HEADER -> unless(consistsOf(text, ALPHANUMERIC.or(CharMatcher.is('-'))), HEADER_RULE);
            case PERCENT ->
                unless(text.endsWith("%") && consistsOf(text.substring(0, text.length() - 1), DIGIT), PERCENT_RULE);
        };
    }

    /** For a {@code generateName}, which may end in a dash since more follows. */
    public List<String> prefixProblems(String prefix) {
        if (this == PATH_SEGMENT) {
            return forbiddenInPath(prefix);
        }
        // Upstream masks the last two characters, not only the dash.
        boolean dashed = prefix.length() > 1 && prefix.endsWith("-");
        return problems(dashed ? prefix.substring(0, prefix.length() - 2) + "a" : prefix);
    }

    /** The length in UTF-8, which is what Kubernetes' limits count. */
    public static int byteLength(String text) {
        return CharMatcher.ascii().matchesAllOf(text) ? text.length() : text.getBytes(UTF_8).length;
    }

    /** A rule as Kubernetes states one, its doubled space included. */
    public static String rule(String message, String regex, String... examples) {
        String quoted =
                Stream.of(examples).map(example -> "'" + example + "', ").collect(Collectors.joining(" or "));
        return message + " (e.g. " + quoted + "regex used for validation is '" + regex + "')";
    }

    private static List<String> problems(String text, int maxLength, boolean wellFormed, String rule) {
        if ((wellFormed ? text.length() : byteLength(text)) <= maxLength) {
            return unless(wellFormed, rule);
        }
        return wellFormed ? List.of(tooLong(maxLength)) : List.of(tooLong(maxLength), rule);
    }

    private static List<String> unless(boolean wellFormed, String rule) {
        return wellFormed ? List.of() : List.of(rule);
    }

    private static String tooLong(int maxLength) {
        return "must be no more than " + maxLength + " characters";
    }

    private static boolean consistsOf(String text, CharMatcher allowed) {
        return !text.isEmpty() && allowed.matchesAllOf(text);
    }

    private static boolean isName(String text) {
        return consistsOf(text, IN_NAME)
                && ALPHANUMERIC.matches(text.charAt(0))
                && ALPHANUMERIC.matches(text.charAt(text.length() - 1));
    }

    private static boolean isLabel(String text, int from, int to) {
        for (int index = from; index < to; index++) {
            if (!IN_DNS_LABEL.matches(text.charAt(index))) {
                return false;
            }
        }
        return from < to && text.charAt(from) != '-' && text.charAt(to - 1) != '-';
    }

    private static boolean isSubdomain(String text) {
        int from = 0;
        while (from <= text.length()) {
            int dot = text.indexOf('.', from);
            int to = dot < 0 ? text.length() : dot;
            if (!isLabel(text, from, to)) {
                return false;
            }
            from = to + 1;
        }
        return true;
    }

    private static List<String> qualifiedName(String text) {
        int slash = text.indexOf('/');
        if (slash != text.lastIndexOf('/')) {
            return List.of("a qualified name " + NAME_RULE
                    + " with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')");
        }
        List<String> problems = new ArrayList<>(0);
        if (slash == 0) {
            problems.add("prefix part must be non-empty");
        } else if (slash > 0) {
            DNS_SUBDOMAIN.problems(text.substring(0, slash)).forEach(problem -> problems.add("prefix part " + problem));
        }
        String name = text.substring(slash + 1);
        if (name.isEmpty()) {
            problems.add("name part must be non-empty");
        }
        problems(name, 63, isName(name), NAME_RULE).forEach(problem -> problems.add("name part " + problem));
        return problems;
    }

    private static List<String> pathSegment(String text) {
        return text.equals(".") || text.equals("..") ? List.of("may not be '" + text + "'") : forbiddenInPath(text);
    }

    private static List<String> forbiddenInPath(String text) {
        if (text.indexOf('/') < 0 && text.indexOf('%') < 0) {
            return List.of();
        }
        return Stream.of("/", "%")
                .filter(text::contains)
                .map(sign -> "may not contain '" + sign + "'")
                .toList();
    }

    private static List<String> configKey(String text) {
        List<String> problems = new ArrayList<>(problems(text, 253, consistsOf(text, IN_NAME), CONFIG_KEY_RULE));
        if (text.equals(".") || text.equals("..")) {
            problems.add("must not be '" + text + "'");
        } else if (text.startsWith("..")) {
            problems.add("must not start with '..'");
        }
        return problems;
    }

    private static List<String> portName(String text) {
        List<String> problems = new ArrayList<>(problems(
                text,
                15,
                consistsOf(text, IN_DNS_LABEL),
                "must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)"));
        if (LOWER.matchesNoneOf(text)) {
            problems.add("must contain at least one letter (a-z)");
        }
        if (text.contains("--")) {
            problems.add("must not contain consecutive hyphens");
        }
        if (text.startsWith("-") || text.endsWith("-")) {
            problems.add("must not begin or end with a hyphen");
        }
        return problems;
    }
}
