package dev.kubesim.engine.node.metrics;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.controller.autoscaling.ResourceMetrics;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.SystemComponent;
import dev.kubesim.engine.kernel.TimerSetting;
import dev.kubesim.engine.machine.Machines;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.node.runtime.ContainerRun;
import dev.kubesim.engine.node.runtime.Meter;
import dev.kubesim.engine.node.runtime.RuntimeService;
import dev.kubesim.engine.node.runtime.Sandbox;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Scrapes every kubelet at each multiple of its resolution. CPU is a rate between two scrapes, so whatever has been
 * scraped only once has no metrics. The scrapes are worked out when they are asked for, from the runtime's meters.
 */
public final class MetricsServer implements ResourceMetrics {
    private static final String NAME = "metrics-server";

    /** It keeps its samples in memory, so a restart loses them. */
    private static final class State {
        long startedAtMillis;
    }

    private final Kernel kernel;
    private final RuntimeService runtime;
    private final Machines machines;
    private final long periodMillis;
    private final State state;

    public MetricsServer(Kernel kernel, RuntimeService runtime, Machines machines) {
        this.kernel = kernel;
        this.runtime = runtime;
        this.machines = machines;
        this.periodMillis = kernel.settings().millis(TimerSetting.METRICS_RESOLUTION);
        this.state = kernel.state(NAME, State.class, State::new);
        kernel.outages().onChange(component -> {
            if (component == SystemComponent.Server.METRICS_SERVER) {
                state.startedAtMillis = kernel.now();
            }
        });
    }

    boolean isUp() {
        return !kernel.outages().isStopped(SystemComponent.Server.METRICS_SERVER);
    }

    @Override
    public Optional<Sample> latest(Pod pod) {
        List<ContainerRun> runs =
                runtime.sandbox(pod.uid()).map(Sandbox::running).orElse(List.of());
        if (runs.isEmpty() || !runs.stream().allMatch(run -> wasScrapedTwice(pod.nodeName(), run.startedAtMillis()))) {
            return Optional.empty();
        }
        SortedMap<String, ResourceMetrics.ContainerUsage> containers = new TreeMap<>();
        runs.forEach(run -> containers.put(
                run.name(), measure(run.usage().cpu(), run.usage().memory())));
        return Optional.of(new Sample(lastScrape(), periodMillis, containers));
    }

    /** A sample whose one entry is the whole node. */
    Optional<Sample> latest(Node node) {
        return machines.find(node.name())
                .filter(machine -> wasScrapedTwice(node.name(), machine.bootedAtMillis()))
                .map(machine -> runtime.usageOf(node.name()))
                .map(usage -> new Sample(
                        lastScrape(),
                        periodMillis,
                        ImmutableMap.of(node.name(), measure(usage.cpu(), usage.memory()))));
    }

    private boolean wasScrapedTwice(String node, long sinceMillis) {
        return isUp()
                && machines.get(node).isReachable()
                && Math.max(sinceMillis, state.startedAtMillis) <= lastScrape() - periodMillis;
    }

    private ResourceMetrics.ContainerUsage measure(Meter cpu, Meter memory) {
        return new ResourceMetrics.ContainerUsage(Math.round(cpu.perSecondAtScrape(lastScrape(), periodMillis)), (long)
                memory.atScrape(lastScrape(), periodMillis));
    }

    private long lastScrape() {
        return Meter.lastScrape(kernel.now(), periodMillis);
    }
}
