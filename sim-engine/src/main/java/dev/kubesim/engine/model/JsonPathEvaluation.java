package dev.kubesim.engine.model;

import dev.kubesim.engine.model.JsonPath.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One run of a JSONPath template over a tree. */
final class JsonPathEvaluation {
    private static final Step RANGE = new JsonPath.Keyword("range");
    private static final Step END = new JsonPath.Keyword("end");
    private static final int MAX_RANGE_NESTING = 50;

    private final List<List<Step>> actions;
    private final boolean allowsMissing;
    private final Work work;
    private final List<List<Json>> results = new ArrayList<>();
    private int visited;

    JsonPathEvaluation(List<List<Step>> actions, boolean allowsMissing, Work work) {
        this.work = work;
        this.actions = actions;
        this.allowsMissing = allowsMissing;
    }

    List<List<Json>> run(Json root) {
        run(0, actions.size(), root, 0);
        return results;
    }

    private void run(int from, int to, Json current, int nesting) {
        if (nesting > MAX_RANGE_NESTING) {
            throw new BadInputException("ranges are nested deeper than the limit of " + MAX_RANGE_NESTING);
        }
        for (int index = from; index < to; index++) {
            List<Step> action = actions.get(index);
            work.charge(10L * action.size());
            if (action.contains(END)) {
                throw new BadInputException("not in range, nothing to end");
            }
            List<Json> values = apply(action, List.of(current));
            if (action.contains(RANGE)) {
                int end = endOfRange(index, to);
                for (Json value : values) {
                    run(index + 1, end, value, nesting + 1);
                }
                index = end;
            } else {
                spend(10);
                results.add(values);
            }
        }
    }

    private int endOfRange(int range, int limit) {
        int open = 0;
        for (int index = range; index < limit; index++) {
            spend(1);
            work.charge(10L * actions.get(index).size());
            open += actions.get(index).contains(RANGE) ? 1 : actions.get(index).contains(END) ? -1 : 0;
            if (open == 0) {
                return index;
            }
        }
        return limit;
    }

    private List<Json> apply(List<Step> steps, List<Json> input) {
        List<Json> values = input;
        for (Step step : steps) {
            values = apply(step, values);
        }
        return values;
    }

    private List<Json> apply(Step step, List<Json> input) {
        spend(1 + input.size());
        List<Json> found = new ArrayList<>();
        if (step instanceof JsonPath.Constant constant) {
            return constant.value() instanceof JsonString
                    ? List.of(constant.value())
                    : Collections.nCopies(input.size(), constant.value());
        } else if (step instanceof JsonPath.Keyword keyword) {
            if (!keyword.equals(RANGE)) {
                throw new BadInputException("unrecognized identifier " + keyword.word());
            }
            return input;
        } else if (step instanceof JsonPath.Union union) {
            union.branches().forEach(branch -> found.addAll(apply(branch, input)));
            return found;
        }
        for (Json value : input) {
            int before = found.size();
            collect(step, value, found);
            spend(found.size() - before);
        }
        if (step instanceof JsonPath.Field field && found.isEmpty() && !input.isEmpty() && !allowsMissing) {
            throw new BadInputException(field.name() + " is not found");
        }
        return found;
    }

    private void collect(Step step, Json value, List<Json> found) {
        if (step instanceof JsonPath.Field field) {
            work.charge(field.name().length());
            if (value.asObject().has(field.name())) {
                found.add(value.asObject().get(field.name()));
            }
        } else if (step instanceof JsonPath.Wildcard) {
            found.addAll(children(value));
        } else if (step instanceof JsonPath.Descendants) {
            collectDescendants(value, found);
        } else if (step instanceof JsonPath.Filter filter) {
            if (!(value instanceof JsonArray array)) {
                Trees.charge(work, value, 100, 3);
                throw new BadInputException(GoValues.format(value) + " is not array and cannot be filtered");
            }
            spend(array.size());
            array.items().stream().filter(item -> passes(filter, item)).forEach(found::add);
        } else if (value instanceof JsonArray array) {
            collectItems(step, array, found);
        } else if (!value.isNull()) {
            throw new BadInputException(GoValues.typeOf(value) + " is not array or slice");
        }
    }

    private static void collectItems(Step step, JsonArray array, List<Json> found) {
        int size = array.size();
        int start;
        int end;
        int stride = 1;
        if (step instanceof JsonPath.Slice slice) {
            start = fromEnd(slice.start(), size);
            end = fromEnd(slice.end().orElse(size), size);
            stride = slice.stride();
        } else {
            start = fromEnd(((JsonPath.Index) step).index(), size);
            end = start + 1;
        }
        if (start == end) {
            return;
        } else if (start < 0 || start >= size || end < 0 || end > size) {
            int index = start < 0 || start >= size ? start : end - 1;
            throw new BadInputException("array index out of bounds: index " + index + ", length " + size);
        } else if (start > end) {
            throw new BadInputException("starting index " + start + " is greater than ending index " + end);
        } else if (stride <= 0) {
            throw new BadInputException("step must be > 0");
        }
        for (long index = start; index < end; index += stride) {
            found.add(array.get((int) index));
        }
    }

    private static int fromEnd(int index, int size) {
        return index < 0 ? index + size : index;
    }

    private void collectDescendants(Json value, List<Json> found) {
        spend(1);
        List<Json> children = children(value);
        work.charge(30L * children.size());
        if (!children.isEmpty()
                || (value instanceof JsonString string && !string.value().isEmpty())) {
            found.add(value);
            children.forEach(child -> collectDescendants(child, found));
        }
    }

    private static List<Json> children(Json value) {
        return value instanceof JsonObject object
                ? IntStream.range(0, object.size()).mapToObj(object::valueAt).toList()
                : value.asArray().items();
    }

    private boolean passes(JsonPath.Filter filter, Json item) {
        List<Json> lefts = apply(filter.left(), List.of(item));
        if (filter.operator().isEmpty() || lefts.isEmpty()) {
            return !lefts.isEmpty();
        }
        List<Json> rights = apply(filter.right(), List.of(item));
        if (lefts.size() > 1 || rights.size() > 1) {
            throw new BadInputException("can only compare one element at a time");
        }
        work.charge(
                200 + (lefts.get(0) instanceof JsonString text ? text.value().length() / 8 : 0));
        return !rights.isEmpty()
                && switch (filter.operator()) {
                    case "==" -> compare(lefts.get(0), rights.get(0)) == 0;
                    case "!=" -> compare(lefts.get(0), rights.get(0)) != 0;
                    case "<" -> compare(lefts.get(0), rights.get(0)) < 0;
                    case ">" -> compare(lefts.get(0), rights.get(0)) > 0;
                    case "<=" -> compare(lefts.get(0), rights.get(0)) <= 0;
                    case ">=" -> compare(lefts.get(0), rights.get(0)) >= 0;
                    default -> throw new BadInputException("unrecognized filter operator " + filter.operator());
                };
    }

    private static int compare(Json left, Json right) {
        if (left instanceof JsonNumber first && right instanceof JsonNumber second) {
            return Double.compare(first.doubleValue(), second.doubleValue());
        } else if (Stream.of(left, right)
                .anyMatch(side -> side instanceof JsonObject || side instanceof JsonArray || side.isNull())) {
            throw new BadInputException("invalid type for comparison");
        } else if (!GoValues.typeOf(left).equals(GoValues.typeOf(right))) {
            throw new BadInputException("incompatible types for comparison");
        }
        return left.asText().compareTo(right.asText());
    }

    private void spend(int steps) {
        work.charge(30L * steps);
        visited += steps;
        if (visited > JsonPath.MAX_STEPS) {
            throw new BadInputException("the expression takes more than the limit of " + JsonPath.MAX_STEPS + " steps");
        }
    }
}
