package dev.kubesim.engine.kubectl.nodes;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Selection;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

/** {@code kubectl cordon} and {@code uncordon}. */
public final class Cordon implements Verb {
    public static final Verb CORDON = new Cordon(true, "cordon", "Keep new Pods off a node");
    public static final Verb UNCORDON = new Cordon(false, "uncordon", "Let a node take new Pods again");

    private final boolean cordons;
    private final CommandUsage usage;

    private Cordon(boolean cordons, String name, String summary) {
        this.cordons = cordons;
        this.usage = CommandUsage.of(name, "NODE...", summary)
                .withExamples("node-1")
                .completing("nodes")
                .with(Flags.SELECTOR, Flags.DRY_RUN);
    }

    @Override
    public CommandUsage usage() {
        return usage;
    }

    @Override
    public Step run(Invocation invocation) {
        invocation.stages().forEach(nodes(invocation, usage), node -> mark(invocation, node, cordons));
        return invocation.done();
    }

    /** The nodes named as NAME or node/NAME, or those that the selector finds. */
    static List<Item> nodes(Invocation invocation, CommandUsage usage) {
        List<String> names = invocation.operands();
        if (names.isEmpty() && !invocation.has(Flags.SELECTOR)) {
            throw invocation.usageError("USAGE: " + usage.name() + " NODE [flags]");
        } else if (!names.isEmpty() && invocation.has(Flags.SELECTOR)) {
            throw invocation.usageError("error: cannot specify both a node name and a --selector option");
        }
        List<Item> nodes = Selection.of(
                        invocation,
                        names.isEmpty()
                                ? List.of("nodes")
                                : names.stream()
                                        .map(name -> name.contains("/") ? name : "nodes/" + name)
                                        .toList())
                .fetch();
        if (nodes.stream().anyMatch(node -> !node.type().equals(Kinds.NODE))) {
            throw new BadInputException("only nodes can be given to " + usage.name());
        }
        return invocation.errors().isEmpty() ? nodes : List.of();
    }

    static void mark(Invocation invocation, Item node, boolean unschedulable) {
        String operation = unschedulable ? "cordoned" : "uncordoned";
        if (new Node(node.json()).isUnschedulable() == unschedulable) {
            invocation.report(node.json(), "already " + operation);
        } else {
            invocation.report(
                    invocation
                            .writes()
                            .change(
                                    node,
                                    node.json()
                                            .with("spec", node.spec().withUnlessEmpty("unschedulable", unschedulable))),
                    operation);
        }
    }
}
