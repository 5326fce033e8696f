package dev.kubesim.engine.kubectl.nodes;

import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Selection;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.Taint;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code kubectl taint}. */
public final class TaintNodes implements Verb {
    private static final Flag OVERWRITE =
            Flag.bool("overwrite", "Allow a taint with the same key and effect to be replaced.");
    private static final List<String> EFFECTS = List.of("NoSchedule", "PreferNoSchedule", "NoExecute");

    private static final CommandUsage USAGE = CommandUsage.of(
                    "taint",
                    "TYPE NAME... KEY[=VALUE]:EFFECT... [KEY[:EFFECT]-]...",
                    "Add or remove the taints of nodes")
            .withExamples("node node-1 gpu=yes:NoSchedule", "node node-1 gpu-")
            .with(Flags.writing("kubectl-taint"))
            .with(OVERWRITE, Flags.SELECTOR, Flags.ALL, Flags.VALIDATE);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        List<String> resources = invocation.operands().stream()
                .takeWhile(word -> !word.contains("=") && !word.contains(":") && !word.endsWith("-"))
                .toList();
        List<String> changes = invocation
                .operands()
                .subList(resources.size(), invocation.operands().size());
        if (resources.isEmpty()) {
            throw new BadInputException("one or more resources must be specified as <resource> <name>");
        } else if (changes.isEmpty()) {
            throw new BadInputException("at least one taint update is required");
        }
        List<Taint> added = new ArrayList<>();
        List<Taint> removed = new ArrayList<>();
        for (String change : changes) {
            boolean removes = change.endsWith("-");
            (removes ? removed : added)
                    .add(parse(invocation, removes ? change.substring(0, change.length() - 1) : change, !removes));
        }
        String type = Cut.at('/', resources.get(0)).before();
        if (invocation
                .discovery()
                .find(type)
                .filter(resource -> resource.kind().equals(Kinds.NODE))
                .isEmpty()) {
            throw new BadInputException("invalid resource type " + type + ", only node types are supported");
        }
        invocation
                .stages()
                .forEach(Selection.of(invocation, resources).fetch(), node -> update(invocation, node, added, removed));
        return invocation.done();
    }

    private static Taint parse(Invocation invocation, String specification, boolean needsEffect) {
        Cut effect = Cut.at(':', specification);
        Cut pair = effect.found() ? Cut.at('=', effect.before()) : new Cut(specification, "", false);
        if (effect.found() && !EFFECTS.contains(effect.after())) {
            throw invocation.usageError("invalid taint effect: " + effect.after() + ", unsupported taint effect");
        }
        List<String> problems = Stream.concat(
                        Format.LABEL_VALUE.problems(pair.after()).stream(),
                        Format.QUALIFIED_NAME.problems(pair.before()).stream())
                .toList();
        if (!problems.isEmpty() || (needsEffect && !effect.found())) {
            throw invocation.usageError("invalid taint spec: " + specification
                    + (problems.isEmpty() ? "" : ", " + String.join("; ", problems)));
        }
        return new Taint(JsonObject.of("key", pair.before())
                .withUnlessEmpty("value", pair.after())
                .withUnlessEmpty("effect", effect.after()));
    }

    private static void update(Invocation invocation, Item node, List<Taint> added, List<Taint> removed) {
        List<Taint> present = new Node(node.json()).taints();
        String clashes = added.stream()
                .filter(taint -> present.stream().anyMatch(old -> covers(taint, old)))
                .map(Taint::key)
                .collect(Collectors.joining(","));
        if (!clashes.isEmpty() && !invocation.isOn(OVERWRITE)) {
            throw new BadInputException("node " + node.name() + " already has " + clashes
                    + " taint(s) with same effect(s) and --overwrite is false");
        }
        List<Taint> taints = new ArrayList<>(added);
        present.stream()
                .filter(old -> added.stream().noneMatch(taint -> covers(taint, old)))
                .forEach(taints::add);
        for (Taint removal : removed) {
            if (!taints.removeIf(taint -> covers(removal, taint))) {
                throw new BadInputException("taint "
                        + GoStrings.quote(removal.key() + (removal.effect().isEmpty() ? "" : ":" + removal.effect()))
                        + " not found");
            }
        }
        boolean modified = invocation.isOn(OVERWRITE) || (!added.isEmpty() && !removed.isEmpty());
        JsonObject changed = node.json().with("spec", node.spec().withUnlessEmpty("taints", taints));
        invocation.report(
                invocation.writes().change(node, changed),
                modified ? "modified" : added.isEmpty() ? "untainted" : "tainted");
    }

    /** One without an effect stands for every taint with its key. */
    private static boolean covers(Taint given, Taint present) {
        return given.key().equals(present.key())
                && (given.effect().isEmpty() || given.effect().equals(present.effect()));
    }
}
