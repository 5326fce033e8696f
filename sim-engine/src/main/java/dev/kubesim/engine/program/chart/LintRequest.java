package dev.kubesim.engine.program.chart;

import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.Optional;

/** @param folder the chart's absolute path, which some messages name */
public record LintRequest(
        String folder,
        List<ChartFile> files,
        UserValues values,
        String namespace,
        ChartCapabilities capabilities,
        boolean skipsSchema) {
    Optional<Bytes> file(String name) {
        return ChartFile.find(files, name).map(ChartFile::data);
    }

    boolean hasFolder(String name) {
        return files.stream().anyMatch(file -> file.name().startsWith(name + "/"));
    }
}
