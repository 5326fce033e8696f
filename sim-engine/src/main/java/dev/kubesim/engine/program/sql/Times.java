package dev.kubesim.engine.program.sql;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The parts of dates and times, and their shifts by an interval. */
record Times(Binder binder) {
    private static final Pattern INTERVAL =
            Pattern.compile("(?i)(\\d{1,9}) *(second|minute|hour|day|week|month|year)s?");
    private static final List<String> PARTS = List.of("year", "month", "day", "hour", "minute");

    private static final LocalDateTime EARLIEST = LocalDateTime.of(1000, 1, 1, 0, 0);
    private static final LocalDateTime LATEST = LocalDateTime.of(9999, 12, 31, 0, 0);

    static boolean isInterval(Expression expression) {
        return expression.form() == Expression.Form.OPERATOR
                && expression.name().equals("interval");
    }

    /** @param part a field's name, or "date" for the whole day */
    Formula part(String part, Formula time) {
        Execution execution = binder.execution;
        int index = PARTS.indexOf(part);
        if (!time.type().isTime()
                || (index < 0 && !part.equals("date"))
                || (index > 2 && time.type().kind() == Type.Kind.DATE)) {
            throw execution.notSimulated("that part of such a value");
        } else if (index < 0) {
            return time.map(Type.DATE, value -> value.replaceFirst(" .*", ""));
        }
        return time.map(
                execution.isPostgres() ? Type.NUMERIC : Type.INTEGER,
                value -> execution
                        .values()
                        .number(Splitter.on(CharMatcher.anyOf("- :"))
                                .splitToList(value)
                                .get(index))
                        .toPlainString());
    }

    /** A time plus or minus an interval. Only in MySQL does a date stay one. */
    Formula shift(Expression sum) {
        Execution execution = binder.execution;
        Formula time = binder.bind(sum.operand(0));
        Matcher interval = INTERVAL.matcher(sum.operand(1).operand(0).name());
        if (!time.type().isTime() || !interval.matches()) {
            throw execution.notSimulated(
                    "an interval of anything but one number and its unit, or on anything but a date,");
        }
        long amount = Long.parseLong(sum.name() + interval.group(1));
        ChronoUnit unit = ChronoUnit.valueOf(Ascii.toUpperCase(interval.group(2)) + "S");
        boolean getsTime = time.type().kind() == Type.Kind.DATE && (execution.isPostgres() || unit.isTimeBased());
        Type type = getsTime ? Type.TIMESTAMP : time.type();
        return time.map(type, value -> {
            execution.charge(3000);
            LocalDateTime start = LocalDateTime.parse(Values.moment(value).replace(' ', 'T'));
            if (amount > unit.between(start, LATEST) || amount < unit.between(start, EARLIEST)) {
                throw execution.notSimulated("a date outside the years 1000 to 9999");
            }
            return execution
                    .values()
                    .convert(
                            DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(start.plus(amount, unit)),
                            Type.TEXT,
                            type,
                            Values.Place.NOWHERE);
        });
    }
}
