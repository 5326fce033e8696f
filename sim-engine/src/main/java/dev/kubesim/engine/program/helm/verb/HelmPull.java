package dev.kubesim.engine.program.helm.verb;

import static dev.kubesim.engine.text.GoStrings.quote;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.program.chart.ChartFile;
import dev.kubesim.engine.program.chart.ChartLoader;
import dev.kubesim.engine.program.chart.ChartMetadata;
import dev.kubesim.engine.program.helm.repository.ChartSource;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.program.helm.run.HelmFiles;
import dev.kubesim.engine.program.sprig.PathFunctions;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

final class HelmPull implements HelmVerb {
    private static final Flag UNTAR = Flag.bool("untar", "Unpack it instead of keeping the archive.");
    private static final Flag UNTAR_FOLDER =
            Flag.text("untardir", "The folder to unpack it in.").byDefault(".");
    private static final CommandUsage USAGE = CommandUsage.of(
                    "pull,fetch", "[chart URL | repo/chartname] [...]", "Download a chart from a repository")
            .withExamples("kubesim/nginx --untar")
            .with(ChartSource.FLAGS)
            .with(UNTAR, UNTAR_FOLDER, HelmPackage.DESTINATION, Flag.lacking("prov", ChartSource.KEYRING.note()));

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
        call.steps().each("pull", call.operands(), reference -> {
            ChartSource.Download download = new ChartSource(call).download(reference);
            call.steps().act("save", () -> {
                if (call.isOn(UNTAR)) {
                    unpack(call, reference, download);
                } else {
                    call.files()
                            .write(
                                    HelmFiles.join(call.text(HelmPackage.DESTINATION), download.fileName()),
                                    download.archive());
                }
            });
            return JsonNull.NULL;
        });
    }

    private static void unpack(HelmCall call, String reference, ChartSource.Download download) {
        HelmFiles files = call.files();
        String typed = call.text(UNTAR_FOLDER);
        String folder = typed.startsWith("/") ? typed : HelmFiles.join(call.text(HelmPackage.DESTINATION), typed);
        String claimed = HelmFiles.join(folder, PathFunctions.base(reference));
        if (files.exists(claimed)) {
            throw new BadInputException(
                    "failed to untar: a file or directory with the name " + claimed + " already exists");
        }
        HelmFailure.explain("failed to untar (mkdir)", () -> files.makeFolders(claimed));
        List<ChartFile> content = ChartLoader.unpack(download.fileName(), download.archive(), call.context());
        String name = content.stream()
                .filter(file -> file.name().equals("Chart.yaml"))
                .map(file ->
                        ChartMetadata.parse(file.data().text(), call.context()).name())
                .findFirst()
                .orElse("");
        if (name.isEmpty()) {
            throw new BadInputException("chart name not specified");
        } else if (name.equals(".") || name.equals("..") || name.contains("/")) {
            throw new BadInputException("chart name " + quote(name)
                    + (name.contains("/") ? " must not contain path separators" : " is not allowed"));
        }
        content.forEach(file -> files.writeWithFolders(HelmFiles.join(folder, name + "/" + file.name()), file.data()));
    }
}
