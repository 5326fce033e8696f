package dev.kubesim.engine.program.chart;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.program.sprig.VersionConstraint;
import java.util.List;

/** An entry of Chart.yaml's {@code dependencies}. */
public record ChartDependency(JsonObject json) {
    public String name() {
        return json.string("name");
    }

    public String version() {
        return json.string("version");
    }

    public String repository() {
        return json.string("repository");
    }

    public String condition() {
        return json.string("condition");
    }

    public String alias() {
        return json.string("alias");
    }

    public List<String> tags() {
        return json.strings("tags");
    }

    List<Json> importValues() {
        return json.array("import-values").items();
    }

    /** The key of its values in its parent's. */
    String aliasOrName() {
        return alias().isEmpty() ? name() : alias();
    }

    boolean isMetBy(Chart chart) {
        return chart.name().equals(name())
                && VersionConstraint.isSatisfied(version(), chart.metadata().version());
    }
}
