package dev.kubesim.engine.program.helm.verb;

import static dev.kubesim.engine.text.GoStrings.quote;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.program.helm.kube.HelmClient;
import dev.kubesim.engine.program.helm.release.HelmRelease;
import dev.kubesim.engine.program.helm.release.ReleaseFlags;
import dev.kubesim.engine.program.helm.release.ReleaseReport;
import dev.kubesim.engine.program.helm.release.ReleaseStore;
import dev.kubesim.engine.program.helm.release.ReleaseUpgrade;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.program.helm.run.HelmOutput;
import java.util.Optional;

final class HelmUpgrade implements HelmVerb {
    private static final Flag INSTALL = Flag.bool("install,i", "Install it if there is no such release.");
    private static final CommandUsage USAGE = CommandUsage.of(
                    "upgrade", "[RELEASE] [CHART]", "Give a release another chart or other values")
            .withExamples(
                    "web kubesim/nginx --version 2.0.0 --reuse-values", "--install web ./chart --rollback-on-failure")
            .with(ChartOrder.FLAGS)
            .with(ReleaseUpgrade.FLAGS)
            .with(
                    INSTALL,
                    ReleaseFlags.SERVER_SIDE_AGAIN,
                    ReleaseFlags.CLEANUP,
                    ReleaseFlags.HISTORY_MAX,
                    ReleaseFlags.DRY_RUN,
                    ReleaseFlags.HIDE_SECRET,
                    HelmOutput.FLAG);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Operands operands() {
        return Operands.exactly(2);
    }

    @Override
    public void run(HelmCall call) {
        ReleaseFlags.Rehearsal rehearsal = ReleaseFlags.rehearsal(call, false);
        HelmClient cluster = new HelmClient(call);
        String name = call.operand(0);
        if (call.isOn(INSTALL)) {
            Optional<HelmRelease> last = call.steps().within("existing", () -> {
                cluster.requireReachable();
                HelmRelease.requireValidName(name, "release name is invalid");
                return new ReleaseStore(cluster).last("last", name);
            });
            if (last.filter(release -> !release.is(HelmRelease.UNINSTALLED)).isEmpty()) {
                announce(call, "does not exist. Installing it now.");
                ReleaseReport.printOutcome(call, HelmInstall.install(cluster, rehearsal, last.isPresent()));
                return;
            }
        }
        ChartOrder order = ChartOrder.read(call, false);
        HelmRelease release = HelmFailure.explaining(
                "UPGRADE FAILED",
                () -> new ReleaseUpgrade(cluster, name, rehearsal).run(order.chart(), order.values()));
        announce(call, "has been upgraded. Happy Helming!");
        ReleaseReport.printOutcome(call, release);
    }

    private static void announce(HelmCall call, String news) {
        if (HelmOutput.of(call) == HelmOutput.TABLE) {
            call.println("Release " + quote(call.operand(0)) + " " + news);
        }
    }
}
