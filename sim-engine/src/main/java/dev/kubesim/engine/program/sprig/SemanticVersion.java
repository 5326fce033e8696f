package dev.kubesim.engine.program.sprig;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.text.BadInputException;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A version as helm reads it: a leading "v" is allowed, and missing numbers are 0. Metadata plays no part in its order. */
public record SemanticVersion(long major, long minor, long patch, String prerelease, String metadata)
        implements Comparable<SemanticVersion> {
    private static final int LONGEST = 256;
    private static final String IDENTIFIERS = "([0-9A-Za-z-]++(?:\\.[0-9A-Za-z-]++)*+)";

    /** Its two groups are the prerelease and the metadata. */
    static final String SUFFIXES = "(?:-" + IDENTIFIERS + ")?(?:\\+" + IDENTIFIERS + ")?";

    private static final Pattern FORM = Pattern.compile("v?([0-9]++)(?:\\.([0-9]++))?(?:\\.([0-9]++))?" + SUFFIXES);
    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');

    public static SemanticVersion parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (text.length() > LONGEST || !parts.matches()) {
            throw new BadInputException("invalid semantic version");
        }
        String prerelease = Strings.nullToEmpty(parts.group(4));
        for (String part : Splitter.on('.').split(prerelease)) {
            if (part.length() > 1 && part.startsWith("0") && DIGIT.matchesAllOf(part)) {
                throw new BadInputException("version segment starts with 0");
            }
        }
        return new SemanticVersion(
                number(parts.group(1)),
                number(parts.group(2)),
                number(parts.group(3)),
                prerelease,
                Strings.nullToEmpty(parts.group(5)));
    }

    public static Optional<SemanticVersion> tryParse(String text) {
        try {
            return Optional.of(parse(text));
        } catch (BadInputException invalid) {
            return Optional.empty();
        }
    }

    private static long number(@Nullable String digits) {
        Long number = Longs.tryParse(digits == null ? "0" : digits);
        if (number == null) {
            throw new BadInputException(
                    "error parsing version segment: strconv.ParseUint: parsing \"" + digits + "\": value out of range");
        }
        return number;
    }

    @Override
    public int compareTo(SemanticVersion other) {
        int order =
                Arrays.compare(new long[] {major, minor, patch}, new long[] {other.major, other.minor, other.patch});
        if (order != 0 || prerelease.isEmpty() || other.prerelease.isEmpty()) {
            return order != 0 ? order : Boolean.compare(prerelease.isEmpty(), other.prerelease.isEmpty());
        }
        return Arrays.compare(
                prerelease.split("\\."), other.prerelease.split("\\."), SemanticVersion::compareIdentifiers);
    }

    /** Numbers come first, by value. */
    private static int compareIdentifiers(String left, String right) {
        boolean isNumber = DIGIT.matchesAllOf(left);
        if (isNumber != DIGIT.matchesAllOf(right)) {
            return isNumber ? -1 : 1;
        }
        return isNumber && left.length() != right.length() ? left.length() - right.length() : left.compareTo(right);
    }

    @Override
    public String toString() {
        return major + "." + minor + "." + patch + (prerelease.isEmpty() ? "" : "-" + prerelease)
                + (metadata.isEmpty() ? "" : "+" + metadata);
    }
}
