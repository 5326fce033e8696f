package dev.kubesim.engine.program.helm.release;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.program.chart.Chart;
import dev.kubesim.engine.program.chart.ChartCapabilities;
import dev.kubesim.engine.program.chart.ChartHost;
import dev.kubesim.engine.program.chart.ChartValues;
import dev.kubesim.engine.program.chart.InvalidManifestException;
import dev.kubesim.engine.program.chart.ReleaseOptions;
import dev.kubesim.engine.program.chart.RenderRequest;
import dev.kubesim.engine.program.chart.Rendering;
import dev.kubesim.engine.program.chart.UserValues;
import dev.kubesim.engine.program.helm.kube.HelmClient;
import dev.kubesim.engine.program.helm.kube.ManifestObjects;
import dev.kubesim.engine.program.helm.kube.ReleaseObject;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.program.helm.run.HelmSteps;
import dev.kubesim.engine.program.helm.run.ProcessChartHost;
import dev.kubesim.engine.program.helm.run.StepResult;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Renders a chart into a revision. */
public final class ReleaseRendering {
    /** @param release it has the manifest, the hooks and the notes */
    public record Rendered(HelmRelease release, Chart chart, Rendering rendering) {}

    private ReleaseRendering() {}

    static Chart enable(HelmCall call, Chart chart, UserValues values) {
        return call.steps()
                .once(
                        "enable",
                        StepResult.Loaded.class,
                        () -> new StepResult.Loaded(ChartValues.enable(chart, values, new ProcessChartHost(call))))
                .chart();
    }

    /** @param host asked for only by a step that renders */
    static Rendered render(
            HelmCall call,
            Chart chart,
            UserValues values,
            ReleaseOptions identity,
            ChartCapabilities capabilities,
            Supplier<ChartHost> host) {
        RenderRequest request = new RenderRequest(
                chart,
                values,
                identity,
                capabilities,
                call.isOn(ReleaseFlags.SKIP_SCHEMA),
                call.isOn(ReleaseFlags.SUBCHART_NOTES));
        Rendering rendering = call.steps()
                .once("render", StepResult.Rendered.class, () -> advance(call.steps(), request, host))
                .rendering();
        HelmRelease release = HelmRelease.from(
                call.steps(),
                "release",
                () -> HelmRelease.of(identity, chart, values, call.context().now(), call.context())
                        .withManifest(manifestOf(rendering, call.isOn(ReleaseFlags.HIDE_SECRET)))
                        .withHooks(
                                rendering.hooks().stream().map(ReleaseHook::of).toList())
                        .withInfo("notes", rendering.notes()));
        return new Rendered(release, chart, rendering);
    }

    private static StepResult.Rendered advance(HelmSteps steps, RenderRequest request, Supplier<ChartHost> host) {
        steps.beginAfresh();
        Rendering before = steps.progress(StepResult.Rendered.class)
                .map(StepResult.Rendered::rendering)
                .orElse(Rendering.START);
        StepResult.Rendered after;
        try {
            after = new StepResult.Rendered(before.advance(request, host.get()));
        } catch (InvalidManifestException invalid) {
            throw new HelmFailure(
                    HelmFailure.Cause.RENDERING, String.valueOf(invalid.getMessage()), invalid.rendered());
        } catch (BadInputException | ApiException e) {
            HelmFailure failure = HelmFailure.of(e);
            boolean isOfValues = failure.message().startsWith("values don't meet the specifications");
            throw failure.is(HelmFailure.Cause.ERROR) && !isOfValues
                    ? new HelmFailure(HelmFailure.Cause.RENDERING, failure.message(), "")
                    : failure;
        }
        if (!after.rendering().isDone()) {
            throw steps.pause(Wait.until(0), after);
        }
        return after;
    }

    private static String manifestOf(Rendering rendering, boolean hidesSecrets) {
        return rendering.manifests().stream()
                .map(manifest -> hidesSecrets
                                && manifest.kind().equals("Secret")
                                && manifest.apiVersion().equals("v1")
                        ? "---\n# Source: " + manifest.path() + "\n# HIDDEN: The Secret output has been suppressed\n"
                        : manifest.text())
                .collect(Collectors.joining());
    }

    static List<ReleaseObject> ownedObjects(HelmClient cluster, HelmRelease release, boolean validates) {
        return ManifestObjects.read(cluster, "objects", release.manifest(), validates).stream()
                .map(object -> object.ownedBy(release.key()))
                .toList();
    }
}
