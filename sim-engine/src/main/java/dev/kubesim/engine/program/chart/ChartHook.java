package dev.kubesim.engine.program.chart;

import java.util.List;

/** A manifest with the annotation {@code helm.sh/hook}. */
public record ChartHook(
        Manifest manifest,
        List<String> events,
        int weight,
        List<String> deletePolicies,
        List<String> outputLogPolicies) {}
