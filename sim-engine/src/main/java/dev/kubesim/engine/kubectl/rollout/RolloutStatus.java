package dev.kubesim.engine.kubectl.rollout;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Feed;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** {@code kubectl rollout status}. */
public final class RolloutStatus implements Verb {
    private static final Flag WATCH =
            Flag.bool("watch,w", "Keep reporting until the rollout is done.").byDefault("true");
    private static final Flag REVISION =
            Flag.number("revision", 0, "Fail if another revision than this one is rolling out.");

    private static final CommandUsage USAGE = Rollouts.usage("status", "Follow a rollout until it is done")
            .withExamples("deployment/web", "statefulset db --timeout=2m")
            .with(WATCH, REVISION, Flags.TIMEOUT);

    /** A watch for each workload still to report on. Each begins with the workload as it then is. */
    @Stored("kubectl-rollout-status")
    record Following(List<Feed> feeds, boolean failed) {}

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        Following phase = invocation.state(Following.class).orElseGet(() -> start(invocation));
        List<Feed> feeds = new ArrayList<>(phase.feeds());
        while (!feeds.isEmpty()) {
            Feed.Batch batch = feeds.get(0).read(invocation);
            if (!report(invocation, batch.events())) {
                feeds.set(0, batch.next());
                return batch.await(invocation, invocation.deadline(Flags.TIMEOUT), new Following(feeds, phase.failed()))
                        .orElseThrow(() -> new BadInputException("timed out waiting for the condition"));
            }
            feeds.remove(0);
        }
        return Step.exit(phase.failed() ? 1 : 0);
    }

    private static Following start(Invocation invocation) {
        List<Feed> feeds = new ArrayList<>();
        invocation.forEach(Rollouts.fetch(invocation), item -> {
            if (!Rollouts.KINDS.contains(item.type())) {
                throw new BadInputException("no status viewer has been implemented for " + item.groupKind());
            }
            feeds.add(Feed.of(
                    invocation.client().listing(item.type(), item.namespace(), "", "metadata.name=" + item.name()),
                    item.type().resource()));
        });
        return new Following(feeds, !invocation.errors().isEmpty());
    }

    /** Prints a line for each change, and tells whether there is nothing more to wait for. */
    private static boolean report(Invocation invocation, List<JsonObject> events) {
        for (JsonObject event : events) {
            if (event.string("type").equals("DELETED")) {
                throw new BadInputException("object has been deleted");
            }
            Progress progress = Progress.of(new Resource(event.object("object")), invocation.number(REVISION));
            invocation.println(progress.message());
            if (progress.done() || !invocation.isOn(WATCH)) {
                return true;
            }
        }
        return false;
    }
}
