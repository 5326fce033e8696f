package dev.kubesim.engine.model.cel;

import com.google.common.collect.Lists;
import dev.cel.bundle.CelBuilder;
import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.OpaqueType;
import dev.cel.common.types.SimpleType;
import dev.cel.extensions.CelExtensions;
import dev.cel.extensions.CelListsExtensions;
import dev.cel.extensions.CelStringExtensions;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelStandardFunctions;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Substrings;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The functions beyond standard CEL, and the means to declare each in one line. */
final class Library {
    static final Type<String> STRING = new Type<>(SimpleType.STRING, String.class);
    static final Type<Long> INT = new Type<>(SimpleType.INT, Long.class);
    static final Type<Double> DOUBLE = new Type<>(SimpleType.DOUBLE, Double.class);
    static final Type<Boolean> BOOL = new Type<>(SimpleType.BOOL, Boolean.class);
    static final Type<Object> ANY = new Type<>(SimpleType.DYN, Object.class);
    static final Type<List<?>> LIST = listOf(SimpleType.DYN);
    static final Type<List<?>> STRINGS = listOf(SimpleType.STRING);

    private static final Library KUBERNETES = new Library(
            StringLibrary::declare,
            ListLibrary::declare,
            RegexLibrary::declare,
            QuantityLibrary::declare,
            SemverLibrary::declare,
            UrlLibrary::declare,
            AddressLibrary::declare);

    /** A CEL type and the Java class of its values. */
    record Type<T>(CelType cel, Class<? super T> java) {
        private boolean isOpaque() {
            return cel instanceof OpaqueType && !java.equals(Optional.class);
        }

        @SuppressWarnings("unchecked") // A list's items are not checked, which its wildcard says.
        T from(Object value) {
            Object content = isOpaque() && value instanceof Opaque opaque ? opaque.content() : value;
            if (!java.isInstance(content)) {
                throw new BadInputException("no such overload");
            }
            return (T) content;
        }

        Object to(T value) {
            return isOpaque() ? new Opaque((OpaqueType) cel, value) : value;
        }
    }

    private record Overload(CelOverloadDecl declaration, List<Type<?>> parameters, Function<Object[], Object> body) {
        boolean accepts(Object[] arguments) {
            return IntStream.range(0, arguments.length)
                    .allMatch(index -> parameters
                            .get(index)
                            .java()
                            .isInstance(
                                    arguments[index] instanceof Opaque opaque ? opaque.content() : arguments[index]));
        }

        List<Class<?>> classes() {
            return Lists.transform(parameters, type -> type.isOpaque() ? Opaque.class : type.java());
        }
    }

    private final SortedMap<String, List<Overload>> functions = new TreeMap<>();

    @SafeVarargs
    private Library(Consumer<Library>... parts) {
        for (Consumer<Library> part : parts) {
            part.accept(this);
        }
    }

    static Type<List<?>> listOf(CelType item) {
        return new Type<>(ListType.create(item), List.class);
    }

    static void addAll(CelBuilder builder) {
        // What is left out here can build a huge value in one step, so our own versions check the size first.
        CelStringExtensions strings = CelExtensions.strings(EnumSet.complementOf(EnumSet.of(
                CelStringExtensions.Function.REPLACE,
                CelStringExtensions.Function.JOIN,
                CelStringExtensions.Function.SPLIT,
                CelStringExtensions.Function.INDEX_OF,
                CelStringExtensions.Function.LAST_INDEX_OF)));
        CelListsExtensions lists =
                CelExtensions.lists(EnumSet.complementOf(EnumSet.of(CelListsExtensions.Function.RANGE)));
        builder.addCompilerLibraries(CelExtensions.optional(), strings, lists, CelExtensions.comprehensions())
                .addRuntimeLibraries(CelExtensions.optional(), strings, lists, CelExtensions.comprehensions());
        // The standard "in" looks the key up, which a map with a default for every key would always answer.
        builder.setStandardFunctions(CelStandardFunctions.newBuilder()
                        .excludeFunctions(
                                CelStandardFunctions.StandardFunction.IN,
                                CelStandardFunctions.StandardFunction.CONTAINS,
                                CelStandardFunctions.StandardFunction.MATCHES)
                        .build())
                .addFunctionBindings(
                        CelFunctionBinding.from("contains_string", String.class, String.class, Substrings::contains),
                        CelFunctionBinding.from("matches", String.class, String.class, RegexLibrary::matches),
                        CelFunctionBinding.from("matches_string", String.class, String.class, RegexLibrary::matches))
                .addFunctionBindings(CelFunctionBinding.fromOverloads(
                        "@in",
                        CelFunctionBinding.from(
                                "in_list", Object.class, List.class, (item, list) -> ListLibrary.contains(list, item)),
                        CelFunctionBinding.from(
                                "in_map", Object.class, Map.class, (key, map) -> ListLibrary.hasKey(map, key))));
        KUBERNETES.functions.forEach((name, overloads) -> builder.addFunctionDeclarations(
                        CelFunctionDecl.newFunctionDeclaration(name, Lists.transform(overloads, Overload::declaration)))
                .addFunctionBindings(bindings(name, overloads)));
    }

    /** CEL dispatches on Java classes, which all opaque values share, so each binding looks again at the contents. */
    private static Set<CelFunctionBinding> bindings(String name, List<Overload> overloads) {
        Function<Object[], Object> dispatch = arguments -> overloads.stream()
                .filter(overload -> overload.parameters().size() == arguments.length && overload.accepts(arguments))
                .findFirst()
                .orElseThrow(() -> new BadInputException("no such overload"))
                .body()
                .apply(arguments);
        return CelFunctionBinding.fromOverloads(
                name,
                overloads.stream().map(overload -> binding(overload, dispatch)).toList());
    }

    @SuppressWarnings("Immutable") // The table is complete before any binding is made.
    private static CelFunctionBinding binding(Overload overload, Function<Object[], Object> body) {
        String id = overload.declaration().overloadId();
        List<Class<?>> classes = overload.classes();
        return switch (classes.size()) {
            case 1 -> CelFunctionBinding.from(id, classes.get(0), only -> body.apply(new Object[] {only}));
            case 2 ->
                CelFunctionBinding.from(
                        id,
                        classes.get(0),
                        classes.get(1),
                        (first, second) -> body.apply(new Object[] {first, second}));
            default -> CelFunctionBinding.from(id, classes, body::apply);
        };
    }

    <A, R> void function(String name, Type<A> argument, Type<R> result, Function<A, R> body) {
        add(name, false, List.of(argument), result, values -> body.apply(argument.from(values[0])));
    }

    <A, R> void method(String name, Type<A> receiver, Type<R> result, Function<A, R> body) {
        add(name, true, List.of(receiver), result, values -> body.apply(receiver.from(values[0])));
    }

    <A, B, R> void method(String name, Type<A> receiver, Type<B> argument, Type<R> result, BiFunction<A, B, R> body) {
        add(
                name,
                true,
                List.of(receiver, argument),
                result,
                values -> body.apply(receiver.from(values[0]), argument.from(values[1])));
    }

    /** Declares a function that parses text, and one that says whether it would succeed. */
    <R> void parser(String name, String testName, Type<R> result, Function<String, R> parse) {
        function(name, STRING, result, parse);
        function(testName, STRING, BOOL, text -> succeeds(() -> parse.apply(text)));
    }

    <T extends Comparable<T>> void comparisons(Type<T> type) {
        method("compareTo", type, type, INT, (left, right) -> (long) Integer.signum(left.compareTo(right)));
        method("isGreaterThan", type, type, BOOL, (left, right) -> left.compareTo(right) > 0);
        method("isLessThan", type, type, BOOL, (left, right) -> left.compareTo(right) < 0);
    }

    static boolean succeeds(Supplier<?> action) {
        try {
            return action.get() != null;
        } catch (BadInputException refused) {
            return false;
        }
    }

    <R> void add(String name, boolean isMethod, List<Type<?>> parameters, Type<R> result, Function<Object[], R> body) {
        List<Overload> overloads = functions.computeIfAbsent(name, unused -> new ArrayList<>());
        String id = "kubernetes_" + name + "_" + overloads.size();
        List<CelType> types = Lists.transform(parameters, Type::cel);
        CelOverloadDecl declaration = isMethod
                ? CelOverloadDecl.newMemberOverload(id, result.cel(), types)
                : CelOverloadDecl.newGlobalOverload(id, result.cel(), types);
        overloads.add(new Overload(declaration, parameters, values -> result.to(body.apply(values))));
    }
}
