package dev.kubesim.engine.program.helm.verb;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.program.helm.run.HelmCall;

final class HelmDependencyBuild implements HelmVerb {
    private static final CommandUsage USAGE = CommandUsage.of(
                    "build", "CHART", "Fetch the versions that Chart.lock names")
            .with(HelmDependencyUpdate.FLAGS);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Operands operands() {
        return HelmDependencyUpdate.FOLDER;
    }

    @Override
    public void run(HelmCall call) {
        HelmDependencyUpdate.dependencies(call).build();
    }
}
