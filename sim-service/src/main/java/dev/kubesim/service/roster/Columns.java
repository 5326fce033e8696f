package dev.kubesim.service.roster;

import dev.kubesim.service.roster.Table.Row;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Which column holds what, counted from 0.
 *
 * @param subject {@link #NONE} where the name has to do
 * @param name the whole name, or the first name if there is a last name
 */
record Columns(int subject, int name, int lastName, int studentNumber) {
    static final int NONE = -1;

    /** What whoever has seen a preview says. A part that is null is found from the file. */
    record Choice(
            @Nullable Boolean isHeaded,
            @Nullable Integer subject,
            @Nullable Integer name,
            @Nullable Integer lastName,
            @Nullable Integer studentNumber) {
        static final Choice NONE = new Choice(null, null, null, null, null);
    }

    Columns with(Choice choice) {
        return new Columns(
                choice.subject() == null ? subject : choice.subject(),
                choice.name() == null ? name : choice.name(),
                choice.lastName() == null ? lastName : choice.lastName(),
                choice.studentNumber() == null ? studentNumber : choice.studentNumber());
    }

    boolean nameNobody() {
        return subject == NONE && name == NONE && lastName == NONE;
    }

    static Columns in(Layout layout) {
        return layout.heading().isPresent() ? byHeadings(layout) : byContent(layout);
    }

    private static Columns byHeadings(Layout layout) {
        int whole = headed(layout, Heading.NAME);
        int first = headed(layout, Heading.FIRST_NAME);
        int last = headed(layout, Heading.LAST_NAME);
        int subject = subjectIn(layout);
        int number = headed(layout, Heading.STUDENT_NUMBER);
        if (whole == NONE
                && first == NONE
                && last == NONE
                && subject != NONE
                && holdsAddresses(layout, subject)
                && isUnknown(layout, subject)) {
            return byContent(layout);
        } else if (whole == NONE || (first != NONE && last != NONE)) {
            return new Columns(subject, first, last, number);
        } else if (isApart(layout, whole, first)) {
            // "Prénom" and "Nom", or "Vorname" and "Name".
            return new Columns(subject, first, whole, number);
        }
        return new Columns(subject, whole, isApart(layout, whole, last) ? last : NONE, number);
    }

    private static boolean isApart(Layout layout, int whole, int part) {
        return part != NONE && mostly(layout, row -> !row.cell(whole).contains(row.cell(part)));
    }

    /** A column that an export leaves empty gives way to another that tells students apart, but never to their names. */
    private static int subjectIn(Layout layout) {
        List<Integer> addresses = where(layout, column -> holdsAddresses(layout, column) && isUnknown(layout, column));
        List<Integer> candidates = IntStream.of(
                        headed(layout, Heading.SUBJECT),
                        headed(layout, Heading.ADDRESS),
                        headed(layout, Heading.LOGIN),
                        addresses.size() == 1 ? addresses.get(0) : NONE,
                        headed(layout, Heading.STUDENT_NUMBER),
                        headed(layout, Heading.ID))
                .filter(column -> column != NONE)
                .boxed()
                .toList();
        return candidates.stream()
                .min(Comparator.comparing(column -> !isFilled(layout, column)))
                .orElse(layout.width() == 1 && headed(layout, Heading.NAME) == NONE ? 0 : NONE);
    }

    /** Whether its heading says neither what it holds, nor that it is about somebody else. */
    private static boolean isUnknown(Layout layout, int column) {
        return Heading.of(layout.headingOf(column)).isEmpty()
                && !Heading.wordIn(layout.headingOf(column))
                        .matches(".*(parent|guardian|teacher|instructor|tutor|advis[eo]r|supervisor|manager).*");
    }

    private static int headed(Layout layout, Heading heading) {
        return where(layout, column -> Heading.of(layout.headingOf(column)).orElse(null) == heading).stream()
                .min(Comparator.<Integer, Boolean>comparing(column -> !isFilled(layout, column))
                        .thenComparing(column -> !heading.isWrittenPlainly(layout.headingOf(column))))
                .orElse(NONE);
    }

    /** Without a heading, only a lone column or a column of addresses is sure to be the subjects. */
    private static Columns byContent(Layout layout) {
        List<Integer> filled = where(layout, column -> isFilled(layout, column));
        List<Integer> addresses = where(layout, column -> holdsAddresses(layout, column));
        if (filled.size() == 1) {
            return new Columns(filled.get(0), NONE, NONE, NONE);
        } else if (addresses.size() != 1) {
            return new Columns(NONE, NONE, NONE, NONE);
        }
        List<Integer> names =
                where(layout, column -> mostly(layout, row -> row.cell(column).matches("[\\p{L}\\p{M} ,.'’-]+")));
        List<Integer> numbers =
                where(layout, column -> mostly(layout, row -> row.cell(column).matches("\\p{L}{0,2}\\d{4,}")));
        return new Columns(
                addresses.get(0),
                names.isEmpty() || names.size() > 2 ? NONE : names.get(0),
                names.size() == 2 ? names.get(1) : NONE,
                numbers.size() == 1 ? numbers.get(0) : NONE);
    }

    private static boolean holdsAddresses(Layout layout, int column) {
        return mostly(layout, row -> Table.isAddress(row.cell(column)));
    }

    private static boolean isFilled(Layout layout, int column) {
        return layout.body().stream().anyMatch(row -> !row.cell(column).isEmpty());
    }

    private static boolean mostly(Layout layout, Predicate<Row> holds) {
        return 2 * layout.body().stream().filter(holds).count() > layout.body().size();
    }

    private static List<Integer> where(Layout layout, IntPredicate holds) {
        return IntStream.range(0, layout.width()).filter(holds).boxed().toList();
    }
}
