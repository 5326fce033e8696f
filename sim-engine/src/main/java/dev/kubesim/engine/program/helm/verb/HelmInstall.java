package dev.kubesim.engine.program.helm.verb;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.program.helm.kube.HelmClient;
import dev.kubesim.engine.program.helm.release.HelmRelease;
import dev.kubesim.engine.program.helm.release.ReleaseFlags;
import dev.kubesim.engine.program.helm.release.ReleaseInstall;
import dev.kubesim.engine.program.helm.release.ReleaseReport;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.program.helm.run.HelmOutput;

final class HelmInstall implements HelmVerb {
    private static final CommandUsage USAGE = CommandUsage.of(
                    "install", "[NAME] [CHART]", "Install a chart as a new release")
            .withExamples("web kubesim/nginx --set replicaCount=2", "web ./chart -f values.yaml --wait")
            .with(ChartOrder.FLAGS)
            .with(ChartOrder.FLAGS_OF_A_NEW_RELEASE)
            .with(ReleaseFlags.DRY_RUN, ReleaseFlags.HIDE_SECRET, HelmOutput.FLAG);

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
        ReleaseFlags.Rehearsal rehearsal = ReleaseFlags.rehearsal(call, false);
        ReleaseReport.printOutcome(
                call,
                HelmFailure.explaining(
                        "INSTALLATION FAILED",
                        () -> install(new HelmClient(call), rehearsal, call.isOn(ReleaseFlags.REPLACE))));
    }

    static HelmRelease install(HelmClient cluster, ReleaseFlags.Rehearsal rehearsal, boolean replaces) {
        String name = ChartOrder.releaseName(cluster.call(), "");
        ChartOrder order = ChartOrder.read(cluster.call(), true);
        return new ReleaseInstall(cluster, new ReleaseInstall.Order(name, rehearsal, replaces))
                .run(order.chart(), order.values());
    }
}
