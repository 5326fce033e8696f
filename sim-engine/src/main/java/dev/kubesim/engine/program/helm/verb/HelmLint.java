package dev.kubesim.engine.program.helm.verb;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.program.chart.ChartCapabilities;
import dev.kubesim.engine.program.chart.ChartFile;
import dev.kubesim.engine.program.chart.ChartLint;
import dev.kubesim.engine.program.chart.ChartLoader;
import dev.kubesim.engine.program.chart.LintMessage;
import dev.kubesim.engine.program.chart.LintRequest;
import dev.kubesim.engine.program.chart.UserValues;
import dev.kubesim.engine.program.helm.release.ReleaseFlags;
import dev.kubesim.engine.program.helm.repository.ValueFlags;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.program.helm.run.HelmFiles;
import dev.kubesim.engine.program.helm.run.HelmSteps;
import dev.kubesim.engine.program.helm.run.ProcessChartHost;
import dev.kubesim.engine.program.helm.run.StepResult;
import dev.kubesim.engine.program.sprig.PathFunctions;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;

final class HelmLint implements HelmVerb {
    private static final Flag STRICT = Flag.bool("strict", "Fail on warnings too.");
    private static final Flag WITH_SUBCHARTS = Flag.bool("with-subcharts", "Examine the charts in charts/ too.");
    private static final Flag QUIET = Flag.bool("quiet", "Show only warnings and errors.");
    private static final CommandUsage USAGE = CommandUsage.of("lint", "PATH", "Examine charts for mistakes")
            .with(ValueFlags.ALL)
            .with(STRICT, WITH_SUBCHARTS, QUIET, HelmTemplate.KUBE_VERSION, ReleaseFlags.SKIP_SCHEMA);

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
        ChartCapabilities capabilities = HelmTemplate.capabilities(call);
        List<String> paths = call.steps().tree("paths", () -> paths(call)).asArray().items().stream()
                .map(Json::asText)
                .toList();
        UserValues values = ValueFlags.read(call);
        List<JsonObject> reports = JsonArray.copyOf(
                        call.steps().each("lint", paths, path -> report(call, path, values, capabilities)))
                .view(report -> report);
        reports.forEach(report -> call.print(report.string("text")));
        long failed = reports.stream().filter(report -> report.bool("failed")).count();
        String summary = paths.size() + " chart(s) linted, " + failed + " chart(s) failed";
        if (failed > 0) {
            throw new BadInputException(summary);
        } else if (!reports.isEmpty()) {
            call.println(summary);
        }
    }

    private static List<String> paths(HelmCall call) {
        List<String> paths = new ArrayList<>(call.operands());
        for (String chart : call.isOn(WITH_SUBCHARTS) ? call.operands() : List.<String>of()) {
            String folder = HelmFiles.join(chart, "charts");
            for (ChartFile file : call.files().readFolder(folder)) {
                String path = folder + "/" + file.name();
                if (isArchive(path) || PathFunctions.base(path).equals("Chart.yaml")) {
                    paths.add(isArchive(path) ? path : HelmFiles.parent(path));
                }
            }
        }
        return paths;
    }

    private static boolean isArchive(String path) {
        return path.endsWith(".tgz") || path.endsWith(".tar.gz");
    }

    /** JSON's null if there is nothing to say. */
    private static Json report(HelmCall call, String path, UserValues values, ChartCapabilities capabilities) {
        List<String> lines = new ArrayList<>();
        boolean hasFailed;
        try {
            List<ChartFile> files = call.steps()
                    .once("files", StepResult.Files.class, () -> new StepResult.Files(filesOf(call, path)))
                    .files();
            List<LintMessage> messages = lint(
                    call,
                    new LintRequest(
                            call.files().absolute(path),
                            files,
                            values,
                            call.settings().namespace(),
                            capabilities,
                            call.isOn(ReleaseFlags.SKIP_SCHEMA)));
            messages.stream()
                    .filter(message -> !call.isOn(QUIET) || message.severity() != LintMessage.Severity.INFO)
                    .forEach(message -> lines.add(message + "\n"));
            hasFailed = messages.stream()
                    .anyMatch(message -> message.severity() == LintMessage.Severity.ERROR
                            || (call.isOn(STRICT) && message.severity() == LintMessage.Severity.WARNING));
        } catch (HelmFailure failure) {
            if (failure.is(HelmFailure.Cause.NOT_SIMULATED)) {
                throw failure;
            }
            lines.add("Error " + failure.message() + "\n");
            hasFailed = true;
        }
        return call.isOn(QUIET) && lines.isEmpty()
                ? JsonNull.NULL
                : JsonObject.of(
                        "text", "==> Linting " + path + "\n" + String.join("", lines) + "\n", "failed", hasFailed);
    }

    private static List<ChartFile> filesOf(HelmCall call, String path) {
        if (isArchive(path)) {
            Bytes archive = HelmFailure.explaining(
                    "unable to open tarball", () -> call.files().read(path));
            return HelmFailure.explaining(
                    "unable to extract tarball", () -> ChartLoader.unpack(path, archive, call.context()));
        }
        HelmFailure.explain(
                "unable to check Chart.yaml file in chart",
                () -> call.files().stat(HelmFiles.join(path, "Chart.yaml")));
        return call.files().readFolder(path);
    }

    private static List<LintMessage> lint(HelmCall call, LintRequest request) {
        HelmSteps steps = call.steps();
        return steps.once("rules", StepResult.Linted.class, () -> {
                    steps.beginAfresh();
                    ChartLint before = steps.progress(StepResult.Linted.class)
                            .map(StepResult.Linted::lint)
                            .orElse(ChartLint.START);
                    StepResult.Linted after =
                            new StepResult.Linted(before.advance(request, new ProcessChartHost(call)));
                    if (!after.lint().isDone()) {
                        throw steps.pause(Wait.until(0), after);
                    }
                    return after;
                })
                .lint()
                .messages();
    }
}
