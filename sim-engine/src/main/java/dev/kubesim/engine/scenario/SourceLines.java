package dev.kubesim.engine.scenario;

import com.google.re2j.Pattern;
import java.io.StringReader;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** Finds the line on which a field of a YAML or JSON text stands. */
final class SourceLines {
    private SourceLines() {}

    /** @param line from 0 */
    private record Found(int line, @Nullable Node node) {}

    /** The line, from 1, of as much of the path as exists; empty if the text is not YAML. */
    static OptionalInt of(String text, List<Object> path) {
        return find(text, path).stream().mapToInt(found -> found.line() + 1).findFirst();
    }

    /** The line on which the expression at this path first names a field, or else the path's own. */
    static OptionalInt ofField(String text, List<Object> path, String field) {
        Pattern naming = Pattern.compile("(^\\s*|[.?'\"])" + Pattern.quote(field) + "\\b");
        List<String> lines = text.lines().toList();
        return find(text, path).stream()
                .mapToInt(found -> found.node() == null
                        ? found.line()
                        : IntStream.rangeClosed(
                                        found.node().getStartMark().getLine(),
                                        found.node().getEndMark().getLine())
                                .filter(line -> line < lines.size()
                                        && naming.matcher(lines.get(line)).find())
                                .findFirst()
                                .orElse(found.line()))
                .map(line -> line + 1)
                .findFirst();
    }

    private static Optional<Found> find(String text, List<Object> path) {
        Node node;
        try {
            node = new Yaml(new LoaderOptions()).compose(new StringReader(text));
        } catch (YAMLException jsonWithTabs) {
            return Optional.empty();
        }
        int line = 0;
        for (Object step : path) {
            Node parent = node;
            node = null;
            if (parent instanceof SequenceNode items
                    && step instanceof Integer index
                    && index < items.getValue().size()) {
                node = items.getValue().get(index);
                line = node.getStartMark().getLine();
            } else if (parent instanceof MappingNode fields) {
                for (NodeTuple field : fields.getValue()) {
                    if (field.getKeyNode() instanceof ScalarNode key
                            && key.getValue().equals(step)) {
                        node = field.getValueNode();
                        line = key.getStartMark().getLine();
                    }
                }
            }
        }
        return Optional.of(new Found(line, node));
    }
}
