package dev.kubesim.engine.program.helm.verb;

import static dev.kubesim.engine.text.GoStrings.quote;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.program.helm.repository.ChartRepositories;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;

final class HelmRepoRemove implements HelmVerb {
    private static final CommandUsage USAGE =
            CommandUsage.of("remove,rm", "[REPO1 [REPO2 ...]]", "Forget repositories");

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Operands operands() {
        return Operands.atLeast(1);
    }

    @Override
    public void run(HelmCall call) {
        ChartRepositories repositories = new ChartRepositories(call);
        if (repositories.readable("repositories").isEmpty()) {
            throw new BadInputException("no repositories configured");
        }
        call.steps().each("remove", call.operands(), name -> {
            List<ChartRepositories.Repository> all = new ArrayList<>(repositories.all("repositories"));
            if (!all.removeIf(repository -> repository.name().equals(name))) {
                throw new BadInputException("no repo named " + quote(name) + " found");
            }
            repositories.save("save", all);
            repositories.forget("forget", name);
            call.println(quote(name) + " has been removed from your repositories");
            return JsonNull.NULL;
        });
    }
}
