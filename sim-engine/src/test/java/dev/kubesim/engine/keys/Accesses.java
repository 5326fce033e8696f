package dev.kubesim.engine.keys;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.schema.BuiltInApi;
import dev.kubesim.engine.apiserver.schema.Schema.Shape;
import dev.kubesim.engine.model.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Finds every place where the code reads or writes a key that it spells out. */
final class Accesses {
    private static final int MAX_HELPERS = 5;
    private static final int MAX_NESTING = 8;
    private static final Set<Shape> OBJECTS = Set.of(Shape.STRUCT, Shape.MAP);
    private static final Set<Shape> NUMBERS = Set.of(Shape.INT32, Shape.INT64, Shape.DOUBLE, Shape.INT_OR_STRING);

    /** The methods of JsonObject that give a zero value for any other shape. */
    private static final Map<String, Set<Shape>> SHAPES = ImmutableMap.<String, Set<Shape>>builder()
            .put(
                    "string",
                    Set.of(
                            Shape.STRING,
                            Shape.BYTES,
                            Shape.QUANTITY,
                            Shape.INT_OR_STRING,
                            Shape.TIME,
                            Shape.MICRO_TIME))
            .put("time", Set.of(Shape.TIME, Shape.MICRO_TIME))
            .put("integer", NUMBERS)
            .put("longInteger", NUMBERS)
            .put("bool", Set.of(Shape.BOOLEAN))
            .put("object", OBJECTS)
            .put("at", OBJECTS)
            .put("update", OBJECTS)
            .put("updateIfPresent", OBJECTS)
            .put("array", Set.of(Shape.LIST))
            .put("objects", Set.of(Shape.LIST))
            .put("strings", Set.of(Shape.LIST))
            .put("updateEach", Set.of(Shape.LIST))
            .buildOrThrow();

    /**
     * @param step where the key is spelt out
     * @param declares whether it makes a key of our own, as a write does
     * @param objects what it may be a key of
     */
    record Access(TracedStep step, String method, String key, boolean declares, Set<Value> objects) {
        /** Whether the schema says what the object is, wherever it came from. */
        boolean isPlaced() {
            return !objects.contains(Value.Other.UNKNOWN)
                    && objects.stream()
                            .anyMatch(object -> object instanceof Value.Typed
                                    || object instanceof Value.MapOf
                                    || object == Value.Other.SCALAR);
        }

        /** Whether it is surely a key of the user's, such as a label. */
        boolean isOfMapsOnly() {
            return !objects.isEmpty() && objects.stream().allMatch(Value.MapOf.class::isInstance);
        }

        /** Whether one of the objects has the key, in a shape that the method can read. */
        boolean fits() {
            Set<Shape> shapes = SHAPES.get(method);
            return objects.stream()
                    .flatMap(object -> object.schemaAt(key).stream())
                    .anyMatch(
                            schema -> shapes == null || schema.shape() == Shape.ANY || shapes.contains(schema.shape()));
        }

        List<String> typeNames() {
            return objects.stream()
                    .flatMap(object -> object instanceof Value.Typed typed
                            ? Stream.of(typed.struct().shortName())
                            : Stream.empty())
                    .distinct()
                    .toList();
        }

        @Override
        public String toString() {
            return step + ": " + method + "(\"" + key + "\")"
                    + (isPlaced() ? " on " + Iterables.toString(Iterables.limit(typeNames(), 5)) : "");
        }
    }

    private final Code code;
    private final Types types;
    private final Flow flow;
    private final List<Access> found = new ArrayList<>();

    private Accesses(Code code, Types types) {
        this.code = code;
        this.types = types;
        this.flow = new Flow(code, types);
    }

    static List<Access> in(Code code, Types types) {
        Accesses accesses = new Accesses(code, types);
        return accesses.flow.settle(accesses::findAll);
    }

    private List<Access> findAll() {
        found.clear();
        for (TracedStep step : code.calls()) {
            TracedStep.Target call = step.call();
            if (call.owner().equals(Flow.OBJECT) && !step.body.owner.name.equals(Flow.OBJECT)) {
                ofObject(step);
            } else if (call.isConstructor()
                    && !step.isFunction()
                    && !types.ofView(call.result()).isEmpty()) {
                placed(flow.argument(step, step.operands.size() - 1, null), types.ofView(call.result()));
            } else if (call.name().equals("newObject") && code.isA(call.owner(), Kind.class)) {
                placed(flow.argument(step, 1, null), Set.of(Value.of(BuiltInApi.objectMeta())));
            } else if (call.name().equals("updateStatus") && code.isA(call.owner(), Api.class)) {
                placed(
                        flow.argument(step, 3, null),
                        types.children(flow.argument(step, 1, null), Set.of(new Value.Literal("status"))));
            }
        }
        return List.copyOf(found);
    }

    private void ofObject(TracedStep step) {
        String method = step.call().name();
        if (method.equals("of")) {
            Flow.fieldsOf(step)
                    .forEach(field -> follow(step, field.get(0), List.of(), context -> Set.of(Value.Other.UNKNOWN)));
        } else if (method.equals("at")) {
            Function<Flow.@Nullable Context, Set<Value>> objects = context -> flow.argument(step, 0, context);
            for (List<TracedStep> key : Flow.path(step)) {
                Function<Flow.@Nullable Context, Set<Value>> parents = objects;
                follow(step, key, List.of(), parents);
                objects = context -> types.children(parents.apply(context), flow.of(key, context));
            }
        } else if (method.equals("withAll")) {
            placed(flow.argument(step, 1, null), flow.argument(step, 0, null));
        } else if (step.call().descriptor().startsWith("(Ljava/lang/String;")) {
            followArgument(step, step, 1, List.of(), context -> flow.argument(step, 0, context));
            Set<Value> objects = flow.argument(step, 0, null);
            if (Flow.addsKey(step) && !objects.contains(Value.Other.UNKNOWN)) {
                placed(flow.argument(step, 2, null), types.children(objects, flow.argument(step, 1, null)));
            }
        }
    }

    private void followArgument(
            TracedStep access,
            TracedStep call,
            int position,
            List<TracedStep> calls,
            Function<Flow.@Nullable Context, Set<Value>> objects) {
        if (call.isFunction() && (call.call().isConstructor() || position >= call.operands.size())) {
            add(access, call, flow.argument(call, position, null), calls, objects);
        } else {
            follow(access, call.operand(position), calls, objects);
        }
    }

    /** A key that is a helper's parameter is judged at each call of the helper, against the object of that call. */
    private void follow(
            TracedStep access,
            List<TracedStep> keys,
            List<TracedStep> calls,
            Function<Flow.@Nullable Context, Set<Value>> objects) {
        for (TracedStep key : keys) {
            if (key.parameter < 0 || calls.size() >= MAX_HELPERS) {
                add(access, key, flow.of(List.of(key), null), calls, objects);
            } else {
                for (TracedStep call : code.callers(key.body)) {
                    followArgument(
                            access,
                            call,
                            key.parameter,
                            ImmutableList.<TracedStep>builder()
                                    .add(call)
                                    .addAll(calls)
                                    .build(),
                            objects);
                }
            }
        }
    }

    /** A key that an object keeps in a field is spelt once, where that object is made, and this declares it. */
    private void add(
            TracedStep access,
            TracedStep source,
            Set<Value> keys,
            List<TracedStep> calls,
            Function<Flow.@Nullable Context, Set<Value>> objects) {
        String method = access.call().name();
        boolean declares =
                method.equals("of") || Flow.addsKey(access) || source.instruction.getOpcode() == Opcodes.GETFIELD;
        Flow.Context context = null;
        for (TracedStep call : calls) {
            context = new Flow.Context(call, context);
        }
        for (Value key : keys) {
            if (key instanceof Value.Literal literal && !literal.text().isEmpty()) {
                found.add(new Access(
                        source.parameter < 0 ? source : access,
                        method,
                        literal.text(),
                        declares,
                        objects.apply(context)));
            }
        }
    }

    /** The keys of an object that the code has built are judged where it is given a place. */
    private void placed(Set<Value> values, Set<Value> place) {
        placed(values, place, 0);
    }

    private void placed(Set<Value> values, Set<Value> place, int depth) {
        for (Value value : depth > MAX_NESTING ? Set.<Value>of() : values) {
            if (value instanceof Value.Built built) {
                found.add(new Access(built.step(), "of", built.key(), true, place));
                if (place.stream()
                                .anyMatch(object -> object.schemaAt(built.key()).isPresent())
                        && !place.contains(Value.Other.UNKNOWN)) {
                    placed(
                            flow.of(built.value(), built.context()),
                            types.children(place, Set.of(new Value.Literal(built.key()))),
                            depth + 1);
                }
            }
        }
    }
}
