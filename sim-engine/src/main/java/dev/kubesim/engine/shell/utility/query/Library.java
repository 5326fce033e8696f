package dev.kubesim.engine.shell.utility.query;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.kubesim.engine.shell.utility.query.Filter.Item;
import dev.kubesim.engine.shell.utility.query.Values.Fields;
import dev.kubesim.engine.text.Substrings;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** The built-in functions, by {@code name/arity}: those that steer, and those about arrays and objects. */
final class Library {
    record Call(Scope scope, List<Filter> arguments, Item input, Consumer<Item> out) {
        Values values() {
            return scope.values();
        }

        Object value() {
            return input.value();
        }

        List<Object> list() {
            return values().list(value());
        }

        String string() {
            return values().string(value());
        }

        /** An argument's first result. */
        Object argument(int index) {
            return scope.first(1, arguments.get(index), input).stream()
                    .map(Item::value)
                    .findFirst()
                    .orElse(Values.NULL);
        }

        String string(int index) {
            return values().string(argument(index));
        }

        void run(Filter filter) {
            scope.run(filter, input, out);
        }
    }

    interface Builtin {
        void apply(Call call);
    }

    /** Collects the table. */
    static final class Table {
        private final SortedMap<String, Builtin> builtins = new TreeMap<>();

        Table generator(String signature, Builtin builtin) {
            builtins.put(signature, builtin);
            return this;
        }

        /** A function with exactly one result. */
        Table function(String signature, Function<Call, Object> function) {
            return generator(
                    signature, call -> call.out().accept(Item.of(call.values().charged(function.apply(call)))));
        }

        /** A function that is written in the language itself; its arguments are called {@code f} and {@code g}. */
        Table derived(String signature, String definition) {
            Filter body = QueryParser.parse(definition, false, Work.UNCOUNTED);
            return generator(signature, call -> {
                Scope scope = call.scope().withoutFunctions();
                for (int index = 0; index < call.arguments().size(); index++) {
                    scope = scope.bind(
                            index == 0 ? "f/0" : "g/0",
                            new Scope.Closure(List.of(), call.arguments().get(index), call.scope(), false));
                }
                scope.run(body, call.input(), call.out());
            });
        }
    }

    static final SortedMap<String, Builtin> BUILTINS = build();

    private Library() {}

    static Optional<Builtin> find(String signature) {
        return Optional.ofNullable(BUILTINS.get(signature));
    }

    private static SortedMap<String, Builtin> build() {
        Table table = new Table();
        addControl(table);
        addObjects(table);
        addArrays(table);
        TextFunctions.addTo(table);
        ImmutableMap.of(
                        "nulls",
                        "null",
                        "booleans",
                        "boolean",
                        "numbers",
                        "number",
                        "strings",
                        "string",
                        "arrays",
                        "array",
                        "objects",
                        "object")
                .forEach((name, type) -> table.generator(
                        name + "/0",
                        call -> call.run(Values.type(call.value()).equals(type) ? Filter.IDENTITY : Filters.EMPTY)));
        return table.builtins;
    }

    private static void addControl(Table table) {
        table.generator("empty/0", call -> {})
                .function("true/0", call -> true)
                .function("false/0", call -> false)
                .function("null/0", call -> Values.NULL)
                .function("not/0", call -> !Values.isTrue(call.value()))
                .function(
                        "type/0",
                        call -> call.values().isYq() ? YamlValues.tag(call.value()) : Values.type(call.value()))
                .derived("tag/0", "type")
                .generator("error/1", call -> {
                    throw new QueryException(call.argument(0));
                })
                .derived("error/0", "error(.)")
                .generator(
                        "select/1",
                        call -> call.run(Filters.choice(call.arguments().get(0), Filter.IDENTITY, Filters.EMPTY)))
                .derived("values/0", "select(null != .)")
                .derived("scalars/0", "select([arrays, objects] == [])")
                .derived("recurse/0", "recurse((arrays, objects)[])")
                .derived("recurse/1", "., (f | recurse(f))")
                .derived("until/2", "if f then . else g | until(f; g) end")
                .derived("walk/1", "if [scalars] == [] then .[] |= walk(f) end | f")
                .generator(
                        "limit/2",
                        call -> call.scope()
                                .first(
                                        (long) call.values().number(call.argument(0)),
                                        call.arguments().get(1),
                                        call.input())
                                .forEach(call.out()))
                .derived("first/1", "limit(1; f)")
                .derived("last/1", "[f][-1:][]")
                .derived("range/1", "range(0; f; 1)")
                .derived("range/2", "range(f; g; 1)")
                .generator("range/3", Library::range)
                .generator(
                        "inputs/0",
                        call -> call.scope()
                                .find("$__inputs")
                                .ifPresent(found -> call.values()
                                        .list(found.meaning())
                                        .forEach(value -> call.out().accept(Item.root(value)))))
                .function(
                        "env/0", call -> call.scope().find("$ENV").orElseThrow().meaning())
                .derived("strenv/1", "env[f] // \"\"")
                .derived(
                        "env/1",
                        "env[f] // error(\"value for env variable '\\(f)' not provided in env()\") | from_yaml")
                .function(
                        "documentIndex/0",
                        call -> call.scope()
                                .find("$__document")
                                .map(Scope::meaning)
                                .orElse(0.0))
                .derived("di/0", "documentIndex")
                .derived("document_index/0", "documentIndex");
    }

    private static void addObjects(Table table) {
        table.function("length/0", Library::length)
                .function(
                        "keys_unsorted/0",
                        call -> call.scope().paths(Filters.CHILDREN, call.value()).stream()
                                .map(path -> path.get(0))
                                .toList())
                .generator(
                        "keys/0",
                        call -> call.run(Filters.pipe(
                                Filters.call("keys_unsorted", List.of()),
                                call.values().isYq() ? Filter.IDENTITY : Filters.call("sort", List.of()))))
                .derived("has/1", "f as $key | any((arrays, objects) | keys_unsorted[]; . == $key)")
                .derived("in/1", ". as $key | f | has($key)")
                .function("contains/1", call -> new Operators(call.values()).contains(call.value(), call.argument(0)))
                .function("inside/1", call -> new Operators(call.values()).contains(call.argument(0), call.value()))
                .derived("IN/1", ". as $wanted | any(f; . == $wanted)")
                .generator(
                        "path/1",
                        call -> call.scope()
                                .paths(call.arguments().get(0), call.value())
                                .forEach(path -> call.out().accept(Item.of(path))))
                .function("path/0", call -> call.input().path())
                .derived("key/0", "path[-1]")
                .derived("paths/0", "path(.[]? | ..)")
                .derived("paths/1", "path(.[]? | .. | select(f))")
                .derived("leaf_paths/0", "paths(scalars)")
                .function(
                        "getpath/1",
                        call -> call.values().at(call.value(), call.values().list(call.argument(0))))
                .function(
                        "setpath/2",
                        call -> call.values()
                                .with(call.value(), call.values().list(call.argument(0)), call.argument(1)))
                .function(
                        "del/1",
                        call -> call.values()
                                .without(
                                        call.value(),
                                        call.scope().paths(call.arguments().get(0), call.value())))
                .derived("to_entries/0", "[keys_unsorted[] as $name | {key: $name, value: .[$name]}]")
                .function("from_entries/0", Library::fromEntries)
                .derived("with_entries/1", "[to_entries[] | f] | from_entries")
                .derived("map_values/1", "(.[]) |= f")
                .derived("with/2", "f |= g")
                .derived(
                        "sort_keys/1",
                        "f |= if [objects] == [] then . else to_entries | sort_by(.key) | from_entries end");
    }

    private static void addArrays(Table table) {
        table.generator(
                        "map/1",
                        call -> call.run(Filters.array(
                                Filters.pipe(Filters.CHILDREN, call.arguments().get(0)))))
                .function(
                        "add/0",
                        call -> call.values().elements(call.value()).stream()
                                .reduce(Values.NULL, (sum, next) -> new Operators(call.values()).apply(sum, "+", next)))
                .derived("any/2", "[first(f | select(g))] != []")
                .derived("all/2", "[first(f | select(g | not))] == []")
                .derived("any/1", "any(.[]; f)")
                .derived("all/1", "all(.[]; f)")
                .derived("any_c/1", "any(f)")
                .derived("all_c/1", "all(f)")
                .derived("any/0", "any(.)")
                .derived("all/0", "all(.)")
                .derived("first/0", ".[0]")
                .derived("last/0", ".[-1]")
                .function("group_by/1", Library::groups)
                .derived("sort_by/1", "[group_by(f)[][]]")
                .derived("unique_by/1", "[group_by(f)[][0]]")
                .derived("min_by/1", "group_by(f)[0][0]")
                .derived("max_by/1", "group_by(f)[-1][-1]")
                .derived("sort/0", "sort_by(.)")
                .derived("unique/0", "unique_by(.)")
                .derived("min/0", "min_by(.)")
                .derived("max/0", "max_by(.)")
                .function(
                        "reverse/0",
                        call -> call.value() instanceof String text
                                ? new StringBuilder(text).reverse().toString()
                                : List.copyOf(Lists.reverse(call.list())))
                .derived(
                        "flatten/1",
                        "f as $depth | [.[] | if $depth > 0 and [arrays] != [] then flatten($depth - 1)[] end]")
                .derived("flatten/0", "flatten(1000)")
                .function("index/1", Library::indexOf)
                .function("floor/0", call -> Math.floor(call.values().number(call.value())))
                .function("ceil/0", call -> Math.ceil(call.values().number(call.value())))
                .derived("round/0", "if . < 0 then . - 0.5 | ceil else . + 0.5 | floor end")
                .function("sqrt/0", call -> Math.sqrt(call.values().number(call.value())))
                .function(
                        "pow/2",
                        call -> StrictMath.pow(
                                call.values().number(call.argument(0)),
                                call.values().number(call.argument(1))))
                .derived("abs/0", "length");
    }

    private static void range(Call call) {
        double end = call.values().number(call.argument(1));
        double step = call.values().number(call.argument(2));
        for (double value = call.values().number(call.argument(0)); (end - value) * step > 0; value += step) {
            call.run(Filter.constant(value));
        }
    }

    private static Object length(Call call) {
        Object value = call.value();
        if (value instanceof Double number) {
            return Math.abs(number);
        }
        return (double)
                (value.equals(Values.NULL)
                        ? 0
                        : value instanceof String text
                                ? Texts.length(call.values().string(text))
                                : value instanceof List<?> items
                                        ? items.size()
                                        : call.values().fields(value).entries().size());
    }

    private static Object fromEntries(Call call) {
        Fields result = new Fields();
        for (Object entry : call.list()) {
            call.values().context().charge(300);
            Map<String, Object> parts = call.values().fields(entry).entries();
            Function<List<String>, Object> firstOf = names -> names.stream()
                    .filter(parts::containsKey)
                    .map(parts::get)
                    .findFirst()
                    .orElse(Values.NULL);
            result.entries()
                    .put(
                            call.values().text(firstOf.apply(List.of("key", "k", "name", "Name", "Key"))),
                            firstOf.apply(List.of("value", "v", "Value")));
        }
        return result;
    }

    private static Object groups(Call call) {
        SortedMap<Object, List<Object>> groups = new TreeMap<>(call.values()::compare);
        call.list()
                .forEach(item -> groups.computeIfAbsent(
                                call.scope().all(call.arguments().get(0), item), unused -> new ArrayList<>())
                        .add(item));
        return List.copyOf(groups.values());
    }

    private static Object indexOf(Call call) {
        Object wanted = call.argument(0);
        int index = call.value() instanceof String text
                ? Substrings.indexOf(call.values().string(text), call.values().string(wanted), 0)
                : call.value().equals(Values.NULL)
                        ? -1
                        : Iterables.indexOf(call.list(), item -> call.values().compare(item, wanted) == 0);
        return index < 0 ? Values.NULL : (Object) (double) index;
    }
}
