package dev.kubesim.engine.model.cel;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.values.CelByteString;
import dev.cel.common.values.ErrorValue;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Regexes;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Charges one evaluation to the meter of work. The interpreter reports each node's value, so a call is paid for when
 * its last operand is known, which is before it runs. A function that is not named here pays for reading its operands.
 */
final class WorkListener {
    private static final int NANOS_PER_NODE = 200;
    private static final int NANOS_PER_VALUE = 20;

    /** An error is an exception with a stack trace, and {@code ||} and {@code &&} go on after one. */
    private static final int NANOS_PER_ERROR = 25_000;

    private static final ImmutableSet<String> LOGICAL = ImmutableSet.of("_&&_", "_||_");
    private static final ImmutableSet<String> NOT_READING =
            ImmutableSet.of("_?_:_", "@not_strictly_false", "or", "orValue");
    private static final ImmutableSet<String> LOOKING_UP = ImmutableSet.of("_[_]", "_[?_]", "_?._", "size");
    private static final ImmutableSet<String> SEARCHING = ImmutableSet.of("matches", "find", "findAll");
    private static final ImmutableSet<String> PARSING = ImmutableSet.of(
            "url",
            "isURL",
            "getQuery",
            "semver",
            "isSemver",
            "quantity",
            "isQuantity",
            "ip",
            "isIP",
            "cidr",
            "isCIDR",
            "ip.isCanonical",
            "containsIP",
            "containsCIDR",
            "isLoopback",
            "isGlobalUnicast",
            "isLinkLocalUnicast",
            "isLinkLocalMulticast",
            "timestamp",
            "duration",
            "format");
    private static final Pattern PRECISION = Pattern.compile("%\\.0*+(\\d{1,9})");

    private final Outline outline;
    private final Work work;
    private final Map<Long, Object> operands = new LinkedHashMap<>();

    /** For each variable of a loop, what the interpreter goes through when it is mentioned. */
    private final Map<String, Long> mentionNanos = new TreeMap<>();

    WorkListener(Outline outline, Work work) {
        this.outline = outline;
        this.work = work;
    }

    void evaluated(CelExpr node, Object value) {
        work.charge(NANOS_PER_NODE + mentionNanos.getOrDefault(variableOf(node), 0L));
        if (LOGICAL.contains(node.callOrDefault().function())) {
            boolean leftFailed = operands.remove(node.call().args().get(0).id()) == null;
            boolean rightFailed =
                    operands.remove(node.call().args().get(1).id()) == null && value instanceof ErrorValue;
            work.charge(NANOS_PER_ERROR * ((leftFailed ? 1L : 0) + (rightFailed ? 1 : 0)));
        }
        CelExpr parent = outline.parentOf(node);
        if (parent != null && parent.getKind() == CelExpr.ExprKind.Kind.COMPREHENSION) {
            bind(parent.comprehension(), node, value);
        } else if (parent != null && parent.getKind() == CelExpr.ExprKind.Kind.CALL) {
            operands.put(node.id(), value);
            CelExpr.CelCall call = parent.call();
            if (node.id()
                    == (call.args().isEmpty()
                                    ? node
                                    : call.args().get(call.args().size() - 1))
                            .id()) {
                prepay(call);
            }
        }
    }

    private static String variableOf(CelExpr node) {
        CelExpr start = node;
        while (start.getKind() == CelExpr.ExprKind.Kind.SELECT) {
            start = start.select().operand();
        }
        return start.identOrDefault().name();
    }

    /** Views charge for themselves, so only what the expression has built counts. */
    private void bind(CelExpr.CelComprehension loop, CelExpr part, Object value) {
        if (part.id() == loop.iterRange().id() && !TreeViews.isView(value)) {
            long largest = 0;
            for (Object item : value instanceof Map<?, ?> map
                    ? map.values()
                    : value instanceof Collection<?> items ? items : List.of()) {
                largest = Math.max(largest, built(item));
            }
            mentionNanos.merge(loop.iterVar(), largest, Math::max);
            mentionNanos.merge(loop.iterVar2().isEmpty() ? loop.iterVar() : loop.iterVar2(), largest, Math::max);
        } else if (part.id() == loop.accuInit().id() && !loop.accuVar().startsWith("@")) {
            mentionNanos.merge(loop.accuVar(), built(value), Math::max);
        }
    }

    private long built(Object value) {
        work.charge(NANOS_PER_VALUE);
        long nanos = 0;
        for (Object part : TreeViews.isView(value) ? List.of() : partsOf(value)) {
            nanos += 2 * NANOS_PER_VALUE + built(part);
        }
        return nanos;
    }

    private void prepay(CelExpr.CelCall call) {
        String function = call.function();
        if (LOGICAL.contains(function) || NOT_READING.contains(function)) {
            return;
        }
        List<Object> values = new ArrayList<>();
        for (CelExpr operand : Outline.operandsOf(call)) {
            // A loop's result so far is only added to. The "sets" of sets.contains is no operand, and has no value.
            Optional.ofNullable(operands.get(operand.id()))
                    .filter(value -> !operand.identOrDefault().name().equals("@result"))
                    .ifPresent(values::add);
        }
        long size = 0;
        for (Object value : values) {
            boolean isLookedUp = (LOOKING_UP.contains(function) && !(value instanceof String))
                    || (function.equals("@in") && value instanceof Map && values.get(0) instanceof String);
            size += isLookedUp ? 0 : read(value);
        }
        work.charge(nanosToCall(function, values, size));
    }

    /** @param size of the operands: a value counts ten, and a character one */
    private long nanosToCall(String function, List<Object> values, long size) {
        if (SEARCHING.contains(function)
                && values.size() > 1
                && values.get(0) instanceof String text
                && values.get(1) instanceof String regex) {
            return search(text, regex, function.equals("findAll"));
        } else if (PARSING.contains(function)) {
            return 3000
                    + 300 * size
                    + (function.equals("format") && values.get(0) instanceof String format ? digits(format) : 0);
        }
        long items = values.isEmpty() ? 0 : Iterables.size(partsOf(values.get(0)));
        return switch (function) {
            case "distinct" -> items * size;
            case "sets.contains", "sets.equivalent", "sets.intersects" ->
                // Lists and maps can be made to have one hash.
                size
                        * (20
                                + values.stream()
                                        .mapToLong(WorkListener::containersIn)
                                        .sum());
            case "sort", "sortBy", "@sortByAssociatedKeys", "split" -> 50 * size;
            case "replace", "join" -> 10 * size;

            case "_==_", "_!=_", "@in", "_+_", "_[_]", "size", "startsWith", "endsWith" -> size;
            default -> 10 * size;
        };
    }

    /** No meter reaches a function's body, so the search is made here too, and counts twice. */
    private long search(String text, String regex, boolean findsAll) {
        try {
            Work twice = nanos -> work.charge(2 * nanos);
            com.google.re2j.Matcher matcher = Regexes.matcher(Regexes.compile(regex, work), text, twice);
            for (boolean isFound = matcher.find(); isFound && findsAll; isFound = Regexes.findNext(matcher, text)) {
                work.charge(NANOS_PER_NODE);
            }
            return 0;
        } catch (BadInputException refusedAgainByTheCall) {
            return NANOS_PER_ERROR + 1000L * regex.length();
        }
    }

    private static long digits(String format) {
        return PRECISION
                .matcher(format)
                .results()
                .mapToLong(precision -> Math.min(1 << 20, Long.parseLong(precision.group(1))))
                .map(digits -> digits * (100 + digits / 10))
                .sum();
    }

    private static long containersIn(Object list) {
        long containers = 0;
        for (Object item : partsOf(list)) {
            containers += item instanceof String || item instanceof Long ? 0 : 1;
        }
        return containers;
    }

    /** Pays for going through a value, and returns its size. */
    private long read(Object value) {
        work.charge(NANOS_PER_VALUE);
        long size = 10L
                + (value instanceof String text
                        ? text.length()
                        : value instanceof CelByteString bytes
                                ? bytes.size()
                                : value instanceof Opaque opaque ? opaque.size() : 0);
        for (Object part :
                value instanceof Map<?, ?> map ? Iterables.concat(map.keySet(), map.values()) : partsOf(value)) {
            size += read(part);
        }
        return size;
    }

    private static Iterable<?> partsOf(Object value) {
        if (value instanceof Optional<?> optional) {
            return optional.stream().toList();
        }
        return value instanceof Map<?, ?> map ? map.values() : value instanceof Collection<?> items ? items : List.of();
    }
}
