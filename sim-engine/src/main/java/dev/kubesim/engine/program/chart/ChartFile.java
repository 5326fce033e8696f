package dev.kubesim.engine.program.chart;

import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.Optional;

/** A file by its path within its chart, such as "templates/service.yaml". */
public record ChartFile(String name, Bytes data) {
    static Optional<ChartFile> find(List<ChartFile> files, String name) {
        return files.stream().filter(file -> file.name.equals(name)).findFirst();
    }
}
