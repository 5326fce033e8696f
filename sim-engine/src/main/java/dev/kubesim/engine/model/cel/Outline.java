package dev.kubesim.engine.model.cel;

import dev.cel.common.ast.CelExpr;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the meters must know of an expression's tree: whose operand each node is, and how large its type can be. */
final class Outline {
    private static final long MAX_TYPE_SIZE = 1 << 20;

    private final Map<Long, CelExpr> parents = new LinkedHashMap<>();
    private long nodes;
    private long constants;
    private long typeSizes;

    Outline(CelExpr root) {
        visit(root, new TreeMap<>());
    }

    @Nullable
    CelExpr parentOf(CelExpr expression) {
        return parents.get(expression.id());
    }

    /** The checker copies its table of type variables at each call, and spells each type out in full. */
    long nanosToCheck() {
        long open = nodes - constants;
        return 3000 * constants + 20_000 * open + 20 * open * open + 2000 * typeSizes;
    }

    /** A method's receiver and then its arguments. */
    static List<CelExpr> operandsOf(CelExpr.CelCall call) {
        return call.target().isEmpty()
                ? call.args()
                : Stream.concat(call.target().stream(), call.args().stream()).toList();
    }

    /** Returns a bound on the size of the node's type. A map from a variable to itself doubles it. */
    private long visit(CelExpr node, Map<String, Long> variables) {
        nodes++;
        constants += node.getKind() == CelExpr.ExprKind.Kind.CONSTANT ? 1 : 0;
        long size = Math.min(
                MAX_TYPE_SIZE,
                switch (node.getKind()) {
                    case IDENT -> variables.getOrDefault(node.ident().name(), 1L);
                    case SELECT -> largest(node, List.of(node.select().operand()), variables);
                    case LIST -> 1 + largest(node, node.list().elements(), variables);
                    case CALL -> call(node, variables);
                    case MAP -> {
                        List<CelExpr.CelMap.Entry> entries = node.map().entries();
                        yield 1
                                + largest(
                                        node,
                                        entries.stream()
                                                .map(CelExpr.CelMap.Entry::key)
                                                .toList(),
                                        variables)
                                + largest(
                                        node,
                                        entries.stream()
                                                .map(CelExpr.CelMap.Entry::value)
                                                .toList(),
                                        variables);
                    }
                    case STRUCT ->
                        largest(
                                node,
                                node.struct().entries().stream()
                                        .map(CelExpr.CelStruct.Entry::value)
                                        .toList(),
                                variables);
                    case COMPREHENSION -> comprehension(node, variables);
                    default -> 1;
                });
        typeSizes += size - 1;
        return size;
    }

    private long call(CelExpr node, Map<String, Long> variables) {
        long largest = largest(node, operandsOf(node.call()), variables);
        return node.call().function().equals("cel.@mapInsert") ? 2 * largest + 1 : largest;
    }

    private long comprehension(CelExpr node, Map<String, Long> variables) {
        CelExpr.CelComprehension loop = node.comprehension();
        long item = largest(node, List.of(loop.iterRange()), variables);
        long start = largest(node, List.of(loop.accuInit()), variables);
        Map<String, Long> inner = new TreeMap<>(variables);
        inner.put(loop.iterVar(), item);
        inner.put(loop.iterVar2(), item);
        inner.put(loop.accuVar(), start);
        inner.put(
                loop.accuVar(), Math.max(start, largest(node, List.of(loop.loopCondition(), loop.loopStep()), inner)));
        return largest(node, List.of(loop.result()), inner);
    }

    private long largest(CelExpr parent, List<CelExpr> children, Map<String, Long> variables) {
        long largest = 1;
        for (CelExpr child : children) {
            parents.put(child.id(), parent);
            largest = Math.max(largest, visit(child, variables));
        }
        return largest;
    }
}
