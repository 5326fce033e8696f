package dev.kubesim.service.roster;

import dev.kubesim.engine.text.Texts;
import dev.kubesim.service.roster.Table.Row;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What learning platforms put in an export besides its students. */
final class Gradebooks {
    private static final int QUOTED_LENGTH = 60;

    /** Canvas's "Points Possible", Google Classroom's three rows, Moodle's averages, and a spreadsheet's total. */
    private static final Pattern SUMMARY = Pattern.compile(
            "pointspossible|date|points|(class|overall|group)?average|(grand)?totals?(students|rows)?\\d*");

    /** Canvas gives its Student View a hash for a login, whatever it calls that student. */
    private static final Pattern CANVAS_TEST_LOGIN = Pattern.compile("[0-9a-f]{40}");

    private Gradebooks() {}

    static Optional<Remark> whyNoStudent(Row row, Optional<Row> heading) {
        if (isNote(row)) {
            return Optional.of(skip(row, "a note"));
        }
        return heading.filter(top -> Heading.of(top.cell(0)).orElse(null) != Heading.SUBJECT)
                .flatMap(top -> kindOf(row, top))
                .map(kind -> skip(row, kind));
    }

    /** A comment, or the fence around text that was copied from a chat. */
    static boolean isNote(Row row) {
        return row.filled().get(0).startsWith("# ") || row.filled().get(0).startsWith("```");
    }

    static Remark skip(Row row, String kind) {
        return new Remark(
                row.line(), "\"" + Texts.truncate(row.filled().get(0), QUOTED_LENGTH, "...") + "\" is " + kind);
    }

    private static Optional<String> kindOf(Row row, Row heading) {
        if (row.cells().equals(heading.cells())) {
            return Optional.of("the heading again");
        } else if (isTestStudent(row, heading)) {
            return Optional.of("the platform's test student");
        } else if (heading.filled().size() == 1 || row.hasAddress()) {
            return Optional.empty();
        }
        List<String> personal = IntStream.range(0, heading.cells().size())
                .filter(column -> !row.cell(column).isEmpty()
                        && Heading.of(heading.cell(column)).isPresent())
                .mapToObj(row::cell)
                .toList();
        // "Date" is a family name too, but a student has more than that.
        String label = personal.isEmpty() ? row.filled().get(0) : personal.get(0);
        boolean isSummary = SUMMARY.matcher(Heading.wordIn(label)).matches()
                && (personal.size() <= 1 || label.matches("(?i)total:?"));
        boolean isAboutMarks = personal.isEmpty() && row.cell(0).isEmpty();
        return isSummary || isAboutMarks ? Optional.of("about the marks") : Optional.empty();
    }

    private static boolean isTestStudent(Row row, Row heading) {
        int login = heading.cells().indexOf("SIS Login ID");
        return CANVAS_TEST_LOGIN.matcher(row.cell(login)).matches()
                || (login >= 0 && row.cell(login).isEmpty() && row.cell(0).equals("Student, Test"))
                || row.cell(heading.cells().indexOf("Username")).endsWith("_previewuser");
    }

    /** Brightspace starts each number and user name with "#", which is no part of it. */
    static boolean marksIdentifiers(Layout layout) {
        return layout.heading().stream()
                .flatMap(row -> row.cells().stream())
                .map(Heading::wordIn)
                .anyMatch(word -> word.equals("orgdefinedid") || word.equals("endoflineindicator"));
    }
}
