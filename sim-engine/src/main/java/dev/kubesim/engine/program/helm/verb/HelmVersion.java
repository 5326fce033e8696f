package dev.kubesim.engine.program.helm.verb;

import static dev.kubesim.engine.text.GoStrings.quote;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.template.GoTemplate;
import dev.kubesim.engine.program.chart.ChartCapabilities;
import dev.kubesim.engine.program.helm.run.HelmCall;
import java.util.stream.Collectors;

final class HelmVersion implements HelmVerb {
    private static final Flag SHORT = Flag.bool("short", "Show only the version and the commit.");
    private static final Flag TEMPLATE = Flag.text("template", "A Go template for the output, such as {{.Version}}.");
    private static final CommandUsage USAGE =
            CommandUsage.of("version", "", "Show helm's version").with(SHORT, TEMPLATE);
    private static final ImmutableMap<String, String> BUILD = ImmutableMap.of(
            "Version", ChartCapabilities.HELM_VERSION,
            "GitCommit", ChartCapabilities.GIT_COMMIT,
            "GitTreeState", "clean",
            "GoVersion", ChartCapabilities.GO_VERSION,
            "KubeClientVersion", ChartCapabilities.KUBE_CLIENT_VERSION);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Operands operands() {
        return Operands.exactly(0);
    }

    @Override
    public void run(HelmCall call) {
        if (!call.text(TEMPLATE).isEmpty()) {
            call.print(fill(call, call.text(TEMPLATE), JsonObject.copyOf(BUILD)));
        } else if (call.isOn(SHORT)) {
            call.println(ChartCapabilities.HELM_VERSION + "+g" + ChartCapabilities.GIT_COMMIT.substring(0, 7));
        } else {
            call.println(BUILD.entrySet().stream()
                    .map(field -> field.getKey() + ":" + quote(field.getValue()))
                    .collect(Collectors.joining(", ", "version.BuildInfo{", "}")));
        }
    }

    static String fill(HelmCall call, String template, JsonObject data) {
        StringBuilder text = new StringBuilder();
        GoTemplate.parse("_", template, ImmutableMap.of()).run(data, true, text, call.context());
        return text.toString();
    }
}
