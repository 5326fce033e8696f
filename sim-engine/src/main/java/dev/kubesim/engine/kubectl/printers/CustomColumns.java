package dev.kubesim.engine.kubectl.printers;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.kubesim.engine.model.GoValues;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonPath;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The columns of {@code -o custom-columns}: a header and a JSONPath each. */
public record CustomColumns(List<String> headers, List<JsonPath> paths) {
    /** "NAME:.metadata.name,IMAGE:.spec.containers[*].image". */
    public static CustomColumns parse(String specification) {
        if (specification.isEmpty()) {
            throw new BadInputException("custom-columns format specified but no custom columns given");
        }
        List<String> headers = new ArrayList<>();
        List<JsonPath> paths = new ArrayList<>();
        for (String column : Splitter.on(',').split(specification)) {
            int colon = column.indexOf(':');
            if (colon < 0) {
                throw new BadInputException(
                        "unexpected custom-columns spec: " + column + ", expected <header>:<json-path-expr>");
            }
            headers.add(column.substring(0, colon));
            paths.add(JsonPath.parseRelaxed(column.substring(colon + 1)));
        }
        return new CustomColumns(headers, paths);
    }

    /** A line of headers, then a line of paths. */
    public static CustomColumns parseFile(String text) {
        List<List<String>> lines = text.lines()
                .limit(2)
                .map(Splitter.on(CharMatcher.whitespace()).omitEmptyStrings()::splitToList)
                .toList();
        if (lines.size() < 2) {
            throw new BadInputException(
                    "invalid template, missing spec line. Expected format is one line of space separated headers, one line of space separated column specs.");
        } else if (lines.get(0).size() != lines.get(1).size()) {
            throw new BadInputException("number of headers (" + lines.get(0).size() + ") and field specifications ("
                    + lines.get(1).size() + ") don't match");
        }
        return new CustomColumns(
                lines.get(0), lines.get(1).stream().map(JsonPath::parseRelaxed).toList());
    }

    public List<String> row(JsonObject object, Work work) {
        return paths.stream()
                .map(path -> {
                    List<Json> found = path.find(object, work);
                    found.forEach(value -> Trees.charge(work, value, 200, 15));
                    return found;
                })
                .map(values -> values.isEmpty()
                        ? "<none>"
                        : values.stream().map(GoValues::format).collect(Collectors.joining(",")))
                .toList();
    }
}
