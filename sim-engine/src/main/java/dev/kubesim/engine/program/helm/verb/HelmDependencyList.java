package dev.kubesim.engine.program.helm.verb;

import static dev.kubesim.engine.text.GoStrings.quote;
import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.program.chart.Chart;
import dev.kubesim.engine.program.chart.ChartDependency;
import dev.kubesim.engine.program.chart.ChartMetadata;
import dev.kubesim.engine.program.helm.repository.ChartDependencies;
import dev.kubesim.engine.program.helm.repository.ChartSource;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFiles;
import dev.kubesim.engine.program.helm.run.HelmOutput;
import dev.kubesim.engine.program.sprig.SemanticVersion;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

final class HelmDependencyList implements HelmVerb {
    private static final CommandUsage USAGE = CommandUsage.of(
                    "list,ls", "CHART", "List a chart's dependencies, and whether it has them")
            .with(HelmSearchRepo.COLUMN_WIDTH.byDefault("80"));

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
        String folder = HelmDependencyUpdate.folder(call);
        String charts = HelmFiles.join(folder, "charts");
        ChartSource source = new ChartSource(call);
        Chart chart = source.load("chart", folder);
        List<ChartDependency> dependencies = chart.metadata().dependencies();
        if (dependencies.isEmpty()) {
            call.println("WARNING: no dependencies at " + charts);
            return;
        }
        List<Json> names = call.steps()
                .tree("names", () -> call.files().list(charts))
                .asArray()
                .items();
        Map<String, Optional<ChartMetadata>> present = new TreeMap<>();
        call.steps().each("present", names, name -> describe(call, source, charts, name.asText())).stream()
                .map(Json::asArray)
                .forEach(pair -> present.put(
                        pair.get(0).asText(),
                        Optional.of(pair.get(1).asObject())
                                .filter(json -> !json.isEmpty())
                                .map(ChartMetadata::new)));
        List<List<String>> rows = new ArrayList<>(List.of(List.of("NAME", "VERSION", "REPOSITORY", "STATUS")));
        dependencies.forEach(dependency -> rows.add(List.of(
                dependency.name(), dependency.version(), dependency.repository(), status(dependency, chart, present))));
        call.println(HelmOutput.table(rows, Math.max(0, call.number(HelmSearchRepo.COLUMN_WIDTH)), call.context()));
        present.forEach((name, found) -> {
            if (found.isEmpty()
                    || dependencies.stream()
                            .noneMatch(
                                    wanted -> wanted.name().equals(found.get().name()))) {
                call.println("WARNING: " + quote(charts + "/" + name)
                        + (found.isEmpty() ? " is not a chart." : " is not in Chart.yaml."));
            }
        });
    }

    /** The name of a folder or an archive, with its Chart.yaml if it is a chart. */
    private static Json describe(HelmCall call, ChartSource source, String charts, String name) {
        if (!name.endsWith(".tgz") && !call.files().isFolder(charts + "/" + name)) {
            return JsonNull.NULL;
        }
        try {
            return JsonArray.of(
                    name, source.loadNow(charts + "/" + name).metadata().json());
        } catch (BadInputException noChart) {
            return JsonArray.of(name, JsonObject.EMPTY);
        }
    }

    private static String status(
            ChartDependency dependency, Chart parent, Map<String, Optional<ChartMetadata>> present) {
        String prefix = dependency.name() + "-";
        List<String> named = present.keySet().stream()
                .filter(name -> name.startsWith(prefix) && name.endsWith(".tgz"))
                .toList();
        List<String> archives = named.stream()
                .filter(name -> named.size() == 1
                        || SemanticVersion.tryParse(name.substring(prefix.length(), name.lastIndexOf('.')))
                                .isPresent())
                .toList();
        if (archives.size() > 1) {
            return "too many matches";
        } else if (archives.size() == 1) {
            return requireNonNull(present.get(archives.get(0)))
                    .map(found ->
                            found.name().equals(dependency.name()) ? verdict(dependency, found, "ok") : "misnamed")
                    .orElse("corrupt");
        }
        return parent.subcharts().stream()
                .filter(subchart -> subchart.name().equals(dependency.name()))
                .reduce((_first, last) -> last)
                .map(subchart -> verdict(dependency, subchart.metadata(), "unpacked"))
                .orElse("missing");
    }

    private static String verdict(ChartDependency dependency, ChartMetadata found, String ifRight) {
        try {
            return found.version().equals(dependency.version()) || ChartDependencies.allows(dependency, found.version())
                    ? ifRight
                    : "wrong version";
        } catch (BadInputException malformed) {
            return "invalid version";
        }
    }
}
