package dev.kubesim.engine.program.helm.verb;

import static dev.kubesim.engine.text.GoStrings.quote;

import com.google.common.base.Ascii;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.program.chart.ChartDependency;
import dev.kubesim.engine.program.chart.ChartMetadata;
import dev.kubesim.engine.program.helm.kube.HelmClient;
import dev.kubesim.engine.program.helm.release.HelmRelease;
import dev.kubesim.engine.program.helm.release.ReleaseReport;
import dev.kubesim.engine.program.helm.run.FieldOrder;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmOutput;
import dev.kubesim.engine.program.helm.run.HelmTimes;
import dev.kubesim.engine.program.helm.run.ProcessChartHost;
import java.util.List;
import java.util.stream.Collectors;

/** The commands under {@code helm get}. */
enum HelmGet implements HelmVerb {
    ALL("Show all of a release") {
        @Override
        List<Flag> flags() {
            return List.of(Flags.TEMPLATE);
        }

        @Override
        void show(HelmCall call, HelmRelease release) {
            call.print(
                    call.text(Flags.TEMPLATE).isEmpty()
                            ? new ReleaseReport(call, release).ofEverything()
                            : HelmVersion.fill(
                                    call, call.text(Flags.TEMPLATE), JsonObject.of("Release", release.asGoStruct())));
        }
    },
    HOOKS("Show a release's hooks") {
        @Override
        void show(HelmCall call, HelmRelease release) {
            release.hooks().forEach(hook -> call.print(hook.text()));
        }
    },
    MANIFEST("Show a release's objects as they were rendered") {
        @Override
        void show(HelmCall call, HelmRelease release) {
            call.println(release.manifest());
        }
    },
    METADATA("Show a release's chart, revision and labels") {
        @Override
        List<Flag> flags() {
            return List.of(HelmOutput.FLAG);
        }

        @Override
        void show(HelmCall call, HelmRelease release) {
            HelmOutput.print(call, metadata(release), Flags.METADATA_ORDER, () -> metadataLines(release));
        }
    },
    NOTES("Show a release's notes") {
        @Override
        void show(HelmCall call, HelmRelease release) {
            if (!release.notes().isEmpty()) {
                call.println("NOTES:\n" + release.notes());
            }
        }
    },
    VALUES("Show the values that a release was given") {
        @Override
        List<Flag> flags() {
            return List.of(Flags.COMPUTED, HelmOutput.FLAG);
        }

        @Override
        void show(HelmCall call, HelmRelease release) {
            boolean isComputed = call.isOn(Flags.COMPUTED);
            Json values = isComputed ? release.computedValues(new ProcessChartHost(call)) : release.userValues();
            HelmOutput.print(
                    call,
                    values,
                    FieldOrder.MAP,
                    () -> (isComputed ? "COMPUTED" : "USER-SUPPLIED") + " VALUES:\n"
                            + YamlText.write(values, call.context()));
        }
    };

    private static final class Flags {
        static final Flag TEMPLATE = Flag.text("template", "A Go template for the output, such as {{.Release.Name}}.");
        static final Flag COMPUTED = Flag.bool("all,a", "Show the chart's values too.");
        static final FieldOrder METADATA_ORDER = FieldOrder.of(
                        "name",
                        "chart",
                        "version",
                        "appVersion",
                        "annotations",
                        "labels",
                        "dependencies",
                        "namespace",
                        "revision",
                        "status",
                        "deployedAt")
                .holding("dependencies", FieldOrder.DEPENDENCY);
    }

    private final String summary;

    HelmGet(String summary) {
        this.summary = summary;
    }

    List<Flag> flags() {
        return List.of();
    }

    abstract void show(HelmCall call, HelmRelease release);

    @Override
    public CommandUsage usage() {
        return CommandUsage.of(Ascii.toLowerCase(name()), "RELEASE_NAME", summary)
                .with(HelmStatus.REVISION)
                .with(flags());
    }

    @Override
    public void run(HelmCall call) {
        show(call, HelmStatus.release(new HelmClient(call)));
    }

    private static JsonObject metadata(HelmRelease release) {
        ChartMetadata chart = release.chartMetadata();
        return JsonObject.of(
                        "name", release.name(),
                        "chart", chart.name(),
                        "version", chart.version(),
                        "appVersion", chart.appVersion(),
                        "namespace", release.namespace(),
                        "revision", release.revision(),
                        "status", release.status(),
                        "deployedAt", HelmTimes.inSeconds(release.lastDeployed()))
                .withUnlessEmpty("annotations", chart.json().object("annotations"))
                .withUnlessEmpty("labels", release.labels())
                .withUnlessEmpty("dependencies", chart.json().array("dependencies"))
                .withUnlessEmpty("applyMethod", release.applyMethod());
    }

    private static String metadataLines(HelmRelease release) {
        ChartMetadata chart = release.chartMetadata();
        String method = switch (release.applyMethod()) {
            case "" -> "client-side apply (defaulted)";
            case "csa" -> "client-side apply";
            case "ssa" -> "server-side apply";
            default -> "unknown (" + quote(release.applyMethod()) + ")";
        };
        return String.join(
                "\n",
                "NAME: " + release.name(),
                "CHART: " + chart.name(),
                "VERSION: " + chart.version(),
                "APP_VERSION: " + chart.appVersion(),
                "ANNOTATIONS: " + pairs(chart.json().object("annotations")),
                "LABELS: " + pairs(release.labels()),
                "DEPENDENCIES: "
                        + chart.dependencies().stream()
                                .map(ChartDependency::name)
                                .sorted()
                                .collect(Collectors.joining(",")),
                "NAMESPACE: " + release.namespace(),
                "REVISION: " + release.revision(),
                "STATUS: " + release.status(),
                "DEPLOYED_AT: " + HelmTimes.inSeconds(release.lastDeployed()),
                "APPLY_METHOD: " + method + "\n");
    }

    private static String pairs(JsonObject labels) {
        return labels.keys().stream()
                .map(key -> key + "=" + labels.string(key))
                .sorted()
                .collect(Collectors.joining(","));
    }
}
