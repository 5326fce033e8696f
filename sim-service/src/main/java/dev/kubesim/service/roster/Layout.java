package dev.kubesim.service.roster;

import static dev.kubesim.service.roster.Gradebooks.isNote;

import com.google.common.collect.Iterables;
import dev.kubesim.service.roster.Table.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's rows, by what they are.
 *
 * @param body those that should each be a student
 * @param skipped titles, notes, and what a gradebook has besides its students
 * @param doubt about a first row that may be a heading as well as a student
 */
record Layout(Optional<Row> heading, List<Row> body, List<Remark> skipped, Optional<Remark> doubt, int width) {
    private static final int MAX_TITLE_ROWS = 10;

    /** "Lee, Sam", where the comma separates no columns. */
    private static final Pattern SORTED_NAME = Pattern.compile("[^,;\t\"@\\d]++, [\\p{Lu}\\p{Lo}][^,;\t\"@\\d]*+");

    String headingOf(int column) {
        return heading.map(row -> row.cell(column)).orElse("");
    }

    /** @param isHeaded null to tell from the rows */
    static Layout of(List<Row> table, @Nullable Boolean isHeaded) {
        int found = headingIn(table);
        int top = found >= 0 ? found : titleRows(table);
        List<Remark> skipped = new ArrayList<>();
        table.subList(0, top).forEach(row -> skipped.add(Gradebooks.skip(row, "a title")));
        List<Row> rows = table.subList(top, table.size());
        boolean hasHeading = !rows.isEmpty() && (isHeaded != null ? isHeaded : found >= 0 || headsAddresses(rows));
        Optional<Row> heading = hasHeading ? Optional.of(rows.get(0)) : Optional.empty();
        List<Row> body = new ArrayList<>();
        for (Row row : rows.subList(hasHeading ? 1 : 0, rows.size())) {
            Gradebooks.whyNoStudent(row, heading)
                    .ifPresentOrElse(
                            skipped::add,
                            () -> body.add(heading.map(above -> withWholeName(row, above))
                                    .orElse(row)));
        }
        List<Row> people = isOneColumn(heading, body) ? inOneColumn(body) : body;
        int width = Stream.concat(heading.stream(), people.stream())
                .mapToInt(Layout::widthOf)
                .max()
                .orElse(0);
        return new Layout(
                heading,
                people,
                skipped,
                isHeaded == null && !hasHeading ? doubtAbout(people) : Optional.empty(),
                width);
    }

    /** "Lee, Sam" without its quotes, in a row that thereby has one cell more than the heading. */
    private static Row withWholeName(Row row, Row heading) {
        int column = Iterables.indexOf(heading.cells(), cell -> Heading.of(cell).orElse(null) == Heading.NAME);
        String name = row.cell(column) + ", " + row.cell(column + 1);
        if (column < 0
                || row.cells().size() != heading.cells().size() + 1
                || !row.written().contains(name)
                || !SORTED_NAME.matcher(name).matches()) {
            return row;
        }
        List<String> cells = new ArrayList<>(row.cells());
        cells.remove(column);
        cells.set(column, name);
        return new Row(row.line(), cells, row.written());
    }

    private static int widthOf(Row row) {
        return 1
                + IntStream.range(0, row.cells().size())
                        .filter(column -> !row.cell(column).isEmpty())
                        .max()
                        .orElse(0);
    }

    /** The row with the most known headings, above the first address. A lone one must not have students above it. */
    private static int headingIn(List<Row> rows) {
        return IntStream.range(0, Math.min(rows.size(), MAX_TITLE_ROWS))
                .takeWhile(index -> isNote(rows.get(index)) || !rows.get(index).hasAddress())
                .filter(index -> knownHeadings(rows.get(index)) > 1
                        || (knownHeadings(rows.get(index)) == 1
                                && rows.subList(0, index).stream().allMatch(row -> isTitleOf(row, rows.get(index)))))
                .boxed()
                .max(Comparator.comparingLong(index -> knownHeadings(rows.get(index))))
                .orElse(-1);
    }

    private static long knownHeadings(Row row) {
        return row.cells().stream().filter(cell -> Heading.of(cell).isPresent()).count();
    }

    private static boolean isTitleOf(Row row, Row heading) {
        return isNote(row)
                || row.filled().size() < heading.filled().size()
                || (heading.filled().size() == 1 && row.written().contains(" "));
    }

    /** With no known heading to go by: notes, and lone cells above rows of several that hold addresses. */
    private static int titleRows(List<Row> rows) {
        boolean isWide = rows.stream().anyMatch(row -> row.filled().size() > 1 && row.hasAddress());
        return (int) rows.stream()
                .limit(MAX_TITLE_ROWS)
                .takeWhile(row -> isNote(row) || (isWide && row.filled().size() == 1 && !row.hasAddress()))
                .count();
    }

    /** A heading in any language: it fills the column in which the rows below have their addresses, and is none. */
    private static boolean headsAddresses(List<Row> rows) {
        Row first = rows.get(0);
        return rows.size() > 1
                && first.filled().size() > 1
                && !first.hasAddress()
                && IntStream.range(0, first.cells().size())
                        .anyMatch(column -> !first.cell(column).isEmpty()
                                && Table.isAddress(rows.get(1).cell(column)));
    }

    private static Optional<Remark> doubtAbout(List<Row> rows) {
        if (rows.size() < 3
                || rows.get(0).hasAddress()
                || rows.get(0).filled().size() > 1
                || rows.get(0).filled().get(0).matches("[a-z0-9._-]+")
                || !rows.stream().skip(1).allMatch(Row::hasAddress)) {
            return Optional.empty();
        }
        return Optional.of(new Remark(
                rows.get(0).line(),
                "\"" + rows.get(0).filled().get(0) + "\" may be a heading or a student; change it to \"email\", or put"
                        + " \"subject\" above it"));
    }

    /** A list that was typed or pasted may have commas within names, or between addresses. */
    private static boolean isOneColumn(Optional<Row> heading, List<Row> body) {
        return heading.map(row -> row.filled().size() == 1).orElse(true)
                && (body.stream().allMatch(row -> row.filled().size() == 1 || isSortedName(row))
                        || (body.size() == 1 && body.get(0).filled().stream().allMatch(Table::isAddress)));
    }

    private static boolean isSortedName(Row row) {
        return SORTED_NAME
                .matcher(row.written().replaceFirst("\\s*<[^<>]*+>$", ""))
                .matches();
    }

    private static List<Row> inOneColumn(List<Row> rows) {
        return rows.stream()
                .flatMap(row -> row.filled().size() == 1
                        ? Stream.of(row)
                        : (isSortedName(row) ? Stream.of(row.written()) : row.filled().stream())
                                .map(cell -> new Row(row.line(), List.of(cell), row.written())))
                .toList();
    }
}
