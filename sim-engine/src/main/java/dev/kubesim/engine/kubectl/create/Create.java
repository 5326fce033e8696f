package dev.kubesim.engine.kubectl.create;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Failure;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Manifests;
import dev.kubesim.engine.kubectl.command.RawRequest;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.command.VerbGroup;
import dev.kubesim.engine.kubectl.command.Writes;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

/** {@code kubectl create}: from files, or through one of its generators. */
public final class Create implements Verb {
    private static final Flag RAW = Flag.text("raw", "POST the file to this path.");

    private static final CommandUsage USAGE = CommandUsage.of(
                    "create", "(-f FILE | SUBCOMMAND)", "Create objects from manifests, or from flags")
            .withExamples("-f web.yaml", "deployment web --image=nginx:1.27 --dry-run=client -o yaml")
            .with(Flags.FILES)
            .with(Generator.FLAGS)
            .with(
                    RAW,
                    Flags.SELECTOR,
                    Flags.RECORD,
                    Flag.lacking("edit", "edit the file first, with vi"),
                    Flag.lacking("windows-line-endings", "it belongs to --edit"));

    private static final List<Verb> GENERATORS = List.of(
            CreateRole.CLUSTER_WIDE,
            CreateBinding.CLUSTER_WIDE,
            new CreateConfigMap(),
            new CreateCronJob(),
            new CreateDeployment(),
            new CreateIngress(),
            new CreateJob(),
            new CreateNamespace(),
            new CreateDisruptionBudget(),
            new CreatePriorityClass(),
            new CreateQuota(),
            CreateRole.NAMESPACED,
            CreateBinding.NAMESPACED,
            VerbGroup.of(
                    "secret",
                    "Create a Secret",
                    new CreateRegistrySecret(),
                    new CreateGenericSecret(),
                    new CreateTlsSecret()),
            CreateService.GROUP,
            new CreateServiceAccount(),
            new CreateToken());

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public List<Verb> subcommands() {
        return GENERATORS;
    }

    @Override
    public Step run(Invocation invocation) {
        invocation.requireNoOperands();
        if (invocation.has(RAW)) {
            return RawRequest.run(invocation, "POST", invocation.text(RAW));
        }
        List<Item> manifests = Manifests.read(invocation);
        if (manifests.isEmpty() && invocation.errors().isEmpty()) {
            throw new BadInputException("no objects passed to create");
        }
        invocation.stages().forEach(manifests, manifest -> {
            JsonObject object = invocation.writes().recorded(manifest.json());
            try {
                invocation.report(
                        invocation
                                .writes()
                                .create(manifest.with(
                                        invocation.isOn(Flags.SAVE_CONFIG) ? Writes.withLastApplied(object) : object)),
                        "created");
            } catch (ApiException e) {
                throw Failure.during("creating", manifest.source(), e);
            }
        });
        return invocation.done();
    }
}
