package dev.kubesim.engine.kubectl.pods;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** {@code kubectl top pod}. */
final class TopPod implements Verb {
    private static final Kind<Resource> POD_METRICS = Kind.of(Top.METRICS, "PodMetrics", "pods", true);
    private static final Flag CONTAINERS = Flag.bool("containers", "A line for each container.");
    private static final Flag SUM = Flag.bool("sum", "Add a line with the totals.");

    @Override
    public CommandUsage usage() {
        return CommandUsage.of("pod,pods,po", "[NAME | -l SELECTOR]", "Show the CPU and memory that Pods use")
                .with(
                        Flags.SELECTOR,
                        Flags.FIELD_SELECTOR,
                        Flags.ALL_NAMESPACES,
                        Top.SORT_BY,
                        Flags.NO_HEADERS,
                        CONTAINERS,
                        SUM)
                .completing("pods");
    }

    @Override
    public Step run(Invocation invocation) {
        Comparator<Top.Row> order = Top.order(invocation);
        List<Top.Row> measured = Top.fetch(invocation, POD_METRICS, invocation.scope()).stream()
                .flatMap(metrics -> rowsOf(invocation, new Resource(metrics)))
                .sorted(order)
                .toList();
        if (measured.isEmpty()) {
            if (!Top.fetch(invocation, Kinds.POD, invocation.scope()).isEmpty()) {
                throw new BadInputException("metrics not available yet");
            }
            invocation.remark("No resources found"
                    + (invocation.scope().isEmpty() ? "" : " in " + invocation.scope() + " namespace."));
            return invocation.done();
        }
        List<String> names = names(invocation, "NAMESPACE", invocation.isOn(CONTAINERS) ? "POD" : "NAME", "NAME");
        List<List<String>> rows = new ArrayList<>();
        measured.forEach(row -> rows.add(cells(row.names(), row.cpu(), row.memory())));
        if (invocation.isOn(SUM)) {
            Top.Row total = new Top.Row(
                    Collections.nCopies(names.size(), ""),
                    measured.stream().mapToLong(Top.Row::cpuMillis).sum(),
                    measured.stream().mapToLong(Top.Row::memoryBytes).sum());
            rows.add(cells(total.names(), "________", "________"));
            rows.add(cells(total.names(), total.cpu(), total.memory()));
        }
        Top.print(invocation, cells(names, "CPU(cores)", "MEMORY(bytes)"), rows);
        return invocation.done();
    }

    private static Stream<Top.Row> rowsOf(Invocation invocation, Resource metrics) {
        List<JsonObject> containers = metrics.json().objects("containers");
        return (invocation.isOn(CONTAINERS) ? Lists.partition(containers, 1) : List.of(containers))
                .stream()
                        .map(group -> Top.Row.of(
                                names(
                                        invocation,
                                        metrics.namespace(),
                                        metrics.name(),
                                        group.get(0).string("name")),
                                Lists.transform(group, container -> container.object("usage"))));
    }

    private static List<String> names(Invocation invocation, String namespace, String pod, String container) {
        return List.of(namespace, pod, container)
                .subList(invocation.isOn(Flags.ALL_NAMESPACES) ? 0 : 1, invocation.isOn(CONTAINERS) ? 3 : 2);
    }

    private static List<String> cells(List<String> names, String cpu, String memory) {
        return ImmutableList.<String>builder().addAll(names).add(cpu, memory).build();
    }
}
