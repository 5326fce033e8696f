package dev.kubesim.engine.kubectl.change;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.PodSpecs;
import dev.kubesim.engine.kubectl.command.ResourceAmounts;
import dev.kubesim.engine.kubectl.command.Selection;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;

/** {@code kubectl set resources}. */
public final class SetResources implements Verb {
    private static final Flag REQUESTS = Flag.text("requests", "What each container asks for: cpu=100m,memory=64Mi.");
    private static final Flag LIMITS = Flag.text("limits", "The most that each may use: cpu=1,memory=128Mi.");

    private static final CommandUsage USAGE = Setting.usage(
                    "resources",
                    "[--requests=AMOUNTS] [--limits=AMOUNTS]",
                    "Change the requests and limits of containers")
            .withExamples("deployment web --requests=cpu=100m --limits=memory=128Mi")
            .with(REQUESTS, LIMITS, Setting.CONTAINERS);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        JsonObject requests = ResourceAmounts.parse(invocation.text(REQUESTS));
        JsonObject limits = ResourceAmounts.parse(invocation.text(LIMITS));
        if (requests.isEmpty() && limits.isEmpty()) {
            throw new BadInputException(
                    "you must specify an update to requests or limits (in the form of --requests/--limits)");
        }
        invocation
                .stages()
                .forEach(Selection.of(invocation, invocation.operands()).fetch(), item -> {
                    if (Setting.allContainers(PodSpecs.of(item)).stream()
                            .noneMatch(container -> Setting.isChosen(invocation, container))) {
                        throw new BadInputException(
                                "error: unable to find container named " + invocation.text(Setting.CONTAINERS));
                    }
                    JsonObject changed = Setting.updateContainers(
                            item,
                            container -> !Setting.isChosen(invocation, container)
                                    ? container
                                    : container.update(
                                            "resources",
                                            resources -> resources
                                                    .withUnlessEmpty(
                                                            "requests",
                                                            resources
                                                                    .object("requests")
                                                                    .withAll(requests))
                                                    .withUnlessEmpty(
                                                            "limits",
                                                            resources
                                                                    .object("limits")
                                                                    .withAll(limits))));
                    Setting.submit(
                            invocation,
                            item,
                            changed,
                            "resource requirements updated",
                            "failed to patch resources update to pod template ");
                });
        return invocation.done();
    }
}
