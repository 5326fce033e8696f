package dev.kubesim.engine.node.kubelet;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSortedMap;
import dev.kubesim.engine.kernel.TimerSetting;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.node.runtime.Cgroup;
import dev.kubesim.engine.node.runtime.CgroupUsage;
import dev.kubesim.engine.node.runtime.ContainerFault;
import dev.kubesim.engine.node.runtime.ContainerRun;
import dev.kubesim.engine.node.runtime.Exit;
import dev.kubesim.engine.node.runtime.Host;
import dev.kubesim.engine.node.runtime.Meter;
import dev.kubesim.engine.node.runtime.Ports;
import dev.kubesim.engine.node.runtime.Sandbox;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/** Reads the state of the nodes and their containers. It changes nothing. */
public final class Inspector {
    /**
     * A node as it really is, whatever the API server has been told.
     *
     * @param pressures the conditions that its kubelet reports as true
     */
    public record NodeState(
            boolean poweredOn,
            boolean connected,
            long cpuMillis,
            long memoryBytes,
            long availableMemoryBytes,
            List<String> pressures,
            SortedMap<String, NodeFault> faults) {}

    /**
     * A Pod as its kubelet has it.
     *
     * @param obstacle why it has no sandbox (a volume, a device) or was given up (refused, evicted, out of time)
     */
    public record PodState(Optional<Obstacle> obstacle, boolean stopping, List<ContainerState> containers) {}

    /**
     * @param role "init", "sidecar", "app" or "ephemeral"
     * @param obstacle why it waits
     * @param lastExit how its latest run to have ended did
     * @param cpuMillis what it gets, or if more, what it used between the last two scrapes
     * @param throttledMillis what it wants above its limit
     */
    public record ContainerState(
            String name,
            String role,
            boolean running,
            boolean ready,
            int restarts,
            Optional<Obstacle> obstacle,
            Optional<Exit> lastExit,
            long cpuMillis,
            long wantedCpuMillis,
            long throttledMillis,
            long memoryBytes,
            Cgroup cgroup,
            List<ProbeState> probes,
            List<Ports.OpenPort> openPorts,
            List<ContainerFault.Type> faults) {}

    /**
     * @param passing the verdict, with the thresholds applied
     * @param lastFailure in this run or an earlier one; "" if there was none
     */
    public record ProbeState(
            ProbeKind kind, boolean passing, int failuresInARow, String lastFailure, long lastFailureAtMillis) {}

    /** Since the simulation began. Evictions are the kubelets' alone. */
    public record Counters(long restarts, long oomKills, long evictions) {}

    private final Fleet fleet;
    private final EvictionManager evictions;

    Inspector(Fleet fleet, EvictionManager evictions) {
        this.fleet = fleet;
        this.evictions = evictions;
    }

    public Counters counters() {
        return new Counters(fleet.restarts(), fleet.runtime.oomKills(), fleet.evictions());
    }

    /** Those with a machine behind them, whether or not they have a Node object. */
    public List<String> nodeNames() {
        return List.copyOf(fleet.nodes().keySet());
    }

    /** Whether the control plane can reach the node's kubelet. */
    public boolean isReachable(String name) {
        NodeAgent node = fleet.nodes().get(name);
        return node != null && node.isOn() && !node.faults.containsValue(NodeFault.PARTITION);
    }

    public Optional<NodeState> node(String name) {
        return Optional.ofNullable(fleet.nodes().get(name)).map(node -> {
            Host host = fleet.runtime.host(name).orElseThrow();
            long available = evictions.availableBytes(node, Pressure.MEMORY);
            return new NodeState(
                    node.power != NodeAgent.Power.OFF,
                    fleet.isConnected(node),
                    node.isOn() ? cpuMillis(host.usage()) : 0,
                    node.isOn() ? host.memoryBytes() - available : 0,
                    available,
                    node.pressures.keySet().stream()
                            .map(pressure -> pressure.condition)
                            .toList(),
                    ImmutableSortedMap.copyOfSorted(node.faults));
        });
    }

    /** Empty until a kubelet has seen the Pod. */
    public Optional<PodState> pod(Pod pod) {
        return Optional.ofNullable(fleet.worker(pod.uid()))
                .map(worker -> new PodState(
                        Optional.ofNullable(worker.failure != null ? worker.failure : worker.obstacle),
                        worker.stage == PodWorker.Stage.STOPPING,
                        new PodPass(fleet, worker)
                                .containers().stream().map(this::container).toList()));
    }

    /** The last line that a container's latest run has written, or "". */
    public String lastLogLine(Pod pod, String container) {
        return fleet.runtime.sandbox(pod.uid()).flatMap(sandbox -> sandbox.latest(container)).stream()
                .flatMap(run -> run.log().after(0, fleet.now()).entries().stream())
                .flatMap(entry -> entry.render().lines())
                .filter(line -> !line.isBlank())
                .reduce("", (earlier, last) -> last);
    }

    private ContainerState container(PodContainer container) {
        Optional<ContainerRun> run = container.running();
        CgroupUsage usage = run.map(ContainerRun::usage).orElseGet(CgroupUsage::new);
        Cgroup cgroup = run.map(ContainerRun::cgroup).orElseGet(() -> ContainerConfigs.cgroup(container));
        Optional<Sandbox> sandbox = container.pass().sandbox();
        return new ContainerState(
                container.name(),
                Ascii.toLowerCase(container.role().name()),
                run.isPresent(),
                container.isReady(),
                container.latest().map(ContainerRun::attempt).orElse(0),
                ContainerStatuses.obstacle(container),
                container
                        .exit()
                        .or(() -> sandbox.flatMap(found -> found.previous(container.name()))
                                .flatMap(ContainerRun::exit)),
                cpuMillis(usage),
                usage.wantedCpuMillis(),
                Math.round(usage.throttledRate(cgroup)),
                usage.memoryBytes(fleet.now()),
                cgroup,
                container.worker().probes.stream()
                        .map(probe -> new ProbeState(
                                probe.kind,
                                probe.passing,
                                probe.lastPassed ? 0 : probe.inARow,
                                probe.lastFailure,
                                probe.lastFailureAtMillis))
                        .toList(),
                sandbox.map(fleet.runtime.ports()::openPorts).orElse(List.of()).stream()
                        .filter(port -> port.container().equals(container.name()))
                        .toList(),
                container.latest().map(fleet.runtime.faults()::typesIn).orElse(List.of()));
    }

    private long cpuMillis(CgroupUsage usage) {
        long period = fleet.kernel.settings().millis(TimerSetting.METRICS_RESOLUTION);
        long granted = usage.grantedCpuMillis();
        return usage.hasServedSince(fleet.now() - period)
                ? Math.max(
                        granted,
                        Math.round(usage.cpu().perSecondAtScrape(Meter.lastScrape(fleet.now(), period), period)))
                : granted;
    }
}
