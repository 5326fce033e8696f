package dev.kubesim.engine.kubectl.manifest;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Failure;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.client.Target;
import dev.kubesim.engine.kubectl.command.Deletion;
import dev.kubesim.engine.kubectl.command.DryRun;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Manifests;
import dev.kubesim.engine.kubectl.command.RawRequest;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.command.Writes;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Optional;

/** {@code kubectl replace}. */
public final class Replace implements Verb {
    private static final Flag FORCE = Flag.bool("force", "Delete the object and create it anew.");
    private static final Flag RAW = Flag.text("raw", "PUT the file to this path.");

    private static final CommandUsage USAGE = CommandUsage.of(
                    "replace", "-f FILE", "Replace objects with their manifests")
            .withExamples("-f web.yaml", "--force -f pod.yaml")
            .with(Flags.FILES)
            .with(Flags.writing("kubectl-replace"))
            .with(Deletion.FLAGS)
            .with(FORCE, RAW, Deletion.WAIT, Flags.VALIDATE, Flags.SAVE_CONFIG, Flags.SUBRESOURCE, Flags.RECORD);

    @Override
    public List<Class<?>> states() {
        return List.of(Recreation.class);
    }

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        Optional<Recreation> resumed = invocation.state(Recreation.class);
        if (resumed.isPresent()) {
            return resumed.get().proceed(invocation, "replaced");
        } else if (invocation.has(RAW)) {
            return RawRequest.run(invocation, "PUT", invocation.text(RAW));
        } else if (!invocation.isOn(FORCE)
                && (invocation.has(Deletion.GRACE_PERIOD) || invocation.has(Flags.TIMEOUT))) {
            throw new BadInputException(
                    (invocation.has(Flags.TIMEOUT) ? "--timeout" : "--grace-period") + " must have --force specified");
        } else if (invocation.isOn(FORCE) && invocation.dryRun() != DryRun.NONE) {
            throw new BadInputException("--dry-run can not be used when --force is set");
        }
        List<Item> manifests = invocation.stages().items(Manifests.read(invocation), (item, prepared) -> {
            JsonObject recorded = invocation.writes().recorded(item.json());
            prepared.accept(
                    item.with(invocation.isOn(Flags.SAVE_CONFIG) ? Writes.withLastApplied(recorded) : recorded));
        });
        invocation.requireNoOperands();
        if (manifests.isEmpty() && invocation.errors().isEmpty()) {
            throw new BadInputException("no objects passed to replace");
        } else if (invocation.isOn(FORCE)) {
            return invocation.errors().isEmpty() ? recreate(invocation, manifests) : invocation.done();
        }
        invocation.stages().forEach(manifests, manifest -> {
            try {
                invocation.report(invocation.writes().replace(withVersion(invocation, manifest)), "replaced");
            } catch (ApiException e) {
                throw Failure.during("replacing", manifest.source(), e);
            }
        });
        return invocation.done();
    }

    /** A manifest that names no version replaces whichever is there. */
    private static Item withVersion(Invocation invocation, Item manifest) {
        if (!manifest.resourceVersion().isEmpty() || invocation.writes().staysLocal()) {
            return manifest;
        }
        String version = invocation
                .client()
                .find(manifest.path())
                .map(live -> new Resource(live).resourceVersion())
                .orElse("");
        return manifest.with(
                manifest.json().with("metadata", manifest.metadata().withUnlessEmpty("resourceVersion", version)));
    }

    private static Step recreate(Invocation invocation, List<Item> manifests) {
        JsonObject options = Deletion.options(invocation, invocation.number(Deletion.GRACE_PERIOD));
        List<Json> going = invocation.stages().run(manifests, (manifest, results) -> {
            if (invocation.client().find(manifest.path()).isPresent()) {
                results.add(Deletion.delete(invocation, manifest, options).toJson());
                invocation.println(Deletion.message(invocation, manifest, "deleted"));
            }
        });
        return new Recreation(
                        going.stream().map(Target::fromJson).toList(),
                        manifests.stream().map(Item::json).toList(),
                        false)
                .proceed(invocation, "replaced");
    }
}
