package dev.kubesim.engine.program.chart;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.program.sprig.PathFunctions;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * A loaded chart.
 *
 * @param lock empty if it has none, as is {@code schema}
 * @param valuesFile values.yaml as it was written
 * @param files those that are none of the other parts, which templates see as {@code .Files}
 */
public record Chart(
        ChartMetadata metadata,
        JsonObject lock,
        JsonObject values,
        Bytes valuesFile,
        Bytes schema,
        List<ChartFile> templates,
        List<ChartFile> files,
        List<Chart> subcharts) {
    public String name() {
        return metadata.name();
    }

    public Chart withValues(JsonObject otherValues) {
        return new Chart(metadata, lock, otherValues, valuesFile, schema, templates, files, subcharts);
    }

    public Chart withMetadata(ChartMetadata otherMetadata) {
        return new Chart(otherMetadata, lock, values, valuesFile, schema, templates, files, subcharts);
    }

    public Chart withSubcharts(List<Chart> others) {
        return new Chart(metadata, lock, values, valuesFile, schema, templates, files, List.copyOf(others));
    }

    /** Its own and its subcharts', each named from the top: "shop/charts/cache/crds/a.yaml". */
    public List<ChartFile> crds() {
        Stream<ChartFile> own = files.stream()
                .filter(file -> file.name().startsWith("crds/")
                        && List.of(".yaml", ".yml", ".json")
                                .contains(Ascii.toLowerCase(PathFunctions.extension(file.name()))));
        Stream<ChartFile> below = subcharts.stream()
                .flatMap(subchart -> subchart.crds().stream())
                .map(file -> new ChartFile("charts/" + file.name(), file.data()));
        return Stream.concat(own, below)
                .map(file -> new ChartFile(name() + "/" + file.name(), file.data()))
                .toList();
    }

    /** The names that Chart.yaml lists and charts/ lacks. */
    public List<String> missingDependencies() {
        Set<String> present = new TreeSet<>(Lists.transform(subcharts, Chart::name));
        return metadata.dependencies().stream()
                .map(ChartDependency::name)
                .filter(name -> !present.contains(name))
                .toList();
    }
}
