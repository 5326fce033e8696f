package dev.kubesim.engine.program.sql;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Comparators;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.program.database.Clocks;
import dev.kubesim.engine.text.Texts;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Converts and compares values as the dialect does. */
record Values(Execution execution) {
    static final int MAX_DIGITS = 100;

    private static final Pattern NUMBER =
            Pattern.compile("\\s*+([-+]?(\\d{1,100}+(\\.\\d{0,100}+)?|\\.\\d{1,100}+)([eE][-+]?\\d{1,2}+)?)\\s*+");
    private static final Pattern TIME = Pattern.compile(
            "(\\d{4})[-/](\\d\\d?)[-/](\\d\\d?)(?:[ T](\\d\\d?):(\\d\\d)(?::(\\d\\d)(\\.\\d{1,6})?)?(?:Z|\\+00(?::00)?)?)?");
    private static final DateTimeFormatter SECONDS = Clocks.pattern("yyyy-MM-dd HH:mm:ss");

    /** Where a value is going, which MySQL's errors name. */
    record Place(String table, String column, int row) {
        static final Place NOWHERE = new Place("", "", 1);
    }

    /** The value as that type holds it. */
    String convert(String value, Type from, Type to, Place place) {
        execution.charge(400 + 4L * value.length());
        return switch (to.kind()) {
            case INTEGER, DECIMAL, FLOAT ->
                fit(
                        parseNumber(
                                from.kind() == Type.Kind.BOOLEAN ? (isTrue(value) ? "1" : "0") : value,
                                from,
                                to,
                                place),
                        to,
                        place);
            case TEXT ->
                to.isEnum()
                        ? member(value, from, to, place)
                        : fitText(from.kind() == Type.Kind.BOOLEAN ? String.valueOf(isTrue(value)) : value, to, place);
            case BOOLEAN -> parseBoolean(value, from);
            case DATE, TIMESTAMP -> parseTime(value, to, place);
            case UNKNOWN -> value;
        };
    }

    /** MySQL reads as much of any text as is a number. */
    BigDecimal number(String value) {
        execution.charge(150);
        Matcher matcher = NUMBER.matcher(value);
        return matcher.lookingAt() ? new BigDecimal(matcher.group(1)) : BigDecimal.ZERO;
    }

    String fit(BigDecimal number, Type type, Place place) {
        if (number.precision() - number.scale() > MAX_DIGITS || number.scale() > MAX_DIGITS) {
            throw execution.notSimulated("a number of more than " + MAX_DIGITS + " digits");
        } else if (type.kind() == Type.Kind.FLOAT) {
            return new BigDecimal(
                            type.size() == 32 && Float.isFinite(number.floatValue())
                                    ? Float.toString(number.floatValue())
                                    : Double.toString(number.doubleValue()))
                    .stripTrailingZeros()
                    .toPlainString();
        } else if (type.size() == 0) {
            return number.toPlainString();
        }
        BigDecimal rounded = number.setScale(type.scale(), RoundingMode.HALF_UP);
        boolean fits = type.kind() == Type.Kind.DECIMAL
                ? rounded.signum() == 0 || rounded.precision() <= type.size()
                : type.name().endsWith("unsigned")
                        ? rounded.signum() >= 0 && rounded.toBigInteger().bitLength() <= type.size()
                        : rounded.toBigInteger().bitLength() < type.size();
        if (fits) {
            return rounded.toPlainString();
        } else if (!execution.isPostgres()) {
            throw SqlError.mysql(
                    "1264 (22003)", "Out of range value for column '" + place.column() + "' at row " + place.row());
        }
        int digits = type.size() - type.scale();
        throw type.kind() == Type.Kind.INTEGER
                ? SqlError.postgres(type.name() + " out of range")
                : SqlError.postgres(
                        "numeric field overflow",
                        "DETAIL:  A field with precision " + type.size() + ", scale " + type.scale()
                                + " must round to an absolute value less than "
                                + (digits == 0 ? "1." : "10^" + digits + "."));
    }

    Optional<String> truth(boolean holds) {
        return Optional.of(execution.isPostgres() ? (holds ? "t" : "f") : holds ? "1" : "0");
    }

    Type truthType() {
        return execution.isPostgres() ? Type.BOOLEAN : Type.BIGINT;
    }

    boolean isTrue(String value) {
        return execution.isPostgres() ? value.equals("t") : number(value).signum() != 0;
    }

    /** Letters compare without their case in MySQL, and with it only as a last resort in PostgreSQL's usual locale. */
    int compare(String first, String second, Type type) {
        execution.charge(60 + 4L * (first.length() + second.length()));
        if (type.isNumber()) {
            return number(first).compareTo(number(second));
        } else if (type.isTime()) {
            return moment(first).compareTo(moment(second));
        }
        int order = String.CASE_INSENSITIVE_ORDER.compare(unpadded(first, type), unpadded(second, type));
        return order != 0 || !execution.isPostgres()
                ? order
                : unpadded(second, type).compareTo(unpadded(first, type));
    }

    /** Nulls come last in PostgreSQL, and first in MySQL. */
    Comparator<Optional<String>> order(Type type) {
        Comparator<String> values = type.isEnum()
                ? Comparator.comparing(value -> positionIn(type, value))
                : (first, second) -> compare(first, second, type);
        return execution.isPostgres() ? Comparators.emptiesLast(values) : Comparators.emptiesFirst(values);
    }

    /** The same for all values that are equal. */
    Optional<String> identity(Optional<String> value) {
        execution.charge(80 + 4L * value.orElse("").length());
        return execution.isPostgres() ? value : value.map(Texts::lowerCase);
    }

    String now() {
        long millis = execution.nowMillis();
        String seconds = SECONDS.format(Instant.ofEpochMilli(millis));
        return execution.isPostgres() ? seconds + fraction(BigDecimal.valueOf(millis % 1000, 3)) + "+00" : seconds;
    }

    private static String fraction(BigDecimal seconds) {
        return seconds.signum() == 0
                ? ""
                : seconds.stripTrailingZeros().toPlainString().substring(1);
    }

    static String moment(String time) {
        return time.contains(":") ? time.replace("+00", "") : time + " 00:00:00";
    }

    private static String unpadded(String text, Type type) {
        return type.name().startsWith("character(") ? CharMatcher.is(' ').trimTrailingFrom(text) : text;
    }

    private BigDecimal parseNumber(String value, Type from, Type to, Place place) {
        Matcher matcher = NUMBER.matcher(value);
        boolean mustBeWhole = execution.isPostgres() && to.kind() == Type.Kind.INTEGER && from.isText();
        if (matcher.matches() && !(mustBeWhole && CharMatcher.anyOf(".eE").matchesAnyOf(value))) {
            BigDecimal number = new BigDecimal(matcher.group(1));
            if (mustBeWhole && number.toBigInteger().bitLength() >= to.size()) {
                throw SqlError.postgres("value \"" + value + "\" is out of range for type " + to.name());
            }
            return number;
        } else if (execution.isPostgres()) {
            throw badSyntax(value, to);
        } else if (to.kind() == Type.Kind.FLOAT || matcher.lookingAt()) {
            throw truncated(place);
        }
        throw incorrect(
                execution.dialect() == Dialect.MARIADB ? "1366 (22007)" : "1366 (HY000)",
                to.kind() == Type.Kind.INTEGER ? "integer" : "decimal",
                value,
                place);
    }

    static SqlError truncated(Place place) {
        return SqlError.mysql(
                "1265 (01000)", "Data truncated for column '" + place.column() + "' at row " + place.row());
    }

    private int positionIn(Type enumeration, String value) {
        execution.charge(20L * enumeration.name().length());
        return Iterables.indexOf(enumeration.members(), value::equalsIgnoreCase);
    }

    /** By its text, or else by its position from 1. */
    private String member(String value, Type from, Type to, Place place) {
        int position = positionIn(to, value);
        if (position < 0 || from.isNumber()) {
            position = requireNonNullElse(Ints.tryParse(value), 0) - 1;
        }
        if (position < 0 || position >= to.scale()) {
            throw truncated(place);
        }
        return to.members().get(position);
    }

    private String fitText(String value, Type to, Place place) {
        if (to.size() > 0 && Texts.length(value) > to.size()) {
            throw execution.isPostgres()
                    ? SqlError.postgres("value too long for type " + to.name())
                    : SqlError.mysql(
                            "1406 (22001)", "Data too long for column '" + place.column() + "' at row " + place.row());
        } else if (to.name().startsWith("character(")) {
            execution.charge(20L * to.size());
            return value + " ".repeat(to.size() - Texts.length(value));
        }
        return value;
    }

    private String parseBoolean(String value, Type from) {
        String word = from.isNumber() ? String.valueOf(number(value).signum() != 0) : Ascii.toLowerCase(value.strip());
        if (!word.matches("t|true|y|yes|on|1|f|false|n|no|off|0")) {
            throw badSyntax(value, Type.BOOLEAN);
        }
        return word.matches("t|true|y|yes|on|1") ? "t" : "f";
    }

    private String parseTime(String value, Type to, Place place) {
        Matcher parts = TIME.matcher(execution.isPostgres() && value.equals("now") ? now() : value.strip());
        String kind = to.kind() == Type.Kind.DATE ? "date" : "datetime";
        if (!parts.matches()) {
            if (CharMatcher.inRange('0', '9').countIn(value) > 3
                    || value.matches("today|tomorrow|yesterday|epoch|-?infinity")) {
                throw execution.notSimulated("a date or time that is not written as 2024-01-31 13:45:00, in UTC,");
            }
            throw execution.isPostgres()
                    ? badSyntax(value, to.equals(Type.TIMESTAMP) ? to.named("timestamp") : to)
                    : incorrect("1292 (22007)", kind, value, place);
        }
        try {
            int[] fields = IntStream.rangeClosed(1, 6)
                    .map(group -> Integer.parseInt(requireNonNullElse(parts.group(group), "0")))
                    .toArray();
            LocalDateTime time = LocalDateTime.of(fields[0], fields[1], fields[2], fields[3], fields[4], fields[5]);
            String fraction =
                    execution.isPostgres() && parts.group(7) != null ? fraction(new BigDecimal(parts.group(7))) : "";
            return to.kind() == Type.Kind.DATE
                    ? time.toLocalDate().toString()
                    : SECONDS.format(time) + fraction + (to.equals(Type.ZONED) ? "+00" : "");
        } catch (DateTimeException e) {
            boolean mayBeSwapped = Integer.parseInt(parts.group(2)) > 12 || Integer.parseInt(parts.group(3)) > 31;
            throw execution.isPostgres()
                    ? SqlError.postgres(
                            "date/time field value out of range: \"" + value + "\"",
                            mayBeSwapped
                                    ? new String[] {"HINT:  Perhaps you need a different \"datestyle\" setting."}
                                    : new String[0])
                    : incorrect("1292 (22007)", kind, value, place);
        }
    }

    private static SqlError badSyntax(String value, Type type) {
        return SqlError.postgres(
                "invalid input syntax for type " + type.unbounded().name() + ": \"" + value + "\"");
    }

    private SqlError incorrect(String code, String kind, String value, Place place) {
        String column = execution.dialect() == Dialect.MARIADB
                ? place.table() + ".`" + place.column() + "`"
                : "'" + place.column() + "'";
        return SqlError.mysql(
                code, "Incorrect " + kind + " value: '" + value + "' for column " + column + " at row " + place.row());
    }
}
