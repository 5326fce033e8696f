package dev.kubesim.engine.kubectl.create;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.DryRun;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Manifests;
import dev.kubesim.engine.kubectl.command.Selection;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.stream.Stream;

/** {@code kubectl autoscale}. */
public final class Autoscale implements Verb {
    private static final Flag MAX = Flag.number("max", -1, "The most Pods.").required();
    private static final Flag MIN = Flag.number("min", -1, "The fewest Pods, instead of one.");
    private static final Flag NAME = Flag.text("name", "The autoscaler's name, instead of the workload's.");
    private static final Flag CPU =
            Flag.text("cpu", "The target: a percentage of the request (70%) or an amount (500m).");
    private static final Flag MEMORY =
            Flag.text("memory", "The target: a percentage of the request (70%) or an amount (200Mi).");
    private static final Flag CPU_PERCENT = Flag.number(
                    "cpu-percent", -1, "The target, as a percentage of the CPU request.")
            .deprecated(
                    "Use --cpu with percentage or resource quantity format (e.g., '70%' for utilization or '500m' for milliCPU).");

    private static final CommandUsage USAGE = CommandUsage.of(
                    "autoscale",
                    "(TYPE NAME | TYPE/NAME | -f FILE) --max=COUNT",
                    "Create a HorizontalPodAutoscaler for a workload")
            .withExamples("deployment web --min=2 --max=10 --cpu=70%")
            .with(Flags.FILES)
            .with(Flags.writing("kubectl-autoscale"))
            .with(MAX, MIN, NAME, CPU, MEMORY, CPU_PERCENT, Flags.SAVE_CONFIG, Flags.RECORD);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        long max = invocation.number(MAX);
        long min = invocation.number(MIN);
        if (max < 1) {
            throw new BadInputException("--max=MAXPODS is required and must be at least 1, max: " + max);
        } else if (max < min) {
            throw new BadInputException(
                    "--max=MAXPODS must be larger or equal to --min=MINPODS, max: " + max + ", min: " + min);
        } else if (invocation.has(CPU) && invocation.has(CPU_PERCENT)) {
            throw new BadInputException("--cpu-percent and --cpu are mutually exclusive");
        }
        String cpu = invocation.number(CPU_PERCENT) > 0 ? invocation.text(CPU_PERCENT) + "%" : invocation.text(CPU);
        List<JsonObject> metrics = Stream.concat(
                        metric("cpu", cpu, "m"), metric("memory", invocation.text(MEMORY), "Mi"))
                .toList();
        Selection selection = Selection.of(invocation, invocation.operands());
        invocation.stages().forEach(Manifests.areGiven(invocation) ? selection.named() : selection.fetch(), item -> {
            if (!item.resource().has("scale")) {
                throw new BadInputException(
                        "cannot autoscale a " + item.type().name() + ": could not find scale subresource for "
                                + item.type().group() + "/" + item.type().version() + ", Resource="
                                + item.type().plural() + " in discovery information");
            }
            JsonObject spec = JsonObject.of(
                            "scaleTargetRef",
                            JsonObject.of("apiVersion", item.apiVersion(), "kind", item.kind(), "name", item.name()),
                            "maxReplicas",
                            max,
                            "minReplicas",
                            min > 0 ? min : null)
                    .withUnlessEmpty("metrics", metrics);
            JsonObject blank = Generator.blank(
                    invocation,
                    Kinds.HORIZONTAL_POD_AUTOSCALER,
                    invocation.has(NAME) ? invocation.text(NAME) : item.name());
            invocation.reportTyped(
                    Generator.submit(invocation, blank.with("spec", spec)),
                    invocation.dryRun() == DryRun.CLIENT ? "created" : "autoscaled");
        });
        return invocation.done();
    }

    /** @param unit what a bare number is counted in */
    private static Stream<JsonObject> metric(String resource, String wanted, String unit) {
        if (wanted.isEmpty()) {
            return Stream.empty();
        }
        JsonObject target = wanted.endsWith("%")
                ? JsonObject.of(
                        "type",
                        "Utilization",
                        "averageUtilization",
                        Pairs.integer(wanted.substring(0, wanted.length() - 1)))
                : JsonObject.of(
                        "type",
                        "AverageValue",
                        "averageValue",
                        Quantity.parse(wanted.matches("[0-9.]+") ? wanted + unit : wanted)
                                .toString());
        return Stream.of(
                JsonObject.of("type", "Resource", "resource", JsonObject.of("name", resource, "target", target)));
    }
}
