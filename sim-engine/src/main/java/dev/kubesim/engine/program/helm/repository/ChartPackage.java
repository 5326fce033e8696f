package dev.kubesim.engine.program.helm.repository;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.program.chart.Chart;
import dev.kubesim.engine.program.chart.ChartFile;
import dev.kubesim.engine.shell.utility.files.Tarballs;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes a chart as an archive. Chart.yaml is written anew, so it loses its comments, and subcharts become folders. */
public final class ChartPackage {
    private ChartPackage() {}

    public static String fileName(Chart chart) {
        return chart.name() + "-" + chart.metadata().version() + ".tgz";
    }

    public static Bytes archive(Chart chart, long nowMillis, Work work) {
        Map<String, Bytes> files = new LinkedHashMap<>();
        filesOf(chart, work).forEach(file -> files.put(chart.name() + "/" + file.name(), file.data()));
        return Tarballs.pack(files, nowMillis, work);
    }

    public static List<ChartFile> filesOf(Chart chart, Work work) {
        // A chart of apiVersion v1 has its dependencies and their lock in files of their own.
        boolean isOld = chart.metadata().apiVersion().equals("v1");
        JsonObject metadata = chart.metadata().json();
        List<ChartFile> files = new ArrayList<>();
        files.add(yaml("Chart.yaml", isOld ? metadata.without("dependencies") : metadata, work));
        if (!isOld && !chart.lock().isEmpty()) {
            files.add(yaml("Chart.lock", chart.lock(), work));
        }
        Stream.of(new ChartFile("values.yaml", chart.valuesFile()), new ChartFile("values.schema.json", chart.schema()))
                .filter(file -> !file.data().isEmpty())
                .forEach(files::add);
        files.addAll(chart.templates());
        files.addAll(chart.files());
        for (Chart subchart : chart.subcharts()) {
            filesOf(subchart, work)
                    .forEach(file ->
                            files.add(new ChartFile("charts/" + subchart.name() + "/" + file.name(), file.data())));
        }
        work.charge(1000L * files.size());
        return files;
    }

    private static ChartFile yaml(String name, JsonObject content, Work work) {
        return new ChartFile(name, Bytes.utf8(YamlText.write(content, work)));
    }
}
