package dev.kubesim.engine.shell.utility.query;

import com.google.common.base.Splitter;
import dev.kubesim.engine.shell.utility.query.Filter.Item;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What the language's constructs mean. */
final class Filters {
    static final Filter EMPTY = (scope, input, out) -> {};
    static final Filter CHILDREN =
            (scope, input, out) -> scope.values().children(input).forEach(out);

    /** Functions of jq 1.8 and yq 4, which are asked about only when we lack one. */
    private static final List<String> REAL_FUNCTIONS = Splitter.on(' ')
            .splitToList(
                    "IN INDEX abs alias all anchor any array_to_map ascii bsearch builtins capture ceil column combinations cos debug"
                            + " del_paths delpaths documentIndex document_index envsubst eval exp exp10 exp2 explode fabs fileIndex file_index filename"
                            + " finites foot_comment format_datetime from_json from_props from_unix from_xml from_yaml fromdate fromdateiso8601"
                            + " fromstream getpath gmtime halt halt_error head_comment implode in indices infinite input input_filename"
                            + " input_line_number inputs inside ireduce isempty isinfinite isnan isnormal key kind leaf_paths limit line line_comment"
                            + " load load_str localtime log log10 log2 ltrim match mktime nan normals now nth omit parent paths pick pivot pow"
                            + " repeat rindex rtrim scan setpath shuffle sin skip sort_keys split_doc splits sqrt stderr strflocaltime strftime"
                            + " strptime style tag tan to_json to_props to_unix to_xml to_yaml toboolean todate todateiso8601 tostream"
                            + " transpose trim trimstr trunc truncate_stream tz until utf8bytelength walk while with with_dtf"
                            + " acos acosh asin asinh atan atan2 atanh cbrt cosh drem fma fmax fmin fmod frexp gamma get_search_list"
                            + " have_decnum hypot ldexp lgamma logb modf modulemeta nearbyint pow10 rint significand sinh tanh tgamma toarray");

    private Filters() {}

    static Filter pipe(Filter left, Filter right) {
        return (scope, input, out) -> scope.run(left, input, item -> scope.run(right, item, out));
    }

    static Filter index(Filter container, Filter key) {
        return (scope, input, out) -> scope.each(
                key,
                input,
                name -> scope.run(
                        container,
                        input,
                        item -> out.accept(item.child(name, scope.values().index(item.value(), name)))));
    }

    static Filter slice(Filter container, Filter from, Filter to) {
        return (scope, input, out) -> scope.each(
                from,
                input,
                start -> scope.each(
                        to,
                        input,
                        end -> scope.each(
                                container,
                                input,
                                value -> out.accept(Item.of(scope.values().slice(value, start, end))))));
    }

    static Filter array(Filter elements) {
        return (scope, input, out) -> out.accept(Item.of(scope.all(elements, input.value())));
    }

    static Filter withField(Filter object, Filter key, Filter value) {
        return (scope, input, out) -> scope.each(
                object,
                input,
                base -> scope.each(
                        key,
                        input,
                        name -> scope.each(
                                value,
                                input,
                                content -> out.accept(Item.of(scope.values()
                                        .with(base, List.of(scope.values().string(name)), content))))));
    }

    static Filter binary(Filter left, String operator, Filter right) {
        return (scope, input, out) -> scope.each(
                right,
                input,
                second -> scope.each(
                        left,
                        input,
                        first -> out.accept(Item.of(new Operators(scope.values()).apply(first, operator, second)))));
    }

    static Filter choice(Filter condition, Filter then, Filter otherwise) {
        return (scope, input, out) ->
                scope.each(condition, input, value -> scope.run(Values.isTrue(value) ? then : otherwise, input, out));
    }

    static Filter alternative(Filter left, Filter right) {
        return (scope, input, out) -> {
            List<Item> found = scope.first(Long.MAX_VALUE, attempt(left, EMPTY), input).stream()
                    .filter(item -> Values.isTrue(item.value()))
                    .toList();
            found.forEach(out);
            scope.run(found.isEmpty() ? right : EMPTY, input, out);
        };
    }

    /** Results are passed on only afterwards, so that an error further down the pipe is not caught here. */
    static Filter attempt(Filter body, Filter handler) {
        return (scope, input, out) -> {
            List<Item> results = new ArrayList<>();
            try {
                scope.run(body, input, results::add);
            } catch (QueryException e) {
                scope.values().context().charge(Values.THROW_NANOS);
                scope.run(handler, Item.of(e.value), results::add);
            }
            results.forEach(out);
        };
    }

    /** The operator is "" for {@code =}, "|" for {@code |=}, or an arithmetic one. */
    static Filter assignment(Filter target, String operator, Filter source) {
        if (operator.equals("|")) {
            return (scope, input, out) -> out.accept(Item.root(update(
                    scope,
                    target,
                    input.value(),
                    old -> scope.first(1, source, Item.root(old)).stream()
                            .map(Item::value)
                            .findFirst())));
        }
        return (scope, input, out) -> scope.each(
                source,
                input,
                value -> out.accept(Item.root(update(
                        scope,
                        target,
                        input.value(),
                        old -> Optional.of(
                                operator.isEmpty()
                                        ? value
                                        : new Operators(scope.values()).apply(old, operator, value))))));
    }

    static Filter variable(String name) {
        return (scope, input, out) -> out.accept(
                Item.of(scope.find(name).orElseThrow(() -> undefined(name)).meaning()));
    }

    static Filter call(String name, List<Filter> arguments) {
        String signature = name + "/" + arguments.size();
        return (scope, input, out) -> {
            Optional<Scope> found = scope.find(signature);
            if (found.isEmpty()) {
                Library.find(signature)
                        .orElseThrow(() -> undefined(signature))
                        .apply(new Library.Call(scope, arguments, input, out));
            } else if (found.get().meaning() instanceof Scope.Closure closure) {
                enter(
                        closure,
                        closure.isDefinition() ? found.get() : closure.home(),
                        0,
                        new Library.Call(scope, arguments, input, out));
            }
        };
    }

    private static void enter(Scope.Closure closure, Scope inner, int bound, Library.Call call) {
        if (bound == call.arguments().size()) {
            inner.run(closure.body(), call.input(), call.out());
            return;
        }
        String parameter = closure.parameters().get(bound);
        Filter argument = call.arguments().get(bound);
        Scope.Closure passed = new Scope.Closure(List.of(), argument, call.scope(), false);
        if (parameter.startsWith("$")) {
            call.scope()
                    .each(
                            argument,
                            call.input(),
                            value -> enter(closure, inner.bind(parameter, value), bound + 1, call));
        } else {
            call.scope()
                    .run(
                            (unused, input, out) ->
                                    enter(closure, inner.bind(parameter + "/0", passed), bound + 1, call),
                            call.input(),
                            call.out());
        }
    }

    private static Object update(Scope scope, Filter target, Object root, Function<Object, Optional<Object>> change) {
        Values values = scope.values();
        Object result = root;
        List<List<Object>> dropped = new ArrayList<>();
        for (List<Object> path : scope.paths(target, root)) {
            Optional<Object> changed = change.apply(values.at(result, path));
            if (changed.isPresent()) {
                result = values.with(result, path, changed.get());
            } else if (!values.isYq()) {
                dropped.add(path);
            }
        }
        return values.without(result, dropped);
    }

    private static BadInputException undefined(String name) {
        String bare = name.substring(0, (name + "/").indexOf('/'));
        return REAL_FUNCTIONS.contains(bare)
                ? new NotSimulatedException(name + " is not simulated")
                : new QueryText.SyntaxError(name + " is not defined");
    }
}
