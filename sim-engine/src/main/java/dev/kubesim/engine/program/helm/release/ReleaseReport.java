package dev.kubesim.engine.program.helm.release;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.program.chart.ChartMetadata;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmOutput;
import dev.kubesim.engine.program.helm.run.HelmTimes;
import dev.kubesim.engine.program.helm.run.ProcessChartHost;
import java.util.List;
import java.util.stream.Collectors;

/** A release as install, upgrade, status, test and {@code get all} show it. */
public final class ReleaseReport {
    private static final int RED = 31;
    private static final int GREEN = 32;
    private static final int YELLOW = 33;
    private static final int CYAN = 36;

    private final HelmCall call;
    private final HelmRelease release;

    public ReleaseReport(HelmCall call, HelmRelease release) {
        this.call = call;
        this.release = release;
    }

    public static void printOutcome(HelmCall call, HelmRelease release) {
        ReleaseReport report = new ReleaseReport(call, release);
        HelmOutput.print(
                call,
                release.json(),
                HelmRelease.ORDER,
                () -> report.head(false)
                        + report.body(call.settings().isDebugging(), release.config())
                        + (call.isOn(ReleaseFlags.HIDE_NOTES) ? "" : report.notes()));
    }

    public String ofStatus(String resources) {
        return head(false) + (resources.isEmpty() ? "" : "RESOURCES:\n" + resources + "\n") + body(false) + notes();
    }

    public String ofEverything() {
        return head(true) + body(true) + notes();
    }

    String ofTests() {
        return head(false) + body(call.settings().isDebugging());
    }

    public String paintedNamespace() {
        return call.settings().painted(release.namespace(), CYAN);
    }

    public String paintedStatus() {
        String status = release.status();
        if (status.startsWith(HelmRelease.PENDING) || release.is(HelmRelease.UNINSTALLING)) {
            return call.settings().painted(status, YELLOW);
        }
        return release.is(HelmRelease.DEPLOYED) || release.is(HelmRelease.FAILED)
                ? call.settings().painted(status, release.is(HelmRelease.FAILED) ? RED : GREEN)
                : status;
    }

    private String head(boolean namesChart) {
        ChartMetadata chart = release.chartMetadata();
        return "NAME: " + release.name() + "\nLAST DEPLOYED: " + HelmTimes.ansic(release.lastDeployed())
                + "\nNAMESPACE: " + paintedNamespace() + "\nSTATUS: " + paintedStatus() + "\nREVISION: "
                + release.revision()
                + (namesChart
                        ? "\nCHART: " + chart.name() + "\nVERSION: " + chart.version() + "\nAPP_VERSION: "
                                + chart.appVersion()
                        : "")
                + "\nDESCRIPTION: " + release.description() + "\n";
    }

    private String body(boolean isFull) {
        return body(isFull, release.userValues());
    }

    private String body(boolean isFull, Json userValues) {
        StringBuilder text = new StringBuilder(tests());
        if (isFull) {
            text.append("USER-SUPPLIED VALUES:\n")
                    .append(YamlText.write(userValues, call.context()))
                    .append("\nCOMPUTED VALUES:\n")
                    .append(YamlText.write(release.computedValues(new ProcessChartHost(call)), call.context()))
                    .append('\n');
        }
        if (isFull || release.description().equalsIgnoreCase(HelmRelease.DRY_RUN_COMPLETE)) {
            text.append("HOOKS:\n");
            release.hooks().forEach(hook -> text.append(hook.text()));
            text.append("MANIFEST:\n").append(release.manifest()).append('\n');
        }
        return text.toString();
    }

    private String tests() {
        List<ReleaseHook> tests = release.hooks().stream()
                .filter(hook -> hook.runsAt(ReleaseHook.TEST))
                .toList();
        return tests.isEmpty()
                ? "TEST SUITE: None\n"
                : tests.stream()
                        .filter(test -> !test.startedAt().isEmpty())
                        .map(test -> "TEST SUITE:     " + test.name() + "\nLast Started:   "
                                + HelmTimes.ansic(test.startedAt()) + "\nLast Completed: "
                                + HelmTimes.ansic(test.completedAt()) + "\nPhase:          " + test.phase() + "\n")
                        .collect(Collectors.joining());
    }

    private String notes() {
        return release.notes().isEmpty() ? "" : "NOTES:\n" + release.notes().strip() + "\n";
    }
}
