package dev.kubesim.engine.model.cel;

import com.google.common.base.Ascii;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.kubesim.engine.text.EditDistance;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Follows each value through an expression's selections, indexes, macros and bindings, and finds the fields that it
 * cannot have. A value that may be of several kinds, as in {@code deployments + statefulsets}, may have the fields of any.
 */
public final class Misspellings {
    private static final int MAX_ALTERNATIVES = 40;
    private static final int MAX_NAME_LENGTH = 200;
    private static final int MAX_NAMES_LISTED = 12;
    private static final List<Fields> UNKNOWN = List.of(Fields.ANY);

    /** @param message names the field, and the one that was probably meant */
    public record Misspelling(String field, String message) {}

    private final Function<String, Fields> variables;
    private final List<Misspelling> found = new ArrayList<>();

    private Misspellings(Function<String, Fields> variables) {
        this.variables = variables;
    }

    static Optional<Misspelling> first(CelExpr root, Function<String, Fields> variables) {
        Misspellings search = new Misspellings(variables);
        search.follow(root, new TreeMap<>());
        return search.found.stream().findFirst();
    }

    /** All that the node's value may be. None stands for an item of an empty list. */
    private List<Fields> follow(CelExpr node, Map<String, List<Fields>> bound) {
        return switch (node.getKind()) {
            case IDENT ->
                bound.containsKey(node.ident().name())
                        ? bound.getOrDefault(node.ident().name(), UNKNOWN)
                        : List.of(variables.apply(node.ident().name()));
            case SELECT -> {
                CelExpr operand = node.select().operand();
                yield select(operand, follow(operand, bound), node.select().field());
            }
            case LIST ->
                node.list().elements().stream()
                        .map(element -> each(follow(element, bound), Fields::listOf))
                        .reduce(List.of(), Misspellings::either);
            case MAP -> {
                node.map().entries().stream()
                        .flatMap(entry -> Stream.of(entry.key(), entry.value()))
                        .forEach(part -> follow(part, bound));
                yield UNKNOWN;
            }
            case CALL -> call(node.call(), bound);
            case COMPREHENSION -> loop(node.comprehension(), bound);
            default -> UNKNOWN;
        };
    }

    private List<Fields> call(CelExpr.CelCall call, Map<String, List<Fields>> bound) {
        List<CelExpr> operands = Outline.operandsOf(call);
        List<List<Fields>> values =
                operands.stream().map(operand -> follow(operand, bound)).toList();
        return switch (call.function()) {
            case "_[_]", "_[?_]", "_?._" ->
                textOf(operands.get(1))
                        .map(name -> select(operands.get(0), values.get(0), name))
                        .orElseGet(() -> each(values.get(0), Fields::element));
            case "@in" -> {
                // Only an object has names of its own: in a list or a map, any text may be looked for.
                if (values.get(1).stream().noneMatch(value -> value.names().isEmpty())) {
                    textOf(operands.get(0)).ifPresent(name -> select(operands.get(1), values.get(1), name));
                }
                yield UNKNOWN;
            }
            case "_?_:_" -> either(values.get(1), values.get(2));
            case "_+_", "or" -> either(values.get(0), values.get(1));
            // The default only stands in for what is absent, so a field that the value cannot have is still a mistake.
            case "orValue",
                    "value",
                    "dyn",
                    "optional.of",
                    "optional.ofNonZeroValue",
                    "slice",
                    "reverse",
                    "distinct",
                    "@sortByAssociatedKeys" -> values.get(0);
            case "first", "last" -> each(values.get(0), Fields::item);
            case "flatten" -> operands.size() == 1 ? each(values.get(0), Misspellings::flattened) : UNKNOWN;
            case "optional.none" -> List.of();
            default -> UNKNOWN;
        };
    }

    private static Fields flattened(Fields lists) {
        return Fields.listOf(lists.item().item());
    }

    private List<Fields> loop(CelExpr.CelComprehension loop, Map<String, List<Fields>> bound) {
        List<Fields> range = follow(loop.iterRange(), bound);
        List<Fields> start = follow(loop.accuInit(), bound);
        Map<String, List<Fields>> inner = new TreeMap<>(bound);
        inner.put(loop.accuVar(), start);
        if (loop.iterVar2().isEmpty()) {
            inner.put(loop.iterVar(), each(range, Fields::item));
        } else {
            inner.put(loop.iterVar(), UNKNOWN);
            inner.put(loop.iterVar2(), each(range, Fields::element));
        }
        follow(loop.loopCondition(), inner);
        Map<String, List<Fields>> after = new TreeMap<>(bound);
        after.put(loop.accuVar(), either(start, follow(loop.loopStep(), inner)));
        return follow(loop.result(), after);
    }

    private List<Fields> select(CelExpr operand, List<Fields> owners, String name) {
        List<Fields> values =
                owners.stream().flatMap(owner -> owner.field(name).stream()).toList();
        if (values.isEmpty() && !owners.isEmpty()) {
            if (found.isEmpty()) {
                found.add(new Misspelling(
                        name, spell(operand) + " has no field \"" + shortened(name) + "\"" + advice(owners, name)));
            }
            return UNKNOWN;
        }
        return values;
    }

    private static String advice(List<Fields> owners, String name) {
        List<String> names = owners.stream()
                .flatMap(owner -> owner.names().stream())
                .distinct()
                .sorted()
                .toList();
        String written = Ascii.toLowerCase(shortened(name));
        Function<String, Integer> distance =
                other -> other.startsWith(written + ".") ? 0 : EditDistance.between(written, Ascii.toLowerCase(other));
        return names.stream()
                .min(Comparator.comparing(distance))
                .filter(nearest -> distance.apply(nearest) <= 1 + written.length() / 4)
                .map(nearest -> "; did you mean \"" + nearest + "\"?")
                .orElse(
                        names.isEmpty() || names.size() > MAX_NAMES_LISTED
                                ? ""
                                : "; its fields are " + String.join(", ", names));
    }

    private static String spell(CelExpr node) {
        if (node.getKind() == CelExpr.ExprKind.Kind.IDENT) {
            return node.ident().name();
        } else if (node.getKind() == CelExpr.ExprKind.Kind.SELECT) {
            return spell(node.select().operand()) + "." + node.select().field();
        } else if (node.getKind() == CelExpr.ExprKind.Kind.CALL
                && List.of("_[_]", "_[?_]", "_?._").contains(node.call().function())) {
            return spell(node.call().args().get(0))
                    + textOf(node.call().args().get(1))
                            .map(key -> node.call().function().equals("_?._") ? ".?" + key : "['" + key + "']")
                            .orElse("[...]");
        }
        return "(...)";
    }

    private static String shortened(String name) {
        return Texts.truncate(name, MAX_NAME_LENGTH, "...");
    }

    private static Optional<String> textOf(CelExpr node) {
        return node.getKind() == CelExpr.ExprKind.Kind.CONSTANT
                        && node.constant().getKind() == CelConstant.Kind.STRING_VALUE
                ? Optional.of(node.constant().stringValue())
                : Optional.empty();
    }

    private static List<Fields> each(List<Fields> values, UnaryOperator<Fields> step) {
        return values.stream().map(step).toList();
    }

    private static List<Fields> either(List<Fields> some, List<Fields> others) {
        List<Fields> all =
                Stream.concat(some.stream(), others.stream()).distinct().toList();
        return all.size() > MAX_ALTERNATIVES ? UNKNOWN : all;
    }
}
