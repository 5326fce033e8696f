package dev.kubesim.engine.program.sprig;

import com.google.common.base.Splitter;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A range of versions as helm reads it, such as {@code ^1.2}, {@code >=1.19-0 <2} or {@code 1.x || 2.1 - 2.3}. */
public final class VersionConstraint {
    private static final int LONGEST = 512;
    private static final String VERSION =
            "v?([0-9xX*]++)(?:\\.([0-9xX*]++))?(?:\\.([0-9xX*]++))?" + SemanticVersion.SUFFIXES;
    private static final Pattern RANGE =
            Pattern.compile("(?<![0-9xX*])(?<from>" + VERSION + ")\\s++-\\s++(?<to>" + VERSION + ")");
    private static final Pattern TERM =
            Pattern.compile("(!=|>=|=>|<=|=<|~>|[=><~^]|)\\s*+" + VERSION + "(?:\\s*+$|(?:\\s*+,\\s*+|\\s++)(?!$))");

    /** @param given how many of its three numbers were written, before any wildcard */
    private record Term(String operator, SemanticVersion bound, int given) {
        boolean allows(SemanticVersion version) {
            int order = version.compareTo(bound);
            return switch (operator) {
                case "<" -> order < 0;
                case ">=", "=>" -> order >= 0;
                case ">" -> isPartial() ? compareFirst(given, version) > 0 : order > 0;
                case "<=", "=<" -> given == 3 ? order <= 0 : compareFirst(given == 1 ? 1 : 2, version) <= 0;
                case "!=" ->
                    isPartial()
                            ? compareFirst(given, version) != 0
                                    || (given == 2 && !version.prerelease().equals(bound.prerelease()))
                            : order != 0;
                case "~", "~>" -> order >= 0 && isNear(version);
                case "^" ->
                    order >= 0
                            && compareFirst(
                                            bound.major() > 0 || given == 1
                                                    ? 1
                                                    : bound.minor() > 0 || given == 2 ? 2 : 3,
                                            version)
                                    == 0;
                default -> given == 3 ? order == 0 : order >= 0 && isNear(version);
            };
        }

        private boolean isPartial() {
            return given == 1 || given == 2;
        }

        private boolean isNear(SemanticVersion version) {
            boolean isAny =
                    (given == 0 || given == 3) && bound.major() == 0 && bound.minor() == 0 && bound.patch() == 0;
            return isAny || compareFirst(given == 1 ? 1 : 2, version) == 0;
        }

        private int compareFirst(int count, SemanticVersion version) {
            long[] left = {version.major(), version.minor(), version.patch()};
            long[] right = {bound.major(), bound.minor(), bound.patch()};
            return Arrays.compare(left, 0, count, right, 0, count);
        }
    }

    private final List<List<Term>> alternatives;

    private VersionConstraint(List<List<Term>> alternatives) {
        this.alternatives = alternatives;
    }

    public static VersionConstraint parse(String text) {
        if (text.length() > LONGEST) {
            throw new BadInputException("constraint string is too long (max " + LONGEST + " bytes)");
        }
        String withoutRanges = text.contains(" - ") ? RANGE.matcher(text).replaceAll(">= ${from}, <= ${to}") : text;
        return new VersionConstraint(Splitter.on("||")
                .splitToStream(withoutRanges)
                .map(VersionConstraint::terms)
                .toList());
    }

    /** False also if either cannot be read. */
    public static boolean isSatisfied(String constraint, String version) {
        try {
            return parse(constraint).allows(SemanticVersion.parse(version));
        } catch (BadInputException unreadable) {
            return false;
        }
    }

    /** A prerelease counts only for an alternative that names one. */
    public boolean allows(SemanticVersion version) {
        return alternatives.stream()
                .anyMatch(terms -> terms.stream().allMatch(term -> term.allows(version))
                        && (version.prerelease().isEmpty()
                                || terms.stream()
                                        .anyMatch(term ->
                                                !term.bound().prerelease().isEmpty())));
    }

    private static List<Term> terms(String alternative) {
        String text = alternative.strip();
        List<Term> terms = new ArrayList<>();
        Matcher term = TERM.matcher(text);
        for (int at = 0; at < text.length() || terms.isEmpty(); at = term.end()) {
            if (!term.region(at, text.length()).lookingAt()) {
                throw new BadInputException("improper constraint: " + GoStrings.quote(alternative));
            }
            terms.add(term(term));
        }
        return terms;
    }

    private static Term term(Matcher term) {
        List<String> numbers = new ArrayList<>();
        for (int group = 2; group <= 4 && term.group(group) != null && !"xX*".contains(term.group(group)); group++) {
            numbers.add(term.group(group));
        }
        String version = (numbers.isEmpty() ? "0" : String.join(".", numbers))
                + (term.group(5) == null ? "" : "-" + term.group(5));
        SemanticVersion bound =
                SemanticVersion.tryParse(version).orElseThrow(() -> new BadInputException("constraint parser error"));
        return new Term(term.group(1), bound, numbers.size());
    }
}
