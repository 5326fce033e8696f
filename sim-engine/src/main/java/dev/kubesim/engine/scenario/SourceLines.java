package dev.kubesim.engine.scenario;

import java.io.StringReader;
import java.util.List;
import java.util.OptionalInt;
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

    /** The line, from 1, of as much of the path as exists; empty if the text is not YAML. */
    static OptionalInt of(String text, List<Object> path) {
        Node node;
        try {
            node = new Yaml(new LoaderOptions()).compose(new StringReader(text));
        } catch (YAMLException jsonWithTabs) {
            return OptionalInt.empty();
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
        return OptionalInt.of(line + 1);
    }
}
