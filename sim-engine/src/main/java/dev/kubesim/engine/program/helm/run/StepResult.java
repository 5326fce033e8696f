package dev.kubesim.engine.program.helm.run;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.program.chart.Chart;
import dev.kubesim.engine.program.chart.ChartFile;
import dev.kubesim.engine.program.chart.ChartLint;
import dev.kubesim.engine.program.chart.Rendering;
import dev.kubesim.engine.program.chart.UserValues;
import dev.kubesim.engine.text.Bytes;
import java.util.List;

/** What one of the {@link HelmSteps} came to. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
public sealed interface StepResult {
    @JsonTypeName("tree")
    record Tree(Json json) implements StepResult {}

    @JsonTypeName("content")
    record Content(Bytes bytes) implements StepResult {}

    @JsonTypeName("chart")
    record Loaded(Chart chart) implements StepResult {}

    @JsonTypeName("values")
    record Merged(UserValues values) implements StepResult {}

    @JsonTypeName("rendering")
    record Rendered(Rendering rendering) implements StepResult {}

    @JsonTypeName("files")
    record Files(List<ChartFile> files) implements StepResult {}

    @JsonTypeName("lint")
    record Linted(ChartLint lint) implements StepResult {}

    @JsonTypeName("failure")
    record Failed(HelmFailure.Cause cause, String message, String detail) implements StepResult {}
}
