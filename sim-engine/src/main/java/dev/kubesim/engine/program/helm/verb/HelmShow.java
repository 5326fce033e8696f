package dev.kubesim.engine.program.helm.verb;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.model.JsonPath;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.program.chart.Chart;
import dev.kubesim.engine.program.helm.repository.ChartSource;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

/** The commands under {@code helm show}. */
enum HelmShow implements HelmVerb {
    ALL("Show a chart's Chart.yaml, values, README and definitions"),
    CHART("Show a chart's Chart.yaml"),
    CRDS("Show the definitions in a chart's crds/"),
    README("Show a chart's README"),
    VALUES("Show a chart's values.yaml");

    private static final Flag JSON_PATH = Flag.text("jsonpath", "A JSONPath template that picks from the values.");
    private static final ImmutableSet<String> READMES = ImmutableSet.of("readme.md", "readme.txt", "readme");

    private final String summary;

    HelmShow(String summary) {
        this.summary = summary;
    }

    @Override
    public CommandUsage usage() {
        return CommandUsage.of(Ascii.toLowerCase(name()), "[CHART]", summary)
                .with(ChartSource.FLAGS)
                .with(this == VALUES ? List.of(JSON_PATH) : List.of());
    }

    @Override
    public void run(HelmCall call) {
        Chart chart = new ChartSource(call).find("chart", call.operand(0));
        String separator = this == ALL ? "---\n" : "";
        if (shows(CHART)) {
            call.println(YamlText.write(chart.metadata().json(), call.context()));
        }
        if (shows(VALUES) && !chart.valuesFile().isEmpty()) {
            call.print(separator + values(call, chart));
        }
        chart.files().stream()
                .filter(file -> shows(README) && READMES.contains(Ascii.toLowerCase(file.name())))
                .findFirst()
                .ifPresent(readme -> call.println(separator + readme.data().text()));
        chart.crds().stream()
                .filter(_file -> shows(CRDS))
                .map(file -> file.data().text())
                .forEach(text -> call.println((text.startsWith("---") ? "" : "---\n") + text));
    }

    private boolean shows(HelmShow part) {
        return this == ALL || this == part;
    }

    /** The real one shows nothing for a path that leads nowhere. */
    private static String values(HelmCall call, Chart chart) {
        String template = call.text(JSON_PATH);
        if (template.isEmpty()) {
            return chart.valuesFile().text() + "\n";
        }
        JsonPath path = HelmFailure.explaining("error parsing jsonpath " + template, () -> JsonPath.parse(template));
        try {
            return path.print(chart.values(), call.context());
        } catch (BadInputException nowhere) {
            return "";
        }
    }
}
