package dev.kubesim.engine.verify.mutation;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.kubesim.engine.shell.syntax.ScriptOutline;
import dev.kubesim.engine.shell.syntax.ScriptOutline.Span;
import dev.kubesim.engine.text.Texts;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.CollectionNode;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** Finds the values of a step. The shell's parser says where its words and documents are, and YAML's what is in those. */
final class Values {
    private static final Pattern FLAG = Pattern.compile("^--?([\\w-]+)(=|$)");
    private static final Pattern KEY_END = Pattern.compile("^(=|\\\\?\"?:)");

    private final String script;
    private final List<Value> found = new ArrayList<>();

    private Values(String script) {
        this.script = script;
    }

    static List<Value> of(SolutionStep step) {
        Values values = new Values(step.script());
        step.outline().commands().forEach(values::addCommand);
        for (ScriptOutline.Document document : step.outline().documents()) {
            if (!values.addYaml(document.body())) {
                values.addWords(document.body(), List.of());
            }
        }
        return values.found;
    }

    private void addCommand(List<Span> spans) {
        List<String> words = Lists.transform(spans, span -> span.in(script));
        String flag = "";
        for (int index = 0; index < words.size(); index++) {
            String word = words.get(index);
            Span span = spans.get(index);
            Matcher asFlag = FLAG.matcher(word);
            String previous = flag;
            flag = "";
            if (asFlag.find() && asFlag.group(2).isEmpty()) {
                flag = asFlag.group(1);
            } else if (asFlag.find(0)) {
                addArgument(new Span(span.start() + asFlag.end(), span.end()), List.of(asFlag.group(1)));
            } else if (words.get(0).equals("sed")) {
                addReplacement(span);
            } else if (!previous.isEmpty()) {
                addArgument(span, List.of(previous));
            } else if (word.contains("=") || (index > 0 && !SolutionStep.isKubectl(words))) {
                addArgument(span, List.of());
            } else if (isObjectsName(SolutionStep.withoutNamespace(words.subList(0, index)))) {
                addArgument(span, words.subList(0, index).contains("--") ? List.of() : List.of("metadata", "name"));
            }
        }
    }

    /** In kubectl, the first words say what to do and to which kind. */
    private static boolean isObjectsName(List<String> before) {
        return before.size() > 2 || (before.size() == 2 && before.get(1).equals("run"));
    }

    private void addArgument(Span span, List<String> keys) {
        String text = span.in(script);
        boolean isQuoted = text.length() > 2 && text.startsWith("'") && text.indexOf('\'', 1) == text.length() - 1;
        if (!(isQuoted && addYaml(new Span(span.start() + 1, span.end() - 1)))
                && !text.contains("$(")
                && !text.contains("`")) {
            addWords(span, keys);
        }
    }

    /** Of "s/OLD/NEW/", only the new text is the student's own. */
    private void addReplacement(Span span) {
        String text = span.in(script);
        int command = CharMatcher.noneOf("'\"").indexIn(text);
        if (command >= 0 && text.startsWith("s", command) && command + 1 < text.length()) {
            char delimiter = text.charAt(command + 1);
            int start = text.indexOf(delimiter, command + 2) + 1;
            int end = text.indexOf(delimiter, start);
            if (!Character.isLetterOrDigit(delimiter) && start > 0 && end > start) {
                addWords(new Span(span.start() + start, span.start() + end), List.of());
            }
        }
    }

    /** A word before "=" or ":" is the key of those after it on its line. */
    private void addWords(Span span, List<String> outer) {
        String text = span.in(script);
        List<String> keys = outer;
        int previousEnd = 0;
        for (Matcher word = Words.WORD.matcher(text); word.find(); previousEnd = word.end()) {
            String before = text.substring(previousEnd, word.start());
            keys = before.contains("\n") ? outer : keys;
            if (KEY_END.matcher(Texts.truncate(text.substring(word.end()), 3, ""))
                    .find()) {
                keys = append(outer, word.group());
            } else if (!before.endsWith("$")
                    && !before.endsWith("${")
                    && !before.endsWith("\\")
                    && !word.group().equals("-")) {
                found.add(new Value(
                        new Span(span.start() + word.start(), span.start() + word.end()), keys, word.group()));
            }
        }
    }

    /** Whether the text is YAML or JSON with keys or items. */
    private boolean addYaml(Span span) {
        List<Node> documents;
        try {
            documents =
                    ImmutableList.copyOf(new Yaml(new LoaderOptions()).composeAll(new StringReader(span.in(script))));
        } catch (YAMLException anotherFormat) {
            return false;
        }
        Set<Node> seen = new LinkedHashSet<>();
        List<Node> trees =
                documents.stream().filter(node -> !(node instanceof ScalarNode)).toList();
        trees.forEach(tree -> addNode(tree, List.of(), span, seen));
        return !trees.isEmpty();
    }

    /** Returns where the node's last token ends. An alias gives a node that has been seen. */
    private int addNode(Node node, List<String> keys, Span whole, Set<Node> seen) {
        int end = offset(node.getEndMark(), whole);
        if (!seen.add(node)) {
            return end;
        } else if (node instanceof ScalarNode scalar) {
            int start = offset(node.getStartMark(), whole);
            int at = script.substring(start, end).indexOf(scalar.getValue());
            if (at < 0 || scalar.getValue().contains("\n") || keys.contains("command") || keys.contains("args")) {
                addWords(new Span(start, end), keys);
            } else if (!scalar.getValue().isEmpty() && !scalar.getValue().contains("$")) {
                found.add(new Value(
                        new Span(start + at, start + at + scalar.getValue().length()), keys, scalar.getValue()));
            }
            return end;
        }
        int last = end;
        if (node instanceof SequenceNode items) {
            for (Node item : items.getValue()) {
                last = addNode(item, keys, whole, seen);
            }
        } else if (node instanceof MappingNode fields) {
            for (NodeTuple field : fields.getValue()) {
                last = addField(field, keys, whole, seen);
            }
        }
        return node instanceof CollectionNode<?> collection && collection.getFlowStyle() == DumperOptions.FlowStyle.FLOW
                ? end
                : last;
    }

    private int addField(NodeTuple field, List<String> outer, Span whole, Set<Node> seen) {
        List<String> keys = append(outer, field.getKeyNode() instanceof ScalarNode key ? key.getValue() : "");
        int keyEnd = offset(field.getKeyNode().getEndMark(), whole);
        int end = addNode(field.getValueNode(), keys, whole, seen);
        if (field.getValueNode() instanceof CollectionNode<?> block
                && !block.getValue().isEmpty()
                && end > keyEnd) {
            found.add(new Value(new Span(keyEnd, end), keys, block instanceof MappingNode ? "{}" : "[]"));
        }
        return end;
    }

    private int offset(Mark mark, Span whole) {
        return script.offsetByCodePoints(whole.start(), mark.getIndex());
    }

    private static List<String> append(List<String> keys, String key) {
        return ImmutableList.<String>builder().addAll(keys).add(key).build();
    }
}
