package dev.kubesim.service.roster;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.service.problem.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** A roster's text as rows of cells, without the rows that are empty. */
final class Table {
    static final int MAX_ROWS = 5000;

    /** People come first in an export, and a gradebook's marks may follow for hundreds of columns. */
    static final int MAX_COLUMNS = 200;

    private static final int SAMPLE_CHARACTERS = 64 << 10;
    private static final Pattern SEPARATOR_LINE = Pattern.compile("\\A\"?sep=([,;\t|])\"?[\r\n]");
    private static final Pattern TEXT_FORMULA = Pattern.compile("=\"([^\"]*+)\"");
    private static final CharMatcher PADDING = CharMatcher.whitespace().or(CharMatcher.anyOf("\u200b\ufeff\u001a"));

    /** @param written the line as it stands in the file */
    record Row(long line, List<String> cells, String written) {
        /** "" for a column that it does not have. */
        String cell(int column) {
            return column >= 0 && column < cells.size() ? cells.get(column) : "";
        }

        List<String> filled() {
            return cells.stream().filter(cell -> !cell.isEmpty()).toList();
        }

        boolean hasAddress() {
            return cells.stream().anyMatch(Table::isAddress);
        }
    }

    private Table() {}

    static boolean isAddress(String cell) {
        return cell.indexOf('@') > 0;
    }

    static List<Row> rowsOf(String roster) {
        requireText(roster);
        String text = CharMatcher.is('\ufeff').trimLeadingFrom(roster);
        Matcher declared = SEPARATOR_LINE.matcher(text);
        boolean isDeclared = declared.find();
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(isDeclared ? declared.group(1).charAt(0) : separatorOf(text))
                .setIgnoreSurroundingSpaces(true)
                .setIgnoreEmptyLines(false)
                .setTrailingData(true)
                .get();
        List<Row> rows = new ArrayList<>();
        try (CSVParser parser = CSVParser.parse(text, format)) {
            for (CSVRecord record : Iterables.skip(parser, isDeclared ? 1 : 0)) {
                List<String> cells =
                        record.stream().limit(MAX_COLUMNS).map(Table::plain).toList();
                if (cells.stream().anyMatch(cell -> !cell.isEmpty())) {
                    rows.add(new Row(parser.getCurrentLineNumber(), cells, lineAt(text, record)));
                }
                if (rows.size() > MAX_ROWS) {
                    throw Problem.badRequest("roster: it may have " + MAX_ROWS + " rows");
                }
            }
        } catch (IOException | UncheckedIOException malformed) {
            throw Problem.badRequest("roster: it is not CSV: "
                    + Throwables.getRootCause(malformed).getMessage());
        }
        return rows;
    }

    private static void requireText(String roster) {
        if (roster.startsWith("PK\u0003\u0004") || roster.contains("\0\0\0\0")) {
            throw Problem.badRequest("roster: it is a workbook or another file that is not text; save it as CSV");
        } else if (roster.contains("\0")) {
            throw Problem.badRequest(
                    "roster: it may be UTF-16 without a byte order mark; " + Remark.STATE_THE_ENCODING);
        }
    }

    private static String lineAt(String text, CSVRecord record) {
        int start = (int) record.getCharacterPosition();
        int end = CharMatcher.anyOf("\r\n").indexIn(text, start);
        return PADDING.trimFrom(text.substring(start, end < 0 ? text.length() : end));
    }

    /** Exports write {@code ="007"} so that a spreadsheet keeps the zeros. */
    private static String plain(String cell) {
        Matcher formula = TEXT_FORMULA.matcher(cell);
        return PADDING.trimFrom(formula.matches() ? formula.group(1) : cell);
    }

    /**
     * The one that most lines have outside quotes. A comma may also be in a name or a decimal mark, so it loses a tie.
     * A bar or a colon may be in a subject, so it separates only where it makes a heading.
     */
    private static char separatorOf(String text) {
        List<String> lines = Texts.truncate(text, SAMPLE_CHARACTERS, "")
                .replaceAll("\"[^\"]*+\"", "\"\"")
                .lines()
                .toList();
        List<Character> candidates = new ArrayList<>(List.of('\t', ';', ','));
        String first = text.lines().findFirst().orElse("");
        for (char rare : List.of('|', ':')) {
            if (Splitter.on(rare)
                            .splitToStream(first)
                            .limit(MAX_COLUMNS)
                            .filter(cell -> Heading.of(cell).isPresent())
                            .count()
                    > 1) {
                candidates.add(0, rare);
            }
        }
        return Collections.max(
                candidates,
                Comparator.comparingLong(separator -> lines.stream()
                        .filter(line -> line.indexOf(separator) >= 0)
                        .count()));
    }
}
