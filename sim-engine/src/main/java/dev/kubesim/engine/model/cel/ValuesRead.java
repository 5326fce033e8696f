package dev.kubesim.engine.model.cel;

import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.values.StructValue;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.text.Texts;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What one evaluation found at each path that it followed, such as {@code deployment.web.spec.replicas}. */
public final class ValuesRead {
    private static final int MAX_PATHS = 50;
    private static final int MAX_SHOWN = 5;
    private static final int MAX_LENGTH = 200;

    private final Map<String, Set<String>> byPath = new LinkedHashMap<>();

    void note(CelExpr node, Object value) {
        Optional<String> path = pathOf(node);
        if (path.isPresent() && (byPath.size() < MAX_PATHS || byPath.containsKey(path.get()))) {
            Set<String> seen = byPath.computeIfAbsent(path.get(), unused -> new LinkedHashSet<>());
            if (seen.size() < MAX_SHOWN) {
                show(value, 2).ifPresent(shown -> seen.add(Texts.truncate(shown, MAX_LENGTH, "...")));
            }
        }
    }

    /** Only the longest paths. One that a loop followed has its first few different values. */
    public Map<String, String> byPath() {
        byPath.values().removeIf(Set::isEmpty);
        Map<String, String> longest = new LinkedHashMap<>();
        byPath.forEach((path, seen) -> {
            if (byPath.keySet().stream()
                    .noneMatch(other -> other.startsWith(path + ".") || other.startsWith(path + "["))) {
                longest.put(path, String.join(", ", seen));
            }
        });
        return longest;
    }

    private static Optional<String> pathOf(CelExpr node) {
        return switch (node.getKind()) {
            // A macro's own variables start with a character that an author's cannot.
            case IDENT ->
                Optional.of(node.ident().name()).filter(name -> !name.startsWith("@") && !name.startsWith("__"));
            case SELECT ->
                pathOf(node.select().operand())
                        .map(operand -> operand + "." + node.select().field())
                        .map(path -> node.select().testOnly() ? "has(" + path + ")" : path);
            case CALL ->
                node.call().function().equals("_[_]")
                        ? pathOf(node.call().args().get(0))
                                .map(operand ->
                                        operand + "[" + index(node.call().args().get(1)) + "]")
                        : Optional.empty();
            default -> Optional.empty();
        };
    }

    private static String index(CelExpr node) {
        if (node.getKind() != CelExpr.ExprKind.Kind.CONSTANT) {
            return pathOf(node).orElse("...");
        }
        return node.constant().getKind() == CelConstant.Kind.STRING_VALUE
                ? "'" + node.constant().stringValue() + "'"
                : node.constant().getKind() == CelConstant.Kind.INT64_VALUE
                        ? Long.toString(node.constant().int64Value())
                        : "...";
    }

    /** An object of the cluster is known by its name, and any other map by its keys. */
    private static Optional<String> show(Object value, int depth) {
        if (value instanceof StructValue<?, ?> struct) {
            return TreeViews.isView(struct.value()) ? show(struct.value(), depth) : Optional.empty();
        } else if (value instanceof Map<?, ?> map) {
            return Optional.of(
                    map.containsKey("metadata")
                                    && map.get("metadata") instanceof Map<?, ?> metadata
                                    && metadata.containsKey("name")
                            ? "<" + metadata.get("name") + ">"
                            : "{" + firstOf(map.keySet(), String::valueOf) + "}");
        } else if (value instanceof List<?> items) {
            return Optional.of("["
                    + firstOf(
                            items,
                            item -> depth == 0 ? "..." : show(item, depth - 1).orElse("...")) + "]");
        } else if (value instanceof String text) {
            return Optional.of(Json.of(Texts.truncate(text, MAX_LENGTH, "...")).toString());
        }
        return value instanceof Number || value instanceof Boolean ? Optional.of(value.toString()) : Optional.empty();
    }

    private static String firstOf(Collection<?> items, Function<Object, String> show) {
        return items.stream().limit(MAX_SHOWN).map(show).collect(Collectors.joining(", "))
                + (items.size() > MAX_SHOWN ? " and " + (items.size() - MAX_SHOWN) + " more" : "");
    }
}
