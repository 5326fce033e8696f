package dev.kubesim.engine.program.helm.verb;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.program.helm.kube.HelmClient;
import dev.kubesim.engine.program.helm.release.ReleaseFlags;
import dev.kubesim.engine.program.helm.release.ReleaseUninstall;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.text.BadInputException;

final class HelmUninstall implements HelmVerb {
    private static final CommandUsage USAGE = CommandUsage.of(
                    "uninstall,del,delete,un", "RELEASE_NAME [...]", "Delete a release and its objects")
            .with(ReleaseUninstall.FLAGS)
            .with(ReleaseFlags.NO_HOOKS, ReleaseFlags.TIMEOUT, ReleaseFlags.DESCRIPTION, ReleaseFlags.WAIT);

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
        String cascade = call.text(ReleaseUninstall.CASCADE);
        if (!ReleaseUninstall.PROPAGATIONS.containsKey(cascade)) {
            throw new BadInputException(
                    "invalid cascade value (" + cascade + "). Must be \"background\", \"foreground\", or \"orphan\"");
        }
        ReleaseUninstall uninstall = new ReleaseUninstall(new HelmClient(call));
        call.steps().each("uninstall", call.operands(), name -> {
            String kept = uninstall.run(name);
            if (!kept.isEmpty()) {
                call.println("These resources were kept due to the resource policy:\n" + kept);
            }
            call.println("release \"" + name + "\" uninstalled");
            return JsonNull.NULL;
        });
    }
}
