package dev.kubesim.engine.kubectl.pods;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** {@code kubectl top node}. */
final class TopNode implements Verb {
    private static final Kind<Resource> NODE_METRICS = Kind.of(Top.METRICS, "NodeMetrics", "nodes", false);
    private static final Flag SHOW_CAPACITY =
            Flag.bool("show-capacity", "Give percentages of the capacity, not of what is allocatable.");
    private static final String UNKNOWN = "<unknown>";

    @Override
    public CommandUsage usage() {
        return CommandUsage.of("node,nodes,no", "[NAME | -l SELECTOR]", "Show the CPU and memory that nodes use")
                .with(Flags.SELECTOR, Top.SORT_BY, Flags.NO_HEADERS, SHOW_CAPACITY)
                .completing("nodes");
    }

    @Override
    public Step run(Invocation invocation) {
        Comparator<Top.Row> order = Top.order(invocation);
        List<Top.Row> measured = Top.fetch(invocation, NODE_METRICS, "").stream()
                .map(metrics -> Top.Row.of(List.of(new Resource(metrics).name()), List.of(metrics.object("usage"))))
                .sorted(order)
                .toList();
        if (measured.isEmpty()) {
            throw new BadInputException("metrics not available yet");
        }
        SortedMap<String, JsonObject> sizes = new TreeMap<>();
        Top.fetch(invocation, Kinds.NODE, "").stream()
                .map(Node::new)
                .forEach(node -> sizes.put(
                        node.name(),
                        node.status().object(invocation.isOn(SHOW_CAPACITY) ? "capacity" : "allocatable")));
        List<List<String>> rows = new ArrayList<>();
        for (Top.Row row : measured) {
            JsonObject size =
                    Objects.requireNonNullElse(sizes.remove(row.names().get(0)), JsonObject.EMPTY);
            rows.add(List.of(
                    row.names().get(0),
                    row.cpu(),
                    percent(row.cpuMillis(), size.get("cpu"), Quantity::millis),
                    row.memory(),
                    percent(row.memoryBytes(), size.get("memory"), Quantity::value)));
        }
        sizes.keySet().forEach(name -> rows.add(List.of(name, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN)));
        Top.print(invocation, List.of("NAME", "CPU(cores)", "CPU(%)", "MEMORY(bytes)", "MEMORY(%)"), rows);
        return invocation.done();
    }

    private static String percent(long used, Json total, ToLongFunction<Quantity> unit) {
        long whole = total.isNull() ? 0 : unit.applyAsLong(Quantity.from(total));
        return whole == 0 ? UNKNOWN : used * 100 / whole + "%";
    }
}
