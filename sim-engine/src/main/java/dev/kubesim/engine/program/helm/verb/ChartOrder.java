package dev.kubesim.engine.program.helm.verb;

import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.program.chart.Chart;
import dev.kubesim.engine.program.chart.ChartFunctions;
import dev.kubesim.engine.program.chart.UserValues;
import dev.kubesim.engine.program.helm.release.ReleaseFlags;
import dev.kubesim.engine.program.helm.repository.ChartDependencies;
import dev.kubesim.engine.program.helm.repository.ChartSource;
import dev.kubesim.engine.program.helm.repository.ValueFlags;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.program.helm.run.ProcessChartHost;
import dev.kubesim.engine.program.sprig.PathFunctions;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.stream.Stream;

/** The chart and the values that install, upgrade and template are given. */
record ChartOrder(Chart chart, UserValues values) {
    private static final Flag GENERATE_NAME = Flag.bool("generate-name,g", "Make up the release's name.");
    private static final Flag NAME_TEMPLATE = Flag.text("name-template", "A template that gives the release's name.");
    private static final Flag UPDATE =
            Flag.bool("dependency-update", "Fetch the chart's dependencies if some are missing.");

    static final List<Flag> FLAGS = Stream.of(
                    List.of(UPDATE),
                    ReleaseFlags.OF_APPLYING,
                    ReleaseFlags.OF_RENDERING,
                    ValueFlags.ALL,
                    ChartSource.FLAGS)
            .flatMap(List::stream)
            .toList();
    static final List<Flag> FLAGS_OF_A_NEW_RELEASE =
            List.of(GENERATE_NAME, NAME_TEMPLATE, ReleaseFlags.REPLACE, ReleaseFlags.SERVER_SIDE);

    /** @param usual the name if none is given, or "" */
    static String releaseName(HelmCall call, String usual) {
        List<String> operands = call.operands();
        String template = call.text(NAME_TEMPLATE);
        if (operands.size() > 2) {
            throw new BadInputException("expected at most two arguments, unexpected arguments: "
                    + String.join(", ", operands.subList(2, operands.size())));
        } else if (operands.size() == 2 && (call.isOn(GENERATE_NAME) || !template.isEmpty())) {
            throw new BadInputException("cannot set --"
                    + (call.isOn(GENERATE_NAME) ? GENERATE_NAME : NAME_TEMPLATE).name() + " and also specify a name");
        } else if (operands.size() == 2) {
            return operands.get(0);
        } else if (!template.isEmpty()) {
            return call.steps()
                    .tree("name", () -> ChartFunctions.renderName(template, new ProcessChartHost(call)))
                    .asText();
        } else if (!usual.isEmpty()) {
            return usual;
        } else if (!call.isOn(GENERATE_NAME)) {
            throw new BadInputException("must either provide a name or specify --generate-name");
        }
        String base = PathFunctions.base(operands.get(0));
        return (base.equals(".") || base.isEmpty() ? "chart" : Cut.at('.', base).before()) + "-"
                + call.steps().now("name") / 1000;
    }

    static ChartOrder read(HelmCall call, boolean isInstalled) {
        String word = call.operand(call.operands().size() - 1);
        ChartSource source = new ChartSource(call);
        Chart chart = source.find("chart", word);
        UserValues values = ValueFlags.read(call);
        if (isInstalled && chart.metadata().isLibrary()) {
            throw new BadInputException("library charts are not installable");
        } else if (chart.metadata().isDeprecated()) {
            call.warn("this chart is deprecated");
        }
        if (call.isOn(UPDATE) && !chart.missingDependencies().isEmpty()) {
            String folder = call.files().absolute(word);
            new ChartDependencies(call, folder, true, call::println).update();
            return new ChartOrder(
                    HelmFailure.explaining(
                            "failed reloading chart after repo update", () -> source.load("reload", folder)),
                    values);
        }
        HelmFailure.explain(
                "an error occurred while checking for chart dependencies. You may need to run 'helm dependency build'"
                        + " to fetch missing dependencies",
                () -> ChartDependencies.requirePresent(chart));
        return new ChartOrder(chart, values);
    }
}
