package dev.kubesim.engine.program.helm.verb;

import static dev.kubesim.engine.text.GoStrings.quote;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.program.chart.Chart;
import dev.kubesim.engine.program.chart.ChartFile;
import dev.kubesim.engine.program.chart.ChartMetadata;
import dev.kubesim.engine.program.chart.ChartScaffold;
import dev.kubesim.engine.program.helm.repository.ChartPackage;
import dev.kubesim.engine.program.helm.repository.ChartSource;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.program.helm.run.HelmFiles;
import dev.kubesim.engine.program.sprig.PathFunctions;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.List;

final class HelmCreate implements HelmVerb {
    private static final Flag STARTER =
            Flag.text("starter,p", "A chart to copy, in which <CHARTNAME> stands for the name.");
    private static final CommandUsage USAGE = CommandUsage.of("create", "NAME", "Make a folder with a new chart")
            .with(STARTER, Flag.lacking("chart-api-version", "charts are of apiVersion v2"));

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public void run(HelmCall call) {
        call.println("Creating " + call.operand(0));
        HelmFiles files = call.files();
        String name = PathFunctions.base(call.operand(0));
        boolean isScaffold = call.text(STARTER).isEmpty();
        List<ChartFile> content = isScaffold ? ChartScaffold.files(name) : fromStarter(call, name);
        String parent = files.absolute(HelmFiles.parent(call.operand(0)));
        String folder = HelmFiles.join(parent, name);
        if (isScaffold && !files.stat(parent).isDirectory()) {
            throw new BadInputException("no such directory " + parent);
        } else if (files.exists(folder) && !files.isFolder(folder)) {
            throw new BadInputException("file " + folder + " already exists and is not a directory");
        }
        for (ChartFile file : content) {
            String path = folder + "/" + file.name();
            if (isScaffold && files.exists(path)) {
                call.println("WARNING: File " + quote(path) + " already exists. Overwriting.");
            }
            files.writeWithFolders(path, file.data());
        }
        if (isScaffold) {
            files.makeFolders(folder + "/charts");
        }
    }

    private static List<ChartFile> fromStarter(HelmCall call, String name) {
        String starter = call.text(STARTER);
        String path = starter.startsWith("/")
                ? starter
                : HelmFiles.join(call.settings().dataHome(), "starters/" + starter);
        Chart chart = HelmFailure.explaining("could not load " + path, () -> new ChartSource(call).loadNow(path));
        ChartMetadata metadata = new ChartMetadata(JsonObject.of(
                "name", name,
                "description", "A Helm chart for Kubernetes",
                "type", "application",
                "version", "0.1.0",
                "appVersion", "0.1.0",
                "apiVersion", "v2"));
        return ChartPackage.filesOf(chart.withMetadata(metadata), call.context()).stream()
                .map(file -> file.name().startsWith("templates/") || file.name().equals("values.yaml")
                        ? new ChartFile(
                                file.name(), Bytes.utf8(file.data().text().replace("<CHARTNAME>", name)))
                        : file)
                .toList();
    }
}
