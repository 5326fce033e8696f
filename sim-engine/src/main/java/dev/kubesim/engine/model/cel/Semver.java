package dev.kubesim.engine.model.cel;

import com.google.common.base.Splitter;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.kubesim.engine.text.BadInputException;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.ToIntFunction;

/** A semantic version. Build metadata takes no part in its order or its equality, so it is not kept. */
public record Semver(long major, long minor, long patch, List<String> preRelease) implements Comparable<Semver> {
    private static final String NUMBER = "(0|[1-9][0-9]{0,17})";
    private static final String IDENTIFIER = "(?:0|[1-9][0-9]*|[0-9]*[A-Za-z-][0-9A-Za-z-]*)";
    private static final Pattern SYNTAX = Pattern.compile(NUMBER + "\\." + NUMBER + "\\." + NUMBER + "(?:-("
            + IDENTIFIER + "(?:\\." + IDENTIFIER + ")*))?(?:\\+[0-9A-Za-z-]+(?:\\.[0-9A-Za-z-]+)*)?");
    private static final Pattern LOOSE = Pattern.compile("v?0*([0-9]+)(?:\\.0*([0-9]+)(?:\\.0*([0-9]+)([-+].*)?)?)?");

    public static boolean isValid(String text) {
        return SYNTAX.matches(text);
    }

    public static Semver parse(String text) {
        Matcher parts = SYNTAX.matcher(text);
        if (!parts.matches()) {
            throw new BadInputException("\"" + text + "\" is not a semantic version (Major.Minor.Patch)");
        }
        String preRelease = parts.group(4);
        return new Semver(
                Long.parseLong(parts.group(1)),
                Long.parseLong(parts.group(2)),
                Long.parseLong(parts.group(3)),
                preRelease == null ? List.of() : Splitter.on('.').splitToList(preRelease));
    }

    /** Also reads "v1.02" as 1.2.0. */
    static Semver parseLoosely(String text) {
        Matcher parts = LOOSE.matcher(text);
        if (!parts.matches()) {
            return parse(text);
        }
        return parse(parts.group(1) + "." + Objects.toString(parts.group(2), "0") + "."
                + Objects.toString(parts.group(3), "0") + Objects.toString(parts.group(4), ""));
    }

    @Override
    public int compareTo(Semver other) {
        return Comparator.comparingLong(Semver::major)
                .thenComparingLong(Semver::minor)
                .thenComparingLong(Semver::patch)
                .thenComparing(version -> version.preRelease.isEmpty())
                .thenComparing(
                        Semver::preRelease,
                        com.google.common.collect.Comparators.lexicographical(Semver::compareIdentifiers))
                .compare(this, other);
    }

    /** Numbers come before words, and compare by value. */
    private static int compareIdentifiers(String left, String right) {
        ToIntFunction<String> digits =
                text -> text.chars().allMatch(Character::isDigit) ? text.length() : Integer.MAX_VALUE;
        return Comparator.comparingInt(digits)
                .thenComparing(Comparator.naturalOrder())
                .compare(left, right);
    }

    @Override
    public String toString() {
        return major + "." + minor + "." + patch + (preRelease.isEmpty() ? "" : "-" + String.join(".", preRelease));
    }
}
