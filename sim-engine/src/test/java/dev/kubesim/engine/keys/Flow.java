package dev.kubesim.engine.keys;

import static dev.kubesim.engine.keys.Value.Other.COMPUTED;
import static dev.kubesim.engine.keys.Value.Other.UNKNOWN;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.View;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Works out what a value may be by following it backwards, through calls, lambdas, fields and the libraries' collections, to a literal or to something that {@link Types} knows. Where the trail ends, it is unknown. */
final class Flow {
    static final String OBJECT = Type.getInternalName(JsonObject.class);

    private static final int MAX_CALL_DEPTH = 5;
    private static final Set<String> READS_CHILD = Set.of("get", "find", "object", "array", "objects");
    private static final Set<String> CHANGES_CHILD = Set.of("update", "updateIfPresent", "updateEach");
    private static final Set<String> ADDS_KEY = Set.of("with", "withDefault", "withUnlessEmpty");
    private static final Set<String> MAPPINGS = Set.of("map", "flatMap", "mapToObj", "transform", "view", "andThen");
    private static final Pattern CONTAINERS = Pattern.compile(
            ".*/\\w*(Optional|Stream|Lists?|Sets?|Collection|Iterables?|Iterator|Arrays|Objects|Function|Supplier|Operator)");

    /** The calls that led to a method, innermost first. Without one, a parameter is what any caller passes. */
    record Context(TracedStep call, @Nullable Context outer) {
        int depth() {
            return outer == null ? 1 : outer.depth() + 1;
        }
    }

    private record Question(TracedStep step, @Nullable Context context) {}

    private final Code code;
    private final Types types;
    private final Map<Question, Set<Value>> answers = new HashMap<>();
    private final Set<Question> asked = new HashSet<>();
    private boolean hasGrown;

    Flow(Code code, Types types) {
        this.code = code;
        this.types = types;
    }

    /** A value that depends on itself is first answered in part, so this asks again until no answer grows. */
    <T> T settle(Supplier<T> questions) {
        T result;
        do {
            asked.clear();
            hasGrown = false;
            result = questions.get();
        } while (hasGrown);
        return result;
    }

    Set<Value> of(List<TracedStep> makers, @Nullable Context context) {
        return union(makers, maker -> of(maker, context));
    }

    private Set<Value> of(TracedStep step, @Nullable Context context) {
        Question question = new Question(step, context);
        if (asked.add(question)) {
            Set<Value> found = evaluate(step, context);
            Set<Value> before = answers.getOrDefault(question, Set.of());
            if (!before.containsAll(found)) {
                answers.put(question, before.isEmpty() ? found : union(List.of(before, found), same -> same));
                hasGrown = true;
            }
        }
        return answers.getOrDefault(question, Set.of());
    }

    private Set<Value> evaluate(TracedStep step, @Nullable Context context) {
        if (step.parameter >= 0) {
            return byType(step.body.signature.parameters().get(step.parameter), () -> parameter(step, context));
        } else if (step.target != null) {
            return byType(step.target.result(), () -> result(step, context));
        } else if (step.instruction instanceof LdcInsnNode constant) {
            return constant.cst instanceof String text ? Set.of(new Value.Literal(text)) : Set.of();
        } else if (step.instruction instanceof FieldInsnNode field) {
            return byType(Type.getType(field.desc), () -> field(step, field, context));
        }
        return switch (step.instruction.getOpcode()) {
            case Opcodes.CHECKCAST ->
                byType(Type.getObjectType(((TypeInsnNode) step.instruction).desc), () -> of(step.operand(0), context));
            case Opcodes.NEW -> union(step.uses, use -> contents(step, use, context));
            case Opcodes.ANEWARRAY -> union(step.items(), item -> of(item, context));
            case Opcodes.AALOAD -> of(step.operand(0), context);
            case Opcodes.INVOKEDYNAMIC -> Set.of(COMPUTED);
            default -> Set.of();
        };
    }

    /** What a use puts into a new object. A list that is handed to our own code may come to hold anything. */
    private Set<Value> contents(TracedStep made, TracedStep.Use use, @Nullable Context context) {
        TracedStep user = use.step();
        boolean isList = ((TypeInsnNode) made.instruction).desc.endsWith("/ArrayList");
        if (user.target == null || user.isFunction()) {
            return isList && user.instruction.getOpcode() != Opcodes.ARETURN ? Set.of(UNKNOWN) : Set.of();
        } else if (!isList) {
            return use.position() == 0 && user.call().isConstructor() ? of(user, context) : Set.of();
        } else if (use.position() == 0 && user.call().name().matches("<init>|add|addAll|set")) {
            return user.operands.size() == 1 ? Set.of() : of(Iterables.getLast(user.operands), context);
        }
        return code.has(user.call().owner()) ? Set.of(UNKNOWN) : Set.of();
    }

    /** A declared type may settle it: a view says what it holds, and most other classes hold no tree. */
    private Set<Value> byType(Type type, Supplier<Set<Value>> otherwise) {
        if (!types.ofView(type).isEmpty()) {
            return types.ofView(type);
        } else if (type.getSort() < Type.ARRAY) {
            return Set.of();
        }
        String name = type.getInternalName();
        return !code.has(name) || isTree(name) || code.isA(name, Kind.class) ? otherwise.get() : Set.of();
    }

    private boolean isTree(String name) {
        return code.isA(name, Json.class) || isWrapper(name);
    }

    private boolean isWrapper(String name) {
        return code.isA(name, View.class) || code.isA(name, Field.class);
    }

    private boolean isJson(Type type) {
        return type.getSort() == Type.OBJECT && code.isA(type.getInternalName(), Json.class);
    }

    private Set<Value> parameter(TracedStep step, @Nullable Context context) {
        Set<Value> handled = types.ofHandler(step.body);
        if (!handled.isEmpty()
                && isTree(step.body.signature.parameters().get(step.parameter).getInternalName())) {
            return handled;
        } else if (context != null) {
            return argument(context.call(), step.parameter, context.outer());
        }
        List<TracedStep> callers = code.callers(step.body);
        return callers.isEmpty()
                ? Set.of(UNKNOWN)
                : withoutBuilt(union(callers, call -> argument(call, step.parameter, null)));
    }

    private Set<Value> field(TracedStep step, FieldInsnNode field, @Nullable Context context) {
        if (isWrapper(field.owner) && field.getOpcode() == Opcodes.GETFIELD && isJson(Type.getType(field.desc))) {
            return of(step.operand(0), context);
        } else if (code.isA(field.owner, Json.class)) {
            return field.owner.equals(OBJECT) ? Set.of(UNKNOWN) : Set.of();
        }
        List<TracedStep> stored = code.storedIn(field);
        return stored.isEmpty() ? Set.of(UNKNOWN) : withoutBuilt(of(stored, null));
    }

    /** Where the objects of many callers meet, it is no longer known which of them goes where. */
    private static Set<Value> withoutBuilt(Set<Value> values) {
        return ImmutableSet.copyOf(Sets.filter(values, value -> !(value instanceof Value.Built)));
    }

    /** What a call passes at a position, where 0 is its receiver if it has one. */
    Set<Value> argument(TracedStep call, int position, @Nullable Context context) {
        int place = call.isFunction() && call.call().isConstructor() ? position - 1 : position;
        if (place < 0) {
            return Set.of(UNKNOWN);
        }
        return place < call.operands.size()
                ? of(call.operand(place), context)
                : passedTo(call, place - call.operands.size(), context, 0);
    }

    /** What those who are given a function pass to it. */
    private Set<Value> passedTo(TracedStep function, int position, @Nullable Context context, int hops) {
        if (hops > MAX_CALL_DEPTH || function.uses.isEmpty()) {
            return Set.of(UNKNOWN);
        }
        return union(function.uses, use -> {
            TracedStep user = use.step();
            if (user.target == null || user.isFunction()) {
                return Set.of(UNKNOWN);
            }
            TracedStep.Target call = user.call();
            if (call.owner().endsWith("/Comparator")) {
                return passedTo(user, 0, context, hops + 1);
            } else if (use.position() == 0 && call.hasReceiver()) {
                return position + 1 < user.operands.size() && !MAPPINGS.contains(call.name())
                        ? of(user.operand(position + 1), context)
                        : Set.of(UNKNOWN);
            } else if (call.owner().equals(OBJECT)) {
                return CHANGES_CHILD.contains(call.name())
                        ? child(user, context)
                        : position == 0
                                ? Set.of(COMPUTED)
                                : types.children(argument(user, 0, context), Set.of(COMPUTED));
            } else if (isContainer(call.owner())) {
                return use.position() > 0 ? argument(user, 0, context) : Set.of(UNKNOWN);
            }
            List<Body> targets = code.targets(user);
            return targets.isEmpty()
                    ? Set.of(UNKNOWN)
                    : union(
                            targets,
                            body -> passedTo(
                                    body.parameters.get(use.position()), position, enter(user, context), hops + 1));
        });
    }

    private boolean isContainer(String owner) {
        return code.has(owner)
                ? code.isA(owner, Json.class) || code.isA(owner, Kind.class)
                : CONTAINERS.matcher(owner).matches();
    }

    private Set<Value> result(TracedStep step, @Nullable Context context) {
        TracedStep.Target call = step.call();
        if (call.isConstructor()) {
            return isWrapper(call.owner()) ? arguments(step, context, this::isJson) : Set.of(UNKNOWN);
        } else if (call.result().equals(Type.getType(String.class))) {
            return Set.of(COMPUTED);
        } else if (call.owner().equals(OBJECT) && !call.name().startsWith("as")) {
            return ofObject(step, context);
        } else if (code.isA(call.owner(), Kind.class)) {
            return call.hasReceiver() ? argument(step, 0, context) : kind(step, context);
        } else if (isContainer(call.owner())) {
            return ofContainer(step, context);
        } else if (isWrapper(call.owner()) && call.name().equals("json")) {
            return argument(step, 0, context);
        } else if (call.parameters().contains(Type.getType(Kind.class))
                && code.declarations(code.ancestors(call.owner()).stream(), call)
                        .anyMatch(method -> method.signature != null && method.signature.contains("Kind<TT;>"))) {
            return arguments(step, context, Type.getType(Kind.class)::equals);
        }
        List<Body> targets = code.targets(step);
        return targets.size() != 1 ? Set.of(UNKNOWN) : of(targets.get(0).returned, enter(step, context));
    }

    private static @Nullable Context enter(TracedStep call, @Nullable Context context) {
        return context != null && context.depth() >= MAX_CALL_DEPTH ? null : new Context(call, context);
    }

    private Set<Value> kind(TracedStep step, @Nullable Context context) {
        return union(
                argument(step, 0, context),
                version -> union(argument(step, 1, context), name -> {
                    Set<Value> known = version instanceof Value.Literal first && name instanceof Value.Literal second
                            ? types.ofKind(first.text(), second.text())
                            : Set.of();
                    return known.isEmpty() ? Set.of(UNKNOWN) : known;
                }));
    }

    private Set<Value> ofContainer(TracedStep step, @Nullable Context context) {
        if (MAPPINGS.contains(step.call().name())) {
            return argument(step, step.call().parameters().size() - 1, context);
        } else if (step.call().name().equals("apply")) {
            return argument(step, 0, context);
        }
        return arguments(
                step,
                context,
                type -> !type.getClassName().matches(".*\\.(Comparator|Predicate|Collector)")
                        && !(step.call().name().equals("orElseThrow")
                                && type.getClassName().endsWith("Supplier")));
    }

    private Set<Value> ofObject(TracedStep step, @Nullable Context context) {
        String name = step.call().name();
        if (!step.call().hasReceiver()) {
            return built(name.equals("of") ? fieldsOf(step) : List.of(), Set.of(UNKNOWN), context);
        } else if (READS_CHILD.contains(name)) {
            return child(step, context);
        }
        Set<Value> object = argument(step, 0, context);
        if (name.equals("at")) {
            for (List<TracedStep> key : path(step)) {
                object = types.children(object, key.isEmpty() ? Set.of(COMPUTED) : of(key, context));
            }
            return object;
        } else if (name.equals("withAll")) {
            Set<Value> added = argument(step, 1, context);
            return union(
                    List.of(
                            object,
                            object.contains(UNKNOWN) ? added : Sets.filter(added, Value.Typed.class::isInstance)),
                    same -> same);
        } else if (name.equals("valueAt") || name.equals("toMap")) {
            return types.children(object, Set.of(COMPUTED));
        } else if (!step.call().result().getInternalName().equals(OBJECT)) {
            return Set.of(COMPUTED);
        }
        return ADDS_KEY.contains(name) && object.contains(UNKNOWN)
                ? built(List.of(List.of(step.operand(1), step.operand(2))), object, context)
                : object;
    }

    private static Set<Value> built(List<List<List<TracedStep>>> fields, Set<Value> base, @Nullable Context context) {
        Set<Value> values = new LinkedHashSet<>(base);
        for (List<List<TracedStep>> field : fields) {
            for (TracedStep key : field.get(0)) {
                if (key.instruction instanceof LdcInsnNode literal) {
                    values.add(new Value.Built(literal.cst.toString(), key, Iterables.getLast(field), context));
                }
            }
        }
        return values;
    }

    /** The arguments of a call of {@code JsonObject.of}, in pairs of a key and a value. */
    static List<List<List<TracedStep>>> fieldsOf(TracedStep call) {
        return call.operand(0).stream()
                .flatMap(array -> Lists.partition(array.items(), 2).stream())
                .toList();
    }

    /** The keys of a call of {@code JsonObject.at}. One that nothing made stands for a path that is not spelt out. */
    static List<List<TracedStep>> path(TracedStep call) {
        return call.operand(1).size() == 1 && call.operand(1).get(0).instruction.getOpcode() == Opcodes.ANEWARRAY
                ? call.operand(1).get(0).items()
                : List.of(List.of());
    }

    static boolean addsKey(TracedStep call) {
        return ADDS_KEY.contains(call.call().name());
    }

    private Set<Value> child(TracedStep step, @Nullable Context context) {
        return types.children(argument(step, 0, context), argument(step, 1, context));
    }

    private Set<Value> arguments(TracedStep step, @Nullable Context context, Predicate<Type> wanted) {
        List<Type> parameters = step.call().parameters();
        return union(
                IntStream.range(0, parameters.size())
                        .filter(position -> wanted.test(parameters.get(position)))
                        .boxed()
                        .toList(),
                position -> argument(step, position, context));
    }

    private static <T> Set<Value> union(Collection<T> items, Function<T, Set<Value>> values) {
        if (items.size() == 1) {
            return values.apply(items.iterator().next());
        }
        Set<Value> all = new LinkedHashSet<>();
        items.forEach(item -> all.addAll(values.apply(item)));
        return all;
    }
}
