package dev.kubesim.engine.kubectl.change;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.PodSpecs;
import dev.kubesim.engine.kubectl.command.Selection;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.List;
import java.util.Map;

/** {@code kubectl set image}. */
public final class SetImage implements Verb {
    private static final CommandUsage USAGE = Setting.usage(
                    "image", "CONTAINER=IMAGE...", "Change the image of containers")
            .withExamples("deployment/web nginx=nginx:1.28", "daemonset agent '*=agent:2'");

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        Assignments assignments = Assignments.of(invocation.operands(), "image");
        assignments.requireResources(invocation);
        Selection selection = Selection.of(invocation, assignments.resources());
        Map<String, String> images = assignments.values();
        if (!assignments.removals().isEmpty()) {
            throw new BadInputException(
                    "invalid image format: " + assignments.removals().get(0) + "-");
        } else if (images.isEmpty()) {
            throw new BadInputException("at least one image update is required");
        } else if (images.size() > 1 && images.containsKey("*")) {
            throw new BadInputException(
                    "all containers are already specified by *, but saw more than one container_name=container_image pairs");
        }
        invocation.stages().forEach(selection.fetch(), item -> {
            List<String> names = Setting.allContainers(PodSpecs.of(item)).stream()
                    .map(container -> container.string("name"))
                    .toList();
            images.keySet().stream()
                    .filter(name -> !name.equals("*") && !names.contains(name))
                    .forEach(name -> invocation.defer(
                            new BadInputException("error: unable to find container named " + GoStrings.quote(name))));
            JsonObject changed = Setting.updateContainers(
                    item,
                    container -> container.with(
                            "image",
                            images.getOrDefault(
                                    container.string("name"), images.getOrDefault("*", container.string("image")))));
            Setting.submit(
                    invocation, item, changed, "image updated", "failed to patch image update to pod template: ");
        });
        return invocation.done();
    }
}
