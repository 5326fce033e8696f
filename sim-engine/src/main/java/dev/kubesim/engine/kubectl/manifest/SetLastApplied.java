package dev.kubesim.engine.kubectl.manifest;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Manifests;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.command.Writes;
import dev.kubesim.engine.kubectl.printers.ObjectPrinter;
import dev.kubesim.engine.model.WellKnown;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;

/** {@code kubectl apply set-last-applied}. */
final class SetLastApplied implements Verb {
    private static final Flag CREATE_ANNOTATION =
            Flag.bool("create-annotation", "Add the annotation to an object that was never applied.");

    private static final CommandUsage USAGE = CommandUsage.of(
                    "set-last-applied", "-f FILE", "Note a manifest as the last one applied, without applying it")
            .withExamples("-f web.yaml --create-annotation")
            .with(ObjectPrinter.FLAGS)
            .with(CREATE_ANNOTATION, Flags.FILENAME, Flags.DRY_RUN);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        invocation.requireNoOperands();
        invocation.stages().forEach(Manifests.read(invocation), manifest -> {
            Item live = manifest.with(invocation.client().get(manifest.type(), manifest.key()));
            if (!live.annotations().has(WellKnown.LAST_APPLIED) && !invocation.isOn(CREATE_ANNOTATION)) {
                throw new BadInputException("no last-applied-configuration annotation found on resource: " + live.name()
                        + ", to create the annotation, run the command with --create-annotation");
            }
            invocation.report(
                    invocation
                            .writes()
                            .change(
                                    live,
                                    Writes.annotated(live.json(), WellKnown.LAST_APPLIED, manifest.json() + "\n")),
                    "configured");
        });
        return invocation.done();
    }
}
