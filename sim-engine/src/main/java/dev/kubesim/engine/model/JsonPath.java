package dev.kubesim.engine.model;

import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.OptionalInt;

/**
 * A template in kubectl's dialect of JSONPath: text with expressions in braces, and {@code range} ... {@code end}.
 * Failures are {@link BadInputException}s.
 */
public final class JsonPath {
    /** The most values that one evaluation may visit. */
    public static final int MAX_STEPS = 20_000_000;

    /** The most characters that one evaluation may print. */
    public static final int MAX_OUTPUT = 16 * 1024 * 1024;

    /** A piece of an expression, which maps the values found so far to the next ones. */
    sealed interface Step {}

    record Constant(Json value) implements Step {}

    record Field(String name) implements Step {}

    record Wildcard() implements Step {}

    record Descendants() implements Step {}

    record Index(int index) implements Step {}

    record Slice(int start, OptionalInt end, int stride) implements Step {}

    record Union(List<List<Step>> branches) implements Step {}

    /** With an empty operator, it keeps the items in which the left side finds anything. */
    record Filter(List<Step> left, String operator, List<Step> right) implements Step {}

    record Keyword(String word) implements Step {}

    private final List<List<Step>> actions;
    private final boolean allowsMissing;

    private JsonPath(List<List<Step>> actions, boolean allowsMissing) {
        this.actions = actions;
        this.allowsMissing = allowsMissing;
    }

    /** A template such as {@code {.spec.replicas}}. A missing key finds nothing. */
    public static JsonPath parse(String template) {
        return new JsonPath(JsonPathParser.parse(template), true);
    }

    /** One expression, whose braces and leading dot may be left out, as in custom columns and {@code --sort-by}. */
    public static JsonPath parseRelaxed(String expression) {
        return parse(relax(expression));
    }

    /** The template that a relaxed expression stands for. */
    public static String relax(String expression) {
        if (expression.isEmpty()) {
            return expression;
        }
        boolean braced = expression.startsWith("{") && expression.endsWith("}");
        String path = braced ? expression.substring(1, expression.length() - 1) : expression;
        if (path.isEmpty() || path.contains("{") || path.contains("}")) {
            throw new BadInputException("unexpected path string, expected a 'name1.name2' or '.name1.name2' or"
                    + " '{name1.name2}' or '{.name1.name2}'");
        }
        return (path.startsWith(".") ? "{" : "{.") + path + "}";
    }

    /** The same template, for which a missing key is an error. */
    public JsonPath strict() {
        return new JsonPath(actions, false);
    }

    /** What each text and expression finds, in the order of printing. */
    public List<List<Json>> results(Json root, Work work) {
        return new JsonPathEvaluation(actions, allowsMissing, work).run(root);
    }

    /** Everything that is found. */
    public List<Json> find(Json root, Work work) {
        return results(root, work).stream().flatMap(List::stream).toList();
    }

    /** As {@code -o jsonpath} prints it: one expression's values apart by spaces, maps and lists as JSON. */
    public String print(Json root, Work work) {
        StringBuilder out = new StringBuilder();
        for (List<Json> values : results(root, work)) {
            for (int index = 0; index < values.size(); index++) {
                Trees.charge(work, values.get(index), 50, 3);
                out.append(index > 0 ? " " : "")
                        .append(
                                values.get(index).isNull()
                                        ? "null"
                                        : values.get(index).asText());
                if (out.length() > MAX_OUTPUT) {
                    throw new BadInputException("the output is longer than the limit of " + MAX_OUTPUT + " characters");
                }
            }
        }
        return out.toString();
    }
}
