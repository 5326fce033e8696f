package dev.kubesim.engine.kubectl.inspect;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Client;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Manifests;
import dev.kubesim.engine.kubectl.command.Selection;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.describe.Describers;
import dev.kubesim.engine.kubectl.describe.Lookup;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.List;

/** {@code kubectl describe}. */
public final class Describe implements Verb {
    private static final Flag SHOW_EVENTS =
            Flag.bool("show-events", "List the object's Events too.").byDefault("true");

    private static final CommandUsage USAGE = CommandUsage.of(
                    "describe",
                    "(TYPE [NAME_PREFIX...] | TYPE/NAME... | -f FILE)",
                    "Show objects in detail, with their Events")
            .withExamples("pod web", "nodes", "pods -l app=web")
            .with(Flags.FILES)
            .with(SHOW_EVENTS, Flags.SELECTOR, Flags.ALL_NAMESPACES, Flags.CHUNK_SIZE);

    private record ClientLookup(Client client, long now, Work work) implements Lookup {
        @Override
        public JsonObject get(Kind<?> kind, ObjectKey key) {
            return client.get(kind, key);
        }

        @Override
        public List<JsonObject> list(Kind<?> kind, String namespace, String labelSelector, String fieldSelector) {
            List<JsonObject> found = client.list(kind, namespace, labelSelector, fieldSelector);
            found.forEach(object -> Trees.charge(work, object, 30, 1));
            return found;
        }
    }

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        if (invocation.operands().isEmpty() && !Manifests.areGiven(invocation)) {
            throw new BadInputException(
                    "You must specify the type of resource to describe. Use \"kubectl api-resources\" for a complete list of supported resources.\n");
        }
        Selection selection = Selection.listing(invocation, invocation.operands());
        List<Item> objects = invocation.stages().once(() -> byPrefix(invocation, selection));
        if (objects.isEmpty()) {
            objects = selection.fetch();
        }
        Lookup lookup =
                new ClientLookup(invocation.client(), invocation.context().now(), invocation.context());
        invocation.stages().collect(objects, (object, shown) -> {
            invocation
                    .context()
                    .stdout()
                    .print((shown.isEmpty() ? "" : "\n\n")
                            + Describers.describe(object.json(), lookup, invocation.isOn(SHOW_EVENTS)));
            shown.add(JsonBoolean.TRUE);
        });
        if (objects.isEmpty() && invocation.errors().isEmpty()) {
            selection.remarkOnNothing();
        }
        return invocation.done();
    }

    /** With "TYPE NAME" and no object of that name, those whose names begin so. */
    private static List<Item> byPrefix(Invocation invocation, Selection selection) {
        if (!selection.isSingle() || invocation.operands().size() != 2) {
            return List.of();
        }
        Item item = selection.named().get(0);
        return invocation
                .client()
                .find(item.path())
                .map(List::of)
                .orElseGet(() -> invocation.client().list(item.type(), item.namespace(), "", "").stream()
                        .filter(object -> new Resource(object).name().startsWith(item.name()))
                        .toList())
                .stream()
                .map(item::with)
                .toList();
    }
}
