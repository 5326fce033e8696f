package dev.kubesim.engine.shell.utility.query;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.re2j.Matcher;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Quotes;
import dev.kubesim.engine.shell.text.Regex;
import dev.kubesim.engine.shell.text.Strftime;
import dev.kubesim.engine.shell.utility.query.Library.Call;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Substrings;
import dev.kubesim.engine.text.Timestamps;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The built-in functions about strings, formats and dates. */
final class TextFunctions {
    private static final com.google.common.escape.Escaper URI = new com.google.common.net.PercentEscaper("-_.~", false);

    private TextFunctions() {}

    static void addTo(Library.Table table) {
        addStrings(table);
        addPatterns(table);
        addFormats(table);
    }

    private static void addStrings(Library.Table table) {
        table.function("tostring/0", call -> call.values().text(call.value()))
                .function("tonumber/0", TextFunctions::toNumber)
                .function("ascii_downcase/0", call -> Ascii.toLowerCase(call.string()))
                .function("ascii_upcase/0", call -> Ascii.toUpperCase(call.string()))
                .derived("downcase/0", "ascii_downcase")
                .derived("upcase/0", "ascii_upcase")
                .derived("to_string/0", "tostring")
                .derived("to_number/0", "tonumber")
                .function("trim/0", call -> call.string().strip())
                .function("startswith/1", call -> call.string().startsWith(call.string(0)))
                .function("endswith/1", call -> call.string().endsWith(call.string(0)))
                .derived("ltrimstr/1", "if [strings | select(startswith(f))] == [] then . else .[(f | length):] end")
                .derived(
                        "rtrimstr/1",
                        "if [strings | select(endswith(f))] == [] then . else .[:length - (f | length)] end")
                .function("split/1", call -> new Operators(call.values()).split(call.string(), call.string(0)))
                .function(
                        "join/1",
                        call -> join(
                                call,
                                call.string(0),
                                value -> value.equals(Values.NULL)
                                        ? ""
                                        : call.values().text(value)));
    }

    private static void addPatterns(Library.Table table) {
        for (int flagsGiven = 0; flagsGiven <= 1; flagsGiven++) {
            table.function("test/" + (1 + flagsGiven), call -> regex(call, 1).isFoundIn(call.string()))
                    .function("sub/" + (2 + flagsGiven), call -> substitute(call, false))
                    .function("gsub/" + (2 + flagsGiven), call -> substitute(call, true))
                    .generator("capture/" + (1 + flagsGiven), call -> {
                        Regex regex = regex(call, 1);
                        Matcher matcher = regex.matcher(call.string());
                        call.run(matcher.find() ? Filter.constant(captures(regex, matcher)) : Filters.EMPTY);
                    })
                    .generator(
                            "splits/" + (1 + flagsGiven),
                            call -> regex(call, 1)
                                    .split(call.string())
                                    .forEach(piece -> call.run(Filter.constant(piece))));
        }
    }

    private static void addFormats(Library.Table table) {
        table.function("tojson/0", call -> new JsonWriter(call.values(), "", false).write(call.value()))
                .function("fromjson/0", call -> parse(call, text -> JsonReader.readAll(text, call.values())))
                .function(
                        "from_yaml/0",
                        call -> parse(
                                call,
                                text -> new YamlValues(call.values())
                                        .readAll(text).stream()
                                                .map(YamlValues.Document::value)
                                                .toList()))
                .derived("to_json/0", "tojson")
                .derived("from_json/0", "fromjson")
                .derived("@json/0", "tojson")
                .derived("@text/0", "tostring")
                .function(
                        "@base64/0",
                        call -> Base64.getEncoder()
                                .encodeToString(Text.encode(
                                                call.values().text(call.value()),
                                                call.values().context())
                                        .toArray()))
                .function("@base64d/0", TextFunctions::decodeBase64)
                .function(
                        "@uri/0",
                        call -> URI.escape(Text.encode(
                                        call.values().text(call.value()),
                                        call.values().context())
                                .text()))
                .function(
                        "@sh/0",
                        call -> call.value() instanceof List
                                ? join(call, " ", value -> quoted(call, value, Quotes::single))
                                : quoted(call, call.value(), Quotes::single))
                .function(
                        "@csv/0",
                        call -> join(
                                call,
                                ",",
                                value -> quoted(call, value, text -> "\"" + text.replace("\"", "\"\"") + "\"")))
                .function(
                        "@tsv/0",
                        call -> join(
                                call,
                                "\t",
                                value -> quoted(
                                        call,
                                        value,
                                        text -> text.replace("\\", "\\\\")
                                                .replace("\t", "\\t")
                                                .replace("\n", "\\n"))))
                .function("now/0", call -> (double) call.values().context().now() / 1000)
                .function(
                        "strftime/1",
                        call -> Strftime.format(
                                call.string(0),
                                (long) (1000 * call.values().number(call.value())),
                                call.values().context()))
                .derived("todate/0", "strftime(\"%FT%TZ\")")
                .derived("todateiso8601/0", "todate")
                .function("fromdate/0", call -> parse(call, text -> List.of((double) Timestamps.parse(text) / 1000)))
                .derived("fromdateiso8601/0", "fromdate");
    }

    private static Object toNumber(Call call) {
        if (call.value() instanceof Double || Numbers.isDecimal(call.string())) {
            return call.value() instanceof String text ? (Object) Numbers.leading(text) : call.value();
        }
        throw call.values().error(call.value(), "cannot be parsed as a number");
    }

    private static Object parse(Call call, Function<String, List<Object>> reader) {
        try {
            return reader.apply(call.string()).stream().findFirst().orElse(Values.NULL);
        } catch (BadInputException e) {
            call.values().context().charge(20_000);
            throw new QueryException(requireNonNull(e.getMessage()));
        }
    }

    private static Object decodeBase64(Call call) {
        try {
            return Text.decode(
                    Bytes.copyOf(Base64.getDecoder().decode(call.string().strip())),
                    call.values().context());
        } catch (IllegalArgumentException e) {
            call.values().context().charge(20_000);
            throw call.values().error(call.value(), "is not valid base64 data");
        }
    }

    private static String join(Call call, String separator, Function<Object, String> conversion) {
        StringJoiner joined = new StringJoiner(separator);
        call.values()
                .elements(call.value())
                .forEach(value ->
                        Text.checkLength(joined.add(conversion.apply(value)).length()));
        return joined.toString();
    }

    private static String quoted(Call call, Object value, UnaryOperator<String> quote) {
        if (value instanceof List || value instanceof Values.Fields) {
            throw call.values().error(value, "is not valid in a row");
        }
        return value instanceof String text
                ? quote.apply(text)
                : value.equals(Values.NULL) ? "" : call.values().text(value);
    }

    private static String flags(Call call, int index) {
        return index < call.arguments().size() && call.argument(index) instanceof String flags ? flags : "";
    }

    private static Regex regex(Call call, int flagsIndex) {
        return Regex.compile(
                call.string(0).replace("(?<", "(?P<"),
                Regex.Dialect.PERL,
                flags(call, flagsIndex).contains("i"),
                call.values().context());
    }

    private static Object substitute(Call call, boolean replacesAll) {
        Regex regex = regex(call, 2);
        boolean isGlobal = replacesAll || flags(call, 2).contains("g");
        return regex.replace(call.string(), count -> isGlobal || count == 1, matcher -> {
            call.values().context().charge(300L * (1 + matcher.groupCount()));
            String replacement = new Call(
                            call.scope(), call.arguments(), Filter.Item.of(captures(regex, matcher)), call.out())
                    .string(1);
            for (int group = 1; call.values().isYq() && group <= matcher.groupCount(); group++) {
                String captured = Strings.nullToEmpty(matcher.group(group));
                for (String reference : List.of("${" + group + "}", "$" + group)) {
                    replacement = Substrings.replace(
                            replacement, reference, captured, call.values().context());
                }
            }
            return replacement;
        });
    }

    private static Values.Fields captures(Regex regex, Matcher matcher) {
        Values.Fields fields = new Values.Fields();
        regex.namedGroups().entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .forEach(group -> fields.entries()
                        .put(
                                group.getKey(),
                                matcher.start(group.getValue()) < 0 ? Values.NULL : matcher.group(group.getValue())));
        return fields;
    }
}
