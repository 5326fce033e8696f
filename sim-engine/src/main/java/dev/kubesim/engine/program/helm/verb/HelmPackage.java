package dev.kubesim.engine.program.helm.verb;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.program.chart.Chart;
import dev.kubesim.engine.program.chart.ChartMetadata;
import dev.kubesim.engine.program.helm.repository.ChartDependencies;
import dev.kubesim.engine.program.helm.repository.ChartPackage;
import dev.kubesim.engine.program.helm.repository.ChartSource;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.program.helm.run.HelmFiles;
import dev.kubesim.engine.program.sprig.SemanticVersion;
import dev.kubesim.engine.text.BadInputException;
import java.util.stream.Stream;

final class HelmPackage implements HelmVerb {
    static final Flag DESTINATION =
            Flag.text("destination,d", "The folder to write into.").byDefault(".");
    private static final Flag VERSION = Flag.text("version", "The version to give the chart.");
    private static final Flag APP_VERSION = Flag.text("app-version", "The appVersion to give it.");
    private static final Flag UPDATE = Flag.bool("dependency-update,u", "Update its dependencies first.");
    private static final CommandUsage USAGE = CommandUsage.of(
                    "package", "[CHART_PATH] [...]", "Make an archive of a chart's folder")
            .with(DESTINATION, VERSION, APP_VERSION, UPDATE, ChartSource.KEYRING, ChartSource.PLAIN_HTTP)
            .with(ChartSource.ACCESS_FLAGS)
            .with(Stream.of("sign", "key", "passphrase-file")
                    .map(name -> Flag.lacking(name, ChartSource.KEYRING.note()))
                    .toList());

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
        if (call.operands().isEmpty()) {
            throw new BadInputException("need at least one argument, the path to the chart");
        }
        call.steps().each("package", call.operands(), path -> {
            String folder = call.files().absolute(path);
            call.steps().act("find", () -> requireFolder(call.files(), path));
            if (call.isOn(UPDATE)) {
                new ChartDependencies(call, folder, true, _line -> {}).update();
            }
            Chart chart = new ChartSource(call).load("load", folder);
            call.steps().act("save", () -> save(call, chart.withMetadata(asTyped(call, chart.metadata()))));
            return JsonNull.NULL;
        });
    }

    private static void requireFolder(HelmFiles files, String path) {
        if (!files.stat(path).isDirectory()) {
            String file = files.absolute(path) + "/Chart.yaml";
            throw new BadInputException("unable to detect chart at " + file + ": open " + file + ": not a directory");
        }
    }

    private static ChartMetadata asTyped(HelmCall call, ChartMetadata metadata) {
        JsonObject typed = JsonObject.EMPTY
                .withUnlessEmpty("version", call.text(VERSION))
                .withUnlessEmpty("appVersion", call.text(APP_VERSION));
        return new ChartMetadata(metadata.json().withAll(typed));
    }

    private static void save(HelmCall call, Chart chart) {
        if (SemanticVersion.tryParse(chart.metadata().version()).isEmpty()) {
            throw new BadInputException("invalid semantic version");
        }
        ChartDependencies.requirePresent(chart);
        String folder = call.text(DESTINATION).equals(".") ? call.context().directory() : call.text(DESTINATION);
        String path = HelmFiles.join(folder, ChartPackage.fileName(chart));
        HelmFailure.explain(
                "failed to save",
                () -> call.files()
                        .writeWithFolders(
                                path, ChartPackage.archive(chart, call.context().now(), call.context())));
        call.println("Successfully packaged chart and saved it to: " + path);
    }
}
