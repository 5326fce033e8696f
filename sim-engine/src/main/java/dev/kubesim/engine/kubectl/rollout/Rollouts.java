package dev.kubesim.engine.kubectl.rollout;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Manifests;
import dev.kubesim.engine.kubectl.command.Selection;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.List;

/** What the subcommands of {@code rollout} share. */
final class Rollouts {
    static final Flag FIELD_MANAGER = Flags.FIELD_MANAGER.byDefault("kubectl-rollout");
    static final List<Kind<?>> KINDS = List.of(Kinds.DEPLOYMENT, Kinds.DAEMON_SET, Kinds.STATEFUL_SET);

    private Rollouts() {}

    static CommandUsage usage(String name, String summary) {
        return CommandUsage.of(name, "(TYPE [NAME] | TYPE/NAME | -f FILE)", summary)
                .with(Flags.FILES)
                .with(Flags.SELECTOR);
    }

    static BadInputException refusal(Item item, String reason) {
        return new BadInputException(
                "error: " + item.type().resource() + " " + GoStrings.quote(item.name()) + " " + reason);
    }

    static List<Item> fetch(Invocation invocation) {
        if (invocation.operands().isEmpty() && !Manifests.areGiven(invocation)) {
            throw new BadInputException("required resource not specified");
        }
        Selection selection = Selection.listing(invocation, invocation.operands());
        List<Item> items = selection.fetch();
        if (items.isEmpty() && invocation.errors().isEmpty()) {
            selection.remarkOnNothing();
        }
        return items;
    }
}
