package dev.kubesim.service.classroom;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.SavedText;
import dev.kubesim.service.problem.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** Reads who is in a class, from a list or from CSV as spreadsheets save it. */
final class Rosters {
    /** The best first: an address tells students apart where a name may not. */
    private static final List<String> HEADINGS = List.of(
            "subject", "email", "emailaddress", "username", "login", "studentid", "id", "student", "students", "name");

    private static final Pattern SUBJECT = Pattern.compile("[^\\x00-\\x1f\\x7f]{1,255}");
    private static final Pattern SEPARATOR_LINE = Pattern.compile("\\A\"?sep=([,;\t|])\"?[\r\n]");
    private static final CharMatcher PADDING = CharMatcher.whitespace().or(CharMatcher.anyOf("\u200b\ufeff"));

    private static final int MAX_TITLE_LINES = 10;

    private record Row(long line, List<String> cells) {}

    private Rosters() {}

    /** Excel saves "CSV" in the Windows code page unless it is told otherwise. */
    static String decode(byte[] file) {
        String text = SavedText.decode(Bytes.copyOf(file));
        return text.contains("\ufffd") ? new String(file, Charset.forName("windows-1252")) : text;
    }

    static List<String> subjects(@Nullable List<String> students, @Nullable String roster) {
        if (roster == null ? students == null : students != null && !students.isEmpty()) {
            throw Problem.badRequest("students, roster: give exactly one of them");
        }
        Set<String> subjects = new LinkedHashSet<>();
        if (roster != null) {
            read(roster, subjects);
        }
        for (int index = 0; students != null && index < students.size(); index++) {
            add(subjects, Strings.nullToEmpty(students.get(index)), "students[" + index + "]");
        }
        return List.copyOf(subjects);
    }

    private static void read(String roster, Set<String> subjects) {
        List<Row> rows = rows(CharMatcher.is('\ufeff').trimLeadingFrom(roster));
        if (rows.isEmpty()) {
            throw Problem.badRequest("roster: it has no students");
        }
        rows = withoutTitle(rows);
        OptionalInt headed = subjectColumn(rows.get(0));
        if (headed.isEmpty()
                && rows.stream().anyMatch(row -> row.cells().stream().skip(1).anyMatch(cell -> !cell.isEmpty()))) {
            throw Problem.badRequest(
                    "roster: of several columns, one must be headed subject, email, username, id, student or name");
        }
        int column = headed.orElse(0);
        for (Row row : rows.subList(headed.isPresent() ? 1 : 0, rows.size())) {
            add(subjects, column < row.cells().size() ? row.cells().get(column) : "", "roster: line " + row.line());
        }
        if (subjects.isEmpty()) {
            throw Problem.badRequest("roster: it has a heading and no students");
        }
    }

    private static OptionalInt subjectColumn(Row row) {
        List<String> headings = row.cells().stream()
                .map(cell -> cell.toLowerCase(Locale.ROOT).replaceAll("[-_ ]", ""))
                .toList();
        return HEADINGS.stream()
                .mapToInt(headings::indexOf)
                .filter(index -> index >= 0)
                .findFirst();
    }

    /** An export may begin with a title or notes: lines of one cell each, above a heading of several. */
    private static List<Row> withoutTitle(List<Row> rows) {
        int first = Iterables.indexOf(
                rows,
                row -> row.cells().stream().filter(cell -> !cell.isEmpty()).count() > 1);
        boolean isTitled = first > 0
                && first < MAX_TITLE_LINES
                && subjectColumn(rows.get(first)).isPresent()
                && rows.get(first).cells().stream().noneMatch(cell -> cell.contains("@"));
        return isTitled ? rows.subList(first, rows.size()) : rows;
    }

    private static List<Row> rows(String text) {
        Matcher declared = SEPARATOR_LINE.matcher(text);
        boolean isDeclared = declared.find();
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(isDeclared ? declared.group(1).charAt(0) : separatorOf(text))
                .setIgnoreSurroundingSpaces(true)
                .get();
        List<Row> rows = new ArrayList<>();
        try (CSVParser parser = CSVParser.parse(text, format)) {
            for (CSVRecord record : Iterables.skip(parser, isDeclared ? 1 : 0)) {
                List<String> cells = record.stream().map(PADDING::trimFrom).toList();
                if (cells.stream().anyMatch(cell -> !cell.isEmpty())) {
                    rows.add(new Row(parser.getCurrentLineNumber(), cells));
                }
            }
        } catch (IOException | UncheckedIOException malformed) {
            throw Problem.badRequest("roster: it is not CSV: "
                    + Throwables.getRootCause(malformed).getMessage());
        }
        return rows;
    }

    /** Whichever is commonest in the first line that has one, outside quotes. Where a comma is the decimal mark, it is ";". */
    private static char separatorOf(String text) {
        String first = text.lines()
                .map(line -> line.replaceAll("\"[^\"]*\"", ""))
                .filter(CharMatcher.anyOf(",;\t")::matchesAnyOf)
                .findFirst()
                .orElse("");
        return Collections.max(
                List.of(',', ';', '\t'),
                Comparator.comparingInt(separator -> CharMatcher.is(separator).countIn(first)));
    }

    private static void add(Set<String> subjects, String subject, String place) {
        if (!SUBJECT.matcher(subject).matches() || subject.isBlank()) {
            throw Problem.badRequest(
                    place + ": a subject must be 1 to 255 characters, none of them a control character");
        }
        if (!subjects.add(subject)) {
            throw Problem.badRequest(place + ": \"" + subject + "\" is listed twice");
        }
    }
}
