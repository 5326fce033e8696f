package dev.kubesim.engine.program.chart;

/** @param chart as {@link ChartValues#enable} gave it */
public record RenderRequest(
        Chart chart,
        UserValues values,
        ReleaseOptions release,
        ChartCapabilities capabilities,
        boolean skipsSchema,
        boolean rendersSubchartNotes) {}
