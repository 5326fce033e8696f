package dev.kubesim.engine.kubectl.change;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Failure;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.client.PatchType;
import dev.kubesim.engine.kubectl.client.Target;
import dev.kubesim.engine.kubectl.command.Deletion;
import dev.kubesim.engine.kubectl.command.DryRun;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Selection;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.printers.ObjectPrinter;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

/** {@code kubectl scale}. */
public final class Scale implements Verb {
    private static final Flag REPLICAS =
            Flag.number("replicas", 0, "How many Pods there should be.").required();
    private static final Flag CURRENT_REPLICAS =
            Flag.number("current-replicas", -1, "Go ahead only if there are this many now.");

    private static final CommandUsage USAGE = CommandUsage.of(
                    "scale",
                    "(TYPE NAME | TYPE/NAME... | -f FILE) --replicas=COUNT",
                    "Set how many Pods a workload runs")
            .withExamples("deployment web --replicas=5", "statefulset/db --current-replicas=3 --replicas=1")
            .with(Flags.FILES)
            .with(ObjectPrinter.FLAGS)
            .with(
                    REPLICAS,
                    CURRENT_REPLICAS,
                    Flags.SELECTOR,
                    Flags.ALL,
                    Flags.RESOURCE_VERSION,
                    Flags.TIMEOUT,
                    Flags.DRY_RUN,
                    Flags.RECORD);

    /** With --timeout, it waits for these to have their new size. */
    @Stored("kubectl-scale")
    record Resizing(List<Target> targets) {}

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        List<Target> targets =
                invocation.state(Resizing.class).map(Resizing::targets).orElseGet(() -> scaleAll(invocation));
        for (Target target : targets) {
            JsonObject scale = invocation.client().send(invocation.client().request("GET", target.path() + "/scale"));
            if (scale.object("status").integer("replicas")
                    != scale.object("spec").integer("replicas")) {
                return Deletion.await(invocation, target, new Resizing(targets));
            }
        }
        return invocation.done();
    }

    private static List<Target> scaleAll(Invocation invocation) {
        if (invocation.number(REPLICAS) < 0) {
            throw new BadInputException(
                    "The --replicas=COUNT flag is required, and COUNT must be greater than or equal to 0");
        }
        List<Item> items = Selection.of(invocation, invocation.operands()).fetch();
        if (items.isEmpty()) {
            List<String> causes =
                    invocation.takeErrors().stream().map(Throwable::getMessage).toList();
            throw new BadInputException(
                    "no objects passed to scale" + (causes.isEmpty() ? "" : " " + Failure.joined(causes)));
        } else if (items.size() > 1 && invocation.has(Flags.RESOURCE_VERSION)) {
            throw new BadInputException("cannot use --resource-version with multiple resources");
        }
        invocation.stages().run(items, (item, results) -> {
            checkPreconditions(invocation, item);
            if (invocation.dryRun() != DryRun.CLIENT) {
                JsonObject patch = JsonObject.of("spec", JsonObject.of("replicas", invocation.number(REPLICAS)));
                invocation
                        .client()
                        .send(invocation
                                .writes()
                                .request("PATCH", item.path("scale"))
                                .withHeader("content-type", PatchType.MERGE.contentType())
                                .withBody(patch));
            }
            invocation.report(
                    invocation.isOn(Flags.RECORD) ? invocation.writes().change(item, item.json()) : item.json(),
                    "scaled");
        });
        boolean waits = invocation.has(Flags.TIMEOUT)
                && invocation.dryRun() == DryRun.NONE
                && invocation.errors().isEmpty();
        return waits ? items.stream().map(Target::of).toList() : List.of();
    }

    private static void checkPreconditions(Invocation invocation, Item item) {
        long expected = invocation.number(CURRENT_REPLICAS);
        String version = invocation.text(Flags.RESOURCE_VERSION);
        if (expected >= 0) {
            int actual = invocation
                    .client()
                    .send(invocation.client().request("GET", item.path("scale")))
                    .object("spec")
                    .integer("replicas");
            if (actual != expected) {
                throw new BadInputException("Expected replicas to be " + expected + ", was " + actual);
            }
        }
        if (!version.isEmpty() && !version.equals(item.resourceVersion())) {
            throw new BadInputException(
                    "Expected resource version to be " + version + ", was " + item.resourceVersion());
        }
    }
}
