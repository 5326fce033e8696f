package dev.kubesim.engine.kubectl.inspect;

import com.google.common.base.Ascii;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.client.Target;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Selection;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.printers.ObjectPrinter;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Durations;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** {@code kubectl wait}. */
public final class WaitFor implements Verb {
    private static final Flag FOR =
            Flag.text("for", "create, delete, condition=NAME[=VALUE] or jsonpath='{PATH}'[=VALUE].");

    private static final CommandUsage USAGE = CommandUsage.of(
                    "wait",
                    "(TYPE (NAME... | -l SELECTOR | --all) | TYPE/NAME... | -f FILE) --for=CONDITION",
                    "Wait until objects meet a condition")
            .withExamples(
                    "--for=condition=Ready pod/web --timeout=60s",
                    "--for=jsonpath='{.status.phase}'=Running pod/web",
                    "--for=delete pod/web")
            .with(ObjectPrinter.FLAGS)
            .with(
                    FOR,
                    Flags.FILENAME,
                    Flags.RECURSIVE.byDefault("true"),
                    Flags.SELECTOR,
                    Flags.FIELD_SELECTOR,
                    Flags.ALL,
                    Flags.ALL_NAMESPACES,
                    Flags.TIMEOUT.byDefault("30s"),
                    Flag.lacking("local", "a file does not change by waiting"));

    /** The objects that have yet to meet the condition. With none, it waits for a selector to find some. */
    @Stored("kubectl-wait")
    record Waiting(List<Target> targets, boolean failed) {}

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        String goal = Ascii.toLowerCase(invocation.text(FOR));
        Predicate<JsonObject> condition = goal.equals("create") || goal.equals("delete")
                ? _object -> true
                : WaitCondition.parse(invocation.text(FOR), invocation.context());
        Waiting phase = invocation
                .state(Waiting.class)
                .filter(saved -> !saved.targets().isEmpty())
                .orElse(null);
        if (phase == null) {
            Selection selection = Selection.of(invocation, invocation.operands());
            boolean mayBeAbsent = goal.equals("create") || goal.equals("delete");
            List<Item> items = mayBeAbsent
                    ? Stream.concat(selection.named().stream(), selection.fetchListed().stream())
                            .toList()
                    : selection.fetch();
            if (items.isEmpty() && invocation.errors().isEmpty() && !goal.equals("delete")) {
                if (!mayBeAbsent) {
                    throw new BadInputException("no matching resources found");
                }
                return await(
                                invocation,
                                selection.listed().stream()
                                        .map(type -> type.kind().resource())
                                        .toList(),
                                new Waiting(List.of(), false))
                        .orElseThrow(() -> new BadInputException("timed out waiting for the condition"));
            }
            phase = new Waiting(
                    goal.equals("delete")
                            ? existing(invocation, items)
                            : items.stream().map(Target::of).toList(),
                    !invocation.errors().isEmpty());
        }
        return check(invocation, goal, condition, phase);
    }

    private static List<Target> existing(Invocation invocation, List<Item> items) {
        return invocation
                .stages()
                .run(
                        items,
                        (item, results) -> invocation
                                .client()
                                .find(item.path())
                                .ifPresent(found ->
                                        results.add(Target.of(item.with(found)).toJson())))
                .stream()
                .map(Target::fromJson)
                .toList();
    }

    /** One at a time and in order, so that a wake costs one request. */
    private static Step check(Invocation invocation, String goal, Predicate<JsonObject> condition, Waiting phase) {
        boolean isOver = false;
        for (int index = 0; index < phase.targets().size(); index++) {
            if (index > 0 && !isOver && invocation.stages().mustPause()) {
                return Step.proceed(new Waiting(
                        List.copyOf(
                                phase.targets().subList(index, phase.targets().size())),
                        phase.failed() || !invocation.errors().isEmpty()));
            }
            Target target = phase.targets().get(index);
            if (!isOver && isMet(invocation, goal, condition, target)) {
                report(invocation, target);
                continue;
            }
            if (invocation.context().now() < deadlineOf(invocation)) {
                List<Target> rest = index == 0
                        ? phase.targets()
                        : List.copyOf(
                                phase.targets().subList(index, phase.targets().size()));
                return await(invocation, List.of(target.topic()), new Waiting(rest, phase.failed()))
                        .orElseThrow();
            }
            // One deadline covers all the objects, so those that are left time out unseen.
            isOver = invocation.arguments().millis(Flags.TIMEOUT) != 0;
            invocation.defer(new BadInputException(
                    invocation.arguments().millis(Flags.TIMEOUT) == 0
                            ? "condition not met for " + target.reference()
                            : "timed out waiting for the condition"
                                    + (goal.equals("create") ? "" : " on " + target.reference())));
        }
        return phase.failed() ? Step.exit(1) : invocation.done();
    }

    private static boolean isMet(Invocation invocation, String goal, Predicate<JsonObject> condition, Target target) {
        return goal.equals("delete")
                ? target.isGone(invocation.client())
                : invocation.client().find(target.path()).filter(condition).isPresent();
    }

    private static void report(Invocation invocation, Target target) {
        Optional<JsonObject> object =
                invocation.printer().showsObjects() ? invocation.client().find(target.path()) : Optional.empty();
        object.ifPresentOrElse(
                found -> invocation.report(found, ""),
                () -> invocation.println(
                        target.name() + (invocation.has(ObjectPrinter.OUTPUT) ? "" : " condition met")));
    }

    /** A timeout of zero looks once, and a negative one waits a week. */
    private static long deadlineOf(Invocation invocation) {
        long timeout = invocation.arguments().millis(Flags.TIMEOUT);
        return invocation.context().startMillis() + (timeout < 0 ? Durations.parse("168h") : timeout);
    }

    /** Empty if the time is up. */
    private static Optional<Step> await(Invocation invocation, List<String> topics, Waiting phase) {
        long deadline = deadlineOf(invocation);
        return invocation.context().now() >= deadline
                ? Optional.empty()
                : Optional.of(Step.await(Wait.topics(topics).or(Wait.until(deadline)), phase));
    }
}
