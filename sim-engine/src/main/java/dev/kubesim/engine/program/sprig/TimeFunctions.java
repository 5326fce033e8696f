package dev.kubesim.engine.program.sprig;

import static dev.kubesim.engine.model.template.GoNil.NIL;

import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.template.GoInteger;
import dev.kubesim.engine.model.template.GoPrinting;
import dev.kubesim.engine.model.template.GoStruct;
import dev.kubesim.engine.model.template.GoTypes;
import dev.kubesim.engine.model.template.TemplateCall;
import dev.kubesim.engine.text.Durations;
import dev.kubesim.engine.text.NotSimulatedException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Sprig's dates, and the methods of a time. The local zone is UTC. */
final class TimeFunctions {
    private static final String TYPE = "time.Time";
    private static final int NANOS_PER_CHARACTER = 1000;
    private static final long FARTHEST_SECOND = 1L << 50;
    private static final ZonedDateTime ZERO = LocalDate.of(1, 1, 1).atStartOfDay(ZoneOffset.UTC);
    private static final ImmutableMap<String, Long> MILLIS_PER_UNIT = ImmutableMap.of(
            "y",
            365 * 86_400_000L,
            "mo",
            30 * 86_400_000L,
            "d",
            86_400_000L,
            "h",
            3_600_000L,
            "m",
            60_000L,
            "s",
            1000L);

    private final SprigHost host;

    private TimeFunctions(SprigHost host) {
        this.host = host;
    }

    static void addTo(FunctionTable table, SprigHost host) {
        new TimeFunctions(host).addFunctions(table);
        addMethods(table);
    }

    private void addFunctions(FunctionTable table) {
        table.add("now", "", call -> value(moment(NIL), call));
        table.add("date", "string any", call -> format(call.string(0), call.any(1), "UTC", call));
        table.add(
                "dateInZone date_in_zone",
                "string any string",
                call -> format(call.string(0), call.any(1), call.string(2), call));
        table.add("htmlDate", "any", call -> format("2006-01-02", call.any(0), "UTC", call));
        table.add("htmlDateInZone", "any string", call -> format("2006-01-02", call.any(0), call.string(1), call));
        table.add("unixEpoch", TYPE, call -> Long.toString(time(call.any(0)).toEpochSecond()));
        table.add("mustDateModify must_date_modify", "string " + TYPE, 100, TimeFunctions::modify);
        table.add(
                "dateModify date_modify",
                "string " + TYPE,
                100,
                call -> JsonFunctions.orElse(() -> modify(call), error -> call.any(1)));
        table.add("mustToDate", "string string", NANOS_PER_CHARACTER, TimeFunctions::parse);
        table.add(
                "toDate",
                "string string",
                NANOS_PER_CHARACTER,
                call -> JsonFunctions.orElse(() -> parse(call), error -> value(ZERO, call)));
        table.add("ago", "any", call -> Durations.format(Math.round(millisSince(call.any(0)) / 1000.0) * 1000));
        table.add("duration", "any", call -> Durations.format(1000 * seconds(call.any(0))));
        table.add("durationRound", "any", this::rounded);
    }

    private static void addMethods(FunctionTable table) {
        addGetter(table, "Unix", time -> GoInteger.int64(time.toEpochSecond()));
        addGetter(table, "UnixMilli", time -> GoInteger.int64(time.toInstant().toEpochMilli()));
        addGetter(
                table, "UnixMicro", time -> GoInteger.int64(time.toEpochSecond() * 1_000_000 + time.getNano() / 1000));
        addGetter(table, "UnixNano", time -> GoInteger.int64(time.toEpochSecond() * 1_000_000_000 + time.getNano()));
        addGetter(table, "Year", ZonedDateTime::getYear);
        addGetter(table, "YearDay", ZonedDateTime::getDayOfYear);
        addGetter(table, "Month", time -> named("time.Month", GoLayouts.format("January", time), time.getMonthValue()));
        addGetter(
                table,
                "Weekday",
                time -> named(
                        "time.Weekday",
                        GoLayouts.format("Monday", time),
                        time.getDayOfWeek().getValue() % 7));
        addGetter(table, "Day", ZonedDateTime::getDayOfMonth);
        addGetter(table, "Hour", ZonedDateTime::getHour);
        addGetter(table, "Minute", ZonedDateTime::getMinute);
        addGetter(table, "Second", ZonedDateTime::getSecond);
        addGetter(table, "Nanosecond", ZonedDateTime::getNano);
        addGetter(table, "IsZero", ZERO::isEqual);
        table.addMethod(TYPE, "String", "", call -> GoPrinting.text(call.receiver(), call.budget()));
        for (String name : List.of("UTC", "Local")) {
            table.addMethod(
                    TYPE, name, "", call -> value(time(call.receiver()).withZoneSameInstant(ZoneOffset.UTC), call));
        }
        table.addMethod(TYPE, "Format", "string", call -> format(call.string(0), time(call.receiver()), call));
        table.addMethod(
                TYPE, "Add", "int64", call -> value(time(call.receiver()).plusNanos(call.integer(0)), call));
        table.addMethod(TYPE, "AddDate", "int int int", TimeFunctions::addDate);
        table.addMethod(TYPE, "Before", TYPE, call -> time(call.receiver()).isBefore(time(call.any(0))));
        table.addMethod(TYPE, "After", TYPE, call -> time(call.receiver()).isAfter(time(call.any(0))));
        table.addMethod(TYPE, "Equal", TYPE, call -> time(call.receiver()).isEqual(time(call.any(0))));
    }

    private static void addGetter(FunctionTable table, String name, Function<ZonedDateTime, Object> getter) {
        table.addMethod(TYPE, name, "", call -> {
            call.budget().charge(1000);
            return getter.apply(time(call.receiver()));
        });
    }

    private static GoStruct named(String type, String name, int number) {
        return new GoStruct(type, ImmutableMap.of("number", GoInteger.of(number)), name, Json.of(number));
    }

    private static GoStruct value(ZonedDateTime time, TemplateCall call) {
        call.budget().allocate(300);
        return new GoStruct(
                TYPE,
                ImmutableMap.of(
                        "seconds", GoInteger.int64(inRange(time.toEpochSecond())),
                        "nanos", GoInteger.of(time.getNano()),
                        "offset", GoInteger.of(time.getOffset().getTotalSeconds())),
                format("2006-01-02 15:04:05.999999999 -0700 MST", time, call),
                Json.of(GoLayouts.format("2006-01-02T15:04:05.999999999Z07:00", time)));
    }

    private static ZonedDateTime time(Object value) {
        Function<String, Long> field = name -> ((GoInteger) ((GoStruct) value).field(name)).value();
        return Instant.ofEpochSecond(field.apply("seconds"), field.apply("nanos"))
                .atZone(ZoneOffset.ofTotalSeconds(field.apply("offset").intValue()));
    }

    private static long inRange(long seconds) {
        if (seconds < -FARTHEST_SECOND || seconds > FARTHEST_SECOND) {
            throw new NotSimulatedException("times more than 35 million years away are not simulated");
        }
        return seconds;
    }

    /** A time, or an integer of seconds. Anything else, a float64 too, means now. */
    private ZonedDateTime moment(Object value) {
        if (GoTypes.typeOf(value).equals(TYPE)) {
            return time(value);
        }
        return (value instanceof GoInteger seconds
                        ? Instant.ofEpochSecond(inRange(seconds.value()))
                        : Instant.ofEpochMilli(host.nowMillis()))
                .atZone(ZoneOffset.UTC);
    }

    private long millisSince(Object value) {
        return host.nowMillis() - moment(value).toInstant().toEpochMilli();
    }

    private String format(String layout, Object value, String zone, TemplateCall call) {
        call.budget().charge(zone.equals("UTC") ? 0 : 100_000);
        boolean isKnown = !zone.equals("UTC") && ZoneId.getAvailableZoneIds().contains(zone);
        return format(layout, moment(value).withZoneSameInstant(isKnown ? ZoneId.of(zone) : ZoneOffset.UTC), call);
    }

    private static String format(String layout, ZonedDateTime time, TemplateCall call) {
        call.budget().charge((long) NANOS_PER_CHARACTER * layout.length());
        return GoLayouts.format(layout, time);
    }

    private static GoStruct parse(TemplateCall call) {
        return value(GoLayouts.parse(call.string(0), call.string(1)), call);
    }

    private static GoStruct modify(TemplateCall call) {
        return value(time(call.any(1)).plus(Durations.parse(call.string(0)), ChronoUnit.MILLIS), call);
    }

    /** As in Go, a month after the 31st of October is the 1st of December. */
    private static GoStruct addDate(TemplateCall call) {
        ZonedDateTime time = time(call.receiver());
        for (int position = 0; position < call.count(); position++) {
            inRange(Ints.saturatedCast(call.integer(position)) * 366L * 86_400);
        }
        return value(
                time.withDayOfMonth(1)
                        .plusMonths(12 * call.integer(0) + call.integer(1))
                        .plusDays(time.getDayOfMonth() - 1 + call.integer(2)),
                call);
    }

    private static long seconds(Object value) {
        Long parsed = value instanceof String text ? Longs.tryParse(text) : null;
        return parsed != null ? parsed : GoTypes.typeOf(value).equals("int64") ? ((GoInteger) value).value() : 0;
    }

    private String rounded(TemplateCall call) {
        Object value = call.any(0);
        long millis = GoTypes.typeOf(value).equals(TYPE) ? millisSince(value) : 0;
        if (value instanceof String text) {
            call.budget().charge(100L * text.length());
            millis = (Long) JsonFunctions.orElse(() -> Durations.parse(text), error -> 0L);
        } else if (value instanceof GoInteger) {
            millis = seconds(value) / 1_000_000;
        }
        for (Map.Entry<String, Long> unit : MILLIS_PER_UNIT.entrySet()) {
            if (Math.abs(millis) > unit.getValue()) {
                return Math.abs(millis) / unit.getValue() + unit.getKey();
            }
        }
        return "0s";
    }
}
