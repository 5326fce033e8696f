package dev.kubesim.engine.shell.utility.query;

import dev.kubesim.engine.model.YamlSource;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.text.BadInputException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.CollectionNode;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;

/** Reads and writes YAML so that what an expression has not touched keeps its order, quotes and comments. */
record YamlValues(Values values) {
    private static final Resolver RESOLVER = new Resolver();

    record Document(Object value, Node node) {}

    static String tag(Object value) {
        return "!!"
                + switch (Values.type(value)) {
                    case "boolean" -> "bool";
                    case "number" -> JsonWriter.number((Double) value).contains(".") ? "float" : "int";
                    case "string" -> "str";
                    case "array" -> "seq";
                    case "object" -> "map";
                    default -> "null";
                };
    }

    List<Document> readAll(String text) {
        values.context().spendOnBytes(4L * text.length());
        LoaderOptions options = new LoaderOptions().setProcessComments(true);
        options.setCodePointLimit(Volumes.MAX_FILE_BYTES);
        List<Document> documents = new ArrayList<>();
        try {
            Composer composer =
                    new Composer(new ParserImpl(new YamlSource(text, values.context()), options), RESOLVER, options);
            while (composer.checkNode()) {
                Node node = composer.getNode();
                documents.add(new Document(read(node), node));
            }
        } catch (YAMLException | ClassCastException e) {
            // SnakeYAML fails with a cast on a comment in a place where it expects none.
            throw new BadInputException(
                    "yaml: " + String.valueOf(e.getMessage()).strip(), e);
        }
        return documents;
    }

    /** The value takes its style from the node that it replaces, unless it is to be plain. */
    String write(Object value, @Nullable Node original, int indent, boolean isPlain) {
        DumperOptions options = new DumperOptions();
        options.setProcessComments(true);
        options.setIndent(indent);
        options.setIndicatorIndent(indent);
        options.setIndentWithIndicator(true);
        options.setSplitLines(false);
        options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        values.context().charge(30_000);
        StringWriter out = new StringWriter() {
            @Override
            public void write(String text, int offset, int length) {
                // Comments are written too, and are no values.
                values.context().charge(30L + length);
                super.write(text, offset, length);
            }
        };
        try {
            new Yaml(new SafeConstructor(new LoaderOptions()), new Representer(options), options)
                    .serialize(node(value, original, isPlain), out);
        } catch (YAMLException e) {
            throw new BadInputException("yaml: " + e.getMessage(), e);
        }
        // SnakeYAML indents even a list that is the whole document.
        return value instanceof List
                ? Text.lines(out.toString(), values.context()).stream()
                        .map(line -> (line.startsWith(" ".repeat(indent)) ? line.substring(indent) : line) + "\n")
                        .collect(Collectors.joining())
                : out.toString();
    }

    @Nullable
    Node nodeAt(Node root, List<Object> path) {
        Node node = root;
        for (Object key : path) {
            values.context()
                    .charge(
                            node instanceof MappingNode whole
                                    ? 20L * whole.getValue().size()
                                    : 0);
            if (node instanceof SequenceNode sequence
                    && key instanceof Double index
                    && index >= 0
                    && index < sequence.getValue().size()) {
                node = sequence.getValue().get(index.intValue());
            } else {
                node = node instanceof MappingNode mapping
                        ? mapping.getValue().stream()
                                .filter(entry -> keyOf(entry).equals(key))
                                .map(NodeTuple::getValueNode)
                                .findFirst()
                                .orElse(null)
                        : null;
            }
        }
        return node;
    }

    private Object read(Node node) {
        values.context().charge(node instanceof ScalarNode text ? 300 + Numbers.nanosToRead(text.getValue()) : 300);
        return values.nested(() -> {
            if (node instanceof MappingNode mapping) {
                Values.Fields fields = new Values.Fields(new LinkedHashMap<>(), node);
                for (NodeTuple entry : mapping.getValue()) {
                    Object value = read(entry.getValueNode());
                    if (entry.getKeyNode().getTag().equals(Tag.MERGE) && value instanceof Values.Fields merged) {
                        values.charged(merged).entries().forEach(fields.entries()::putIfAbsent);
                    } else {
                        fields.entries().put(keyOf(entry), value);
                    }
                }
                return fields;
            }
            return node instanceof SequenceNode sequence
                    ? sequence.getValue().stream().map(this::read).toList()
                    : node instanceof ScalarNode scalar ? scalar(scalar) : Values.NULL;
        });
    }

    /** yq reads YAML 1.2, in which yes and no are text. */
    private static Object scalar(ScalarNode node) {
        String text = node.getValue();
        if (node.getTag().equals(Tag.NULL)) {
            return Values.NULL;
        } else if (node.getTag().equals(Tag.BOOL)
                && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
            return Boolean.parseBoolean(text);
        }
        return (node.getTag().equals(Tag.INT) || node.getTag().equals(Tag.FLOAT)) && Numbers.isDecimal(text)
                ? (Object) Numbers.leading(text)
                : text;
    }

    private static String keyOf(NodeTuple entry) {
        return entry.getKeyNode() instanceof ScalarNode key ? key.getValue() : "";
    }

    private Node node(Object value, @Nullable Node replaced, boolean isPlain) {
        values.context().charge(1000 + (value instanceof String text ? 50L * text.length() : 0));
        Node original = value instanceof Values.Fields fields && fields.origin() != null ? fields.origin() : replaced;
        Node node = values.nested(() -> {
            if (value instanceof Values.Fields fields) {
                return new MappingNode(Tag.MAP, entries(fields, original, isPlain), flowStyle(original, isPlain));
            } else if (value instanceof List<?> items) {
                List<Node> before = original instanceof SequenceNode sequence ? sequence.getValue() : List.of();
                List<Node> nodes = IntStream.range(0, items.size())
                        .mapToObj(index ->
                                node(items.get(index), index < before.size() ? before.get(index) : null, isPlain))
                        .toList();
                return new SequenceNode(Tag.SEQ, nodes, flowStyle(original, isPlain));
            }
            return scalarNode(value, original instanceof ScalarNode scalar && !isPlain ? scalar : null);
        });
        if (original != null && original.getNodeId() == node.getNodeId()) {
            node.setBlockComments(original.getBlockComments());
            node.setInLineComments(original.getInLineComments());
            node.setEndComments(original.getEndComments());
        }
        return node;
    }

    private List<NodeTuple> entries(Values.Fields fields, @Nullable Node original, boolean isPlain) {
        Map<String, NodeTuple> before = new TreeMap<>();
        if (original instanceof MappingNode mapping) {
            values.context().charge(200L * mapping.getValue().size());
            mapping.getValue().forEach(entry -> before.put(keyOf(entry), entry));
        }
        List<NodeTuple> entries = new ArrayList<>();
        fields.entries().forEach((key, value) -> {
            NodeTuple old = before.get(key);
            Object typedKey = old != null && old.getKeyNode() instanceof ScalarNode keyNode ? scalar(keyNode) : key;
            entries.add(new NodeTuple(
                    node(typedKey, old == null ? null : old.getKeyNode(), isPlain),
                    node(value, old == null ? null : old.getValueNode(), isPlain)));
        });
        return entries;
    }

    private Node scalarNode(Object value, @Nullable ScalarNode original) {
        if (original != null && scalar(original).equals(value)) {
            return new ScalarNode(
                    original.getTag(), values.charged(original.getValue()), null, null, original.getScalarStyle());
        }
        String text = values.charged(values.text(value));
        Tag implied = RESOLVER.resolve(NodeId.scalar, text, true);
        if (!(value instanceof String)) {
            return new ScalarNode(implied, text, null, null, DumperOptions.ScalarStyle.PLAIN);
        }
        DumperOptions.ScalarStyle style = text.contains("\n")
                ? DumperOptions.ScalarStyle.LITERAL
                : original != null && !original.isPlain()
                        ? original.getScalarStyle()
                        : implied.equals(Tag.STR)
                                ? DumperOptions.ScalarStyle.PLAIN
                                : DumperOptions.ScalarStyle.DOUBLE_QUOTED;
        return new ScalarNode(Tag.STR, text, null, null, style);
    }

    private static DumperOptions.FlowStyle flowStyle(@Nullable Node original, boolean isPlain) {
        return !isPlain
                        && original instanceof CollectionNode<?> collection
                        && !collection.getValue().isEmpty()
                ? collection.getFlowStyle()
                : DumperOptions.FlowStyle.BLOCK;
    }
}
