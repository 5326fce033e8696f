package dev.kubesim.engine.program.helm.verb;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.program.helm.repository.ChartRepositories;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

final class HelmRepoUpdate implements HelmVerb {
    private static final CommandUsage USAGE = CommandUsage.of(
                    "update,up", "[REPO1 [REPO2 ...]]", "Fetch repositories' indexes again")
            .with(HelmRepoAdd.TIMEOUT);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Operands operands() {
        return Operands.ANY;
    }

    @Override
    public void run(HelmCall call) {
        ChartRepositories repositories = new ChartRepositories(call);
        List<ChartRepositories.Repository> all = HelmFailure.explaining(
                "failed loading file: " + call.settings().repositoryConfig(), () -> repositories.all("repositories"));
        if (all.isEmpty()) {
            throw new BadInputException("no repositories found. You must add one before updating");
        }
        for (String name : call.operands()) {
            if (all.stream().noneMatch(repository -> repository.name().equals(name))) {
                throw new BadInputException("no repositories found matching '" + name + "'.  Nothing will be updated");
            }
        }
        call.println(ChartRepositories.UPDATING);
        List<String> failed = repositories.refreshAll(
                "refresh",
                all.stream()
                        .filter(repository ->
                                call.operands().isEmpty() || call.operands().contains(repository.name()))
                        .toList(),
                call::println);
        if (!failed.isEmpty()) {
            throw new BadInputException(
                    "failed to update the following repositories: [" + String.join(" ", failed) + "]");
        }
        call.println(ChartRepositories.UPDATED);
    }
}
