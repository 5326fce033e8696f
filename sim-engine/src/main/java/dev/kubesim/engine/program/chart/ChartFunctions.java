package dev.kubesim.engine.program.chart;

import static dev.kubesim.engine.model.template.GoNil.NIL;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.model.template.GoJson;
import dev.kubesim.engine.model.template.GoList;
import dev.kubesim.engine.model.template.GoMap;
import dev.kubesim.engine.model.template.GoTemplate;
import dev.kubesim.engine.model.template.TemplateBudget;
import dev.kubesim.engine.model.template.TemplateCall;
import dev.kubesim.engine.model.template.TemplateLimitException;
import dev.kubesim.engine.program.sprig.FunctionTable;
import dev.kubesim.engine.program.sprig.JsonFunctions;
import dev.kubesim.engine.program.sprig.JsonScanner;
import dev.kubesim.engine.program.sprig.Sprig;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Texts;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;

/** What helm adds to Sprig, for one rendering. */
public final class ChartFunctions {
    static final String VALUES = "common.Values";

    /** Helm allows 1,000, which Java's stack does not hold. */
    private static final int MAX_RECURSION = 100;

    /** A chart's own refusal, by {@code required} or {@code fail}, which helm shows without the chain of calls. */
    static final class ChartRefusal extends BadInputException {
        ChartRefusal(String message) {
            super(message);
        }
    }

    private final ChartHost host;
    private final boolean isLinting;
    private final Map<String, Integer> openIncludes = new TreeMap<>();

    private ChartFunctions(ChartHost host, boolean isLinting) {
        this.host = host;
        this.isLinting = isLinting;
    }

    /** @param isLinting whether {@code required} and {@code fail} only log, and {@code lookup} finds nothing */
    static FunctionTable table(ChartHost host, boolean isLinting, LargeDocuments documents) {
        FunctionTable table = sprig(host);
        new ChartFunctions(host, isLinting).addTo(table);
        addFormats(table, documents);
        addMethodsOfValues(table);
        ChartFiles.addMethods(table);
        ChartCapabilities.addMethods(table);
        return table;
    }

    /** For {@code --name-template}, which has Sprig and no data. */
    public static String renderName(String text, ChartHost host) {
        GoTemplate template = sprig(host).toTemplate("name-template");
        template.add("name-template", text, host);
        return Texts.wellFormed(template.execute("name-template", NIL, ChartValues.budget(host)));
    }

    private static FunctionTable sprig(ChartHost host) {
        host.charge(1_000_000);
        FunctionTable table = Sprig.functions(host);
        table.add("getHostByName", "string", call -> "");
        return table;
    }

    private void addTo(FunctionTable table) {
        table.add("include", "string any", this::include);
        table.add("tpl", "string any", ChartFunctions::evaluate);
        table.add(
                "required",
                "string any",
                call -> call.any(1) != NIL && !call.any(1).equals("")
                        ? call.any(1)
                        : refuse(
                                "WARN",
                                call.any(1) == NIL ? "missing required value" : "missing required values",
                                call));
        table.add("fail", "string", call -> refuse("INFO", "funcMap fail", call));
        table.add("lookup", "string string string string", call -> {
            JsonObject found = isLinting
                    ? JsonObject.EMPTY
                    : host.lookup(call.string(0), call.string(1), call.string(2), call.string(3));
            call.budget().allocateEntries(found.valueCount());
            return GoJson.lazily(found);
        });
    }

    private String include(TemplateCall call) {
        String name = call.string(0);
        if (openIncludes.merge(name, 1, Integer::sum) > MAX_RECURSION) {
            throw new TemplateLimitException("rendering template has a nested reference name: " + name
                    + ": unable to execute template (a template may include itself " + MAX_RECURSION + " times)");
        }
        String text = call.include(name, call.any(1));
        openIncludes.merge(name, -1, Integer::sum);
        return text;
    }

    private static String evaluate(TemplateCall call) {
        GoTemplate template = explaining("cannot parse template ", call, () -> call.parse(call.string(0)));
        return withoutMissing(explaining(
                "error during tpl function execution for ", call, () -> call.execute(template, call.any(1))));
    }

    private static <T> T explaining(String failure, TemplateCall call, Supplier<T> work) {
        try {
            return work.get();
        } catch (NotSimulatedException | TemplateLimitException e) {
            throw e;
        } catch (BadInputException e) {
            call.budget().charge(20L * call.string(0).length());
            throw new BadInputException(failure + GoStrings.quote(call.string(0)) + ": " + e.getMessage(), e);
        }
    }

    static String withoutMissing(String rendered) {
        return rendered.replace("<no value>", "");
    }

    private String refuse(String level, String logged, TemplateCall call) {
        if (!isLinting) {
            throw new ChartRefusal(call.string(0));
        }
        HelmLog.log(host, level, logged, "message", call.string(0));
        return "";
    }

    /** What cannot be written gives "", and what cannot be read gives its error as a value. */
    private static void addFormats(FunctionTable table, LargeDocuments documents) {
        table.add("mustToYaml", "any", call -> toYaml(call.any(0), call.budget()));
        table.add("toYaml", "any", call -> JsonFunctions.orElse(() -> toYaml(call.any(0), call.budget()), error -> ""));
        table.add(
                "toYamlPretty",
                "any",
                call -> JsonFunctions.orElse(() -> toPrettyYaml(call.any(0), call.budget()), error -> ""));
        table.add("mustToToml", "any", call -> TomlWriter.write(call.any(0), call.budget()));
        table.add(
                "toToml",
                "any",
                call -> call.any(0) == NIL
                        ? TomlWriter.write(NIL, call.budget())
                        : JsonFunctions.orElse(() -> TomlWriter.write(call.any(0), call.budget()), error -> error));
        table.addUnsimulated("fromToml");
        for (String type : List.of(GoMap.OF_ANY, GoList.OF_ANY)) {
            String suffix = type.equals(GoList.OF_ANY) ? "Array" : "";
            table.add("fromYaml" + suffix, "string", call -> read(call, type, true, documents::parse));
            table.add(
                    "fromJson" + suffix,
                    "string",
                    call -> read(call, type, false, text -> JsonScanner.parse(text, call.budget())));
        }
    }

    private static Object read(TemplateCall call, String type, boolean isYaml, Function<String, Json> parse) {
        boolean isMap = type.equals(GoMap.OF_ANY);
        return JsonFunctions.orElse(
                () -> {
                    Json tree = parse.apply(call.string(0));
                    call.budget().allocate(call.string(0).length());
                    if (tree.isNull()) {
                        return isYaml
                                ? (isMap ? GoMap.empty() : GoList.of(List.of()))
                                : isMap ? GoMap.nil(type, NIL) : GoList.NIL_OF_ANY;
                    } else if (isMap ? tree instanceof JsonObject : tree instanceof JsonArray) {
                        return GoJson.decode(tree, call.budget());
                    }
                    throw new BadInputException(
                            (isYaml ? StructType.DECODING : "") + JsonScanner.mismatch(tree, "value of type " + type));
                },
                error -> {
                    call.budget().charge(20_000);
                    call.budget().allocate(error.length());
                    return isMap ? GoMap.empty().put("Error", error) : GoList.of(List.of(error));
                });
    }

    static String toYaml(Object value, TemplateBudget budget) {
        return withoutLastNewline(YamlText.write(GoJson.encode(value, budget), budget));
    }

    private static String toPrettyYaml(Object value, TemplateBudget budget) {
        Json tree = GoJson.encode(value, budget);
        Set<JsonNumber> floats = new TreeSet<>();
        collectFloats(value, floats);
        return withoutLastNewline(YamlText.writeIndented(tree, floats, budget));
    }

    private static void collectFloats(Object value, Set<JsonNumber> floats) {
        if (value instanceof Double number) {
            floats.add(JsonNumber.of(number.doubleValue()));
        } else if (value instanceof GoMap map) {
            map.entries().values().forEach(entry -> collectFloats(entry, floats));
        } else if (value instanceof GoList list) {
            list.items().forEach(item -> collectFloats(item, floats));
        }
    }

    private static String withoutLastNewline(String text) {
        return text.substring(0, text.length() - 1);
    }

    private static void addMethodsOfValues(FunctionTable table) {
        table.addMethod(VALUES, "AsMap", "", call -> ((GoMap) call.receiver()).as(GoMap.OF_ANY));
        table.addMethod(VALUES, "YAML", "", call -> toYaml(call.receiver(), call.budget()) + "\n");
        table.addMethod(
                VALUES,
                "Table",
                "string",
                call -> ChartValues.table((GoMap) call.receiver(), call.string(0), call.budget())
                        .as(VALUES));
        table.addMethod(
                VALUES,
                "PathValue",
                "string",
                call -> ChartValues.find((GoMap) call.receiver(), call.string(0), call.budget())
                        .filter(value -> !(value instanceof GoMap))
                        .orElseThrow(() -> new BadInputException(
                                GoStrings.quote(call.string(0)
                                                .substring(call.string(0).lastIndexOf('.') + 1)) + " is not a value")));
    }
}
