package dev.kubesim.service.http;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonString;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.springframework.http.MediaType;

/** CSV that a spreadsheet opens as it was meant: nothing is run, accents stay, and text is not taken for a number. */
public final class Spreadsheet {
    public static final MediaType CSV = new MediaType("text", "csv");

    private static final String MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}";

    /** Digits that come back the same from a cell: no zero leads, and there are too few for an exponent. */
    private static final Pattern PLAIN_NUMBER = Pattern.compile("0|[1-9][0-9]{0,10}");

    /** What a spreadsheet may take for a number, a date, a time or a truth value, and then write in its own way. */
    private static final Pattern CONVERTIBLE = Pattern.compile(
            "[ .(]?[0-9][-0-9 .,/:]{0,60}(e[-+]?[0-9]{1,3}|[%)]|[ap]m?)?|[0-9]{1,4}[- ]?" + MONTH
                    + "([- ]?[0-9]{1,4})?|" + MONTH + "[- ]?[0-9]{1,4}|true|false",
            Pattern.CASE_INSENSITIVE);

    /** Of a cell, or of one that a spreadsheet finds inside ours if it splits at semicolons or tabs. */
    private static final Pattern FORMULA_START = Pattern.compile("(^|[;\t\r\n])(?=[\\s\"]*+[-=+@])");

    private final StringBuilder rows = new StringBuilder();

    /** @param cells values of JSON, of which a string is text and null is empty */
    public void addRow(List<?> cells) {
        rows.append(CSVFormat.RFC4180.format(cells.stream()
                        .map(Json::of)
                        .map(cell -> cell instanceof JsonString ? asText(cell.asText()) : cell.asText())
                        .toArray()))
                .append("\r\n");
    }

    /** Excel reads UTF-8 only after a byte-order mark. ASCII needs none, and then scripts are spared it. */
    @Override
    public String toString() {
        return CharMatcher.ascii().matchesAllOf(rows) ? rows.toString() : "\uFEFF" + rows;
    }

    /** Quotes do not stop a conversion. A formula that is only a string does, and an apostrophe stops a formula. */
    private static String asText(String cell) {
        return CONVERTIBLE.matcher(cell).matches()
                        && !PLAIN_NUMBER.matcher(cell).matches()
                ? "=\"" + cell + "\""
                : FORMULA_START.matcher(cell).replaceAll("$1'");
    }
}
