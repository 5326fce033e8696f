package dev.kubesim.engine.program.helm.verb;

import com.google.common.collect.Lists;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.program.helm.kube.HelmClient;
import dev.kubesim.engine.program.helm.release.HelmRelease;
import dev.kubesim.engine.program.helm.release.ReleaseStore;
import dev.kubesim.engine.program.helm.run.FieldOrder;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmOutput;
import dev.kubesim.engine.program.helm.run.HelmTimes;
import java.util.ArrayList;
import java.util.List;

final class HelmHistory implements HelmVerb {
    private static final Flag MAX = Flag.number("max", 256, "How many of the last revisions to show.");
    private static final CommandUsage USAGE = CommandUsage.of(
                    "history,hist", "RELEASE_NAME", "List a release's revisions")
            .with(MAX, HelmOutput.FLAG);
    private static final FieldOrder ORDER =
            FieldOrder.of("revision", "updated", "status", "chart", "app_version", "description");

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public void run(HelmCall call) {
        HelmClient cluster = new HelmClient(call);
        cluster.requireReachable();
        HelmRelease.requireValidName(call.operand(0), "release name is invalid");
        List<HelmRelease> revisions = Lists.reverse(new ReleaseStore(cluster)
                .history("history", call.operand(0)).stream()
                        .limit(Math.max(0, call.number(MAX)))
                        .toList());
        List<JsonObject> data = new ArrayList<>();
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("REVISION", "UPDATED", "STATUS", "CHART", "APP VERSION", "DESCRIPTION"));
        for (HelmRelease release : revisions) {
            data.add(JsonObject.of(
                    "revision", release.revision(),
                    "updated", release.lastDeployed(),
                    "status", release.status(),
                    "chart", release.chartName(),
                    "app_version", release.chartMetadata().appVersion(),
                    "description", release.description()));
            rows.add(List.of(
                    Integer.toString(release.revision()),
                    HelmTimes.ansic(release.lastDeployed()),
                    release.status(),
                    release.chartName(),
                    release.chartMetadata().appVersion(),
                    release.description()));
        }
        HelmOutput.print(call, Json.of(data), ORDER, () -> HelmOutput.table(rows, call.context()));
    }
}
